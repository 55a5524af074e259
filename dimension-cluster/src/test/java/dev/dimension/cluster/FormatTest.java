package dev.dimension.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dimension.cluster.internal.bus.Json;
import dev.dimension.cluster.internal.bus.Operation;
import dev.dimension.cluster.internal.login.LoginProtocol;
import dev.dimension.cluster.internal.pool.PoolProtocol;
import dev.dimension.cluster.internal.sql.Database;
import dev.dimension.cluster.internal.sql.Role;
import dev.dimension.cluster.internal.ticket.Issuer;
import dev.dimension.cluster.internal.ticket.TicketChecker;
import dev.dimension.cluster.internal.world.WorldProtocol;
import dev.dimension.core.ServerKey;
import dev.dimension.core.ServerPublicKey;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What release 0.1.0 stored keeps opening. */
class FormatTest {
    @TempDir
    Path folder;

    static byte[] fixture(String name) throws IOException {
        try (var in = FormatTest.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }

    @Test
    void theFirstDatabaseFormatOpensWithItsServerAccountPinAndCharacter() throws IOException {
        assertHoldsTheSample(new Rig(folder, fixture("format-1.db")));
    }

    static void assertHoldsTheSample(Rig rig) {
        try (rig) {
            var server = rig.await(new PoolRig(rig, GatewaySettings.defaults()).pool.retrieve("duel", 8));
            assertThat(server).contains(new GameServer("10.0.0.1", 5000, Map.of("token", "sample")));

            var cluster = new WorldRig(rig, LoginSettings.defaults()).withZones();
            WorldRig.Player player = cluster.new Player("home").enter("Zoë");
            assertThat(player.world.isPinRequired()).isTrue();
            rig.await(player.world.enterPin("0042"));
            assertThat(player.play().progress.map).isEqualTo("cave");
            assertThat(player.progress.steps).isEqualTo(12);
            assertThat(rig.await(cluster.zones.get("north").variables().get("bell"))
                            .getInt("rung"))
                    .isEqualTo(3);
        }
    }

    @Test
    void theFirstTicketFormatIsRead() throws IOException {
        String[] keyAndTicket =
                new String(fixture("ticket-1.txt"), UTF_8).strip().split("\\s+", -1);
        var checker = new TicketChecker("server", "key", () -> 0);
        checker.trust(new Issuer(keyAndTicket[0], 0));
        assertThat(checker.redeem(keyAndTicket[1]).player()).isEqualTo("ann");
    }

    /** That release refuses tables whose history has a migration that it does not know. */
    @Test
    void theQueuesTablesLeaveTheFirstReleaseAbleToStart() throws Exception {
        Path file = Files.write(folder.resolve("shared.db"), fixture("format-1.db"));
        try (var database = new Database(Database.SQLITE + file, Role.POOL, () -> 0)) {
            long queues = database.transact(sql -> sql.number("SELECT COUNT(*) FROM pool_queues"));
            List<String> versions = database.transact(
                    sql -> sql.list(row -> row.getString(1), "SELECT version FROM pool_history WHERE type = 'SQL'"));

            assertThat(queues).isZero();
            assertThat(versions).containsExactly("1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pool_history", "pool_queue_history"})
    void aDatabaseOfALaterReleaseIsRefused(String history) throws Exception {
        Path file = Files.write(folder.resolve("later.db"), fixture("format-1.db"));
        try (var today = new Database(Database.SQLITE + file, Role.POOL, () -> 0)) {
            assertThat(today.check()).isTrue();
        }
        Services.execute(Database.SQLITE + file, """
                INSERT INTO %s (installed_rank, version, description, type, script, installed_by, execution_time, success)
                VALUES (99, '99', 'later', 'SQL', 'V99__later.sql', '', 0, 1)
                """.formatted(history));
        try (var backend = Backend.embedded(file)) {
            assertThatThrownBy(() -> Pool.open(backend))
                    .hasMessageContaining("not in a format that this release knows");
        }
    }

    @Test
    void theFirstKeyFilesAreAPair() throws IOException {
        for (String name : List.of("login.key", "login.key.pub")) {
            Files.write(folder.resolve(name), fixture("data-1/" + name));
        }
        ServerPublicKey pinned = ServerPublicKey.read(folder.resolve("login.key.pub"));
        assertThat(ServerKey.loadOrCreate(folder.resolve("login.key")).publicKey())
                .isEqualTo(pinned);
    }

    @Test
    void everyRequestAndReplyOfTheFirstVersionIsReadAndWrittenAlike() throws Exception {
        JsonNode queues =
                Json.parse(new String(fixture("messages-1.json"), UTF_8)).get("queues");
        var protocols = Map.of(
                PoolProtocol.ROUTE,
                PoolProtocol.class,
                LoginProtocol.ROUTE,
                LoginProtocol.class,
                WorldProtocol.route("Meadow"),
                WorldProtocol.class);
        for (var protocol : protocols.entrySet()) {
            JsonNode samples = queues.get(protocol.getKey().queue());
            var names = new ArrayList<String>();
            for (Field field : protocol.getValue().getFields()) {
                if (field.get(null) instanceof Operation<?, ?> operation) {
                    names.add(operation.name());
                    assertRoundTrip(samples.path(operation.name()).path("request"), operation.request());
                    assertRoundTrip(samples.path(operation.name()).path("reply"), operation.reply());
                }
            }
            assertThat(samples.fieldNames()).toIterable().containsExactlyInAnyOrderElementsOf(names);
        }
    }

    @Test
    void theClaimsOfEachKindOfTicketAreReadAndWrittenAlike() throws IOException {
        JsonNode claims =
                Json.parse(new String(fixture("messages-1.json"), UTF_8)).get("claims");
        assertRoundTrip(claims.get("game server"), PoolProtocol.SeatClaims.class);
        assertRoundTrip(claims.get("world server"), LoginProtocol.Entry.class);
        assertRoundTrip(claims.get("zone server"), WorldProtocol.LeaseId.class);
    }

    static void assertRoundTrip(JsonNode sample, Class<?> type) {
        assertThat(Json.parse(Json.text(Json.read(sample, type)))).isEqualTo(sample);
    }
}
