package dev.dimension.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dimension.cluster.internal.bus.Operation;
import dev.dimension.cluster.internal.bus.Refusals;
import dev.dimension.cluster.internal.bus.Route;
import dev.dimension.cluster.internal.pool.Contract;
import dev.dimension.cluster.internal.pool.PoolProtocol;
import dev.dimension.cluster.internal.pool.PoolProtocol.Decide;
import dev.dimension.cluster.internal.pool.PoolProtocol.Find;
import dev.dimension.cluster.internal.pool.PoolProtocol.Found;
import dev.dimension.cluster.internal.pool.PoolProtocol.Outcome;
import dev.dimension.cluster.internal.pool.PoolProtocol.Report;
import dev.dimension.cluster.internal.pool.PoolProtocol.Seating;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the pool does on every backend. Each test has a game mode of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PoolRules {
    private Backend backend;
    private Pool pool;
    private String mode;

    /** A backend whose pool is being served. */
    abstract Backend start(Path folder) throws Exception;

    @BeforeAll
    void open(@TempDir Path folder) throws Exception {
        backend = start(folder);
        pool = Pool.open(backend);
    }

    @AfterAll
    void close() {
        pool.close();
        backend.close();
    }

    @BeforeEach
    void pickMode() {
        mode = UUID.randomUUID().toString();
    }

    private JsonNode send(Route route, String messageId, String body) {
        return backend.bus()
                .call(
                        route,
                        messageId,
                        body.replace('\'', '"').replace("MODE", mode).getBytes(UTF_8))
                .join();
    }

    private JsonNode send(Route route, String body) {
        return send(route, UUID.randomUUID().toString(), body);
    }

    private String register(int port, long slots) {
        return pool.register(new GameServer("10.0.0.1", port, Map.of()), mode, slots)
                .join();
    }

    private <Q, R> R call(Operation<Q, R> operation, Q request) {
        return Refusals.typed(operation.call(backend.bus(), PoolProtocol.ROUTE, request))
                .join();
    }

    private void report(String server, long number, int free, long leaseMillis, Map<String, String> rooms) {
        call(
                PoolProtocol.REPORT,
                new Report(
                        server + mode,
                        number,
                        "10.0.0.2",
                        7000,
                        "key",
                        mode,
                        free,
                        true,
                        leaseMillis,
                        Map.of(),
                        rooms));
    }

    private Found find(int players, Seating seating, String room) {
        return call(PoolProtocol.FIND, new Find(mode, Collections.nCopies(players, "p"), seating, room, "", ""));
    }

    @Test
    void credentialsAndOddTextComeBackAsTheyWent() {
        var server = new GameServer(
                "x'); DROP TABLE pool_servers;-- é😀",
                5_000_000_000L,
                Map.of("token", "a\0\ud800\"", "n", List.of(1, 2)));
        pool.register(server, mode, 1).join();
        assertThat(pool.retrieve(mode, 1).join()).contains(server);
        assertThat(server.toString()).doesNotContain("token");
    }

    @Test
    void aServerOfTheModeThatSortsNextIsNeverGiven() {
        pool.register(new GameServer("10.0.0.1", 2, Map.of()), mode + "-ranked", 100)
                .join();
        register(1, 1);

        assertThat(pool.retrieve(mode, 1).join()).map(GameServer::port).contains(1L);
        assertThat(pool.retrieve(mode, 1).join()).isEmpty();
    }

    @Test
    void aRequestDeliveredTwiceTakesEffectOnce() {
        String id = register(1, 10);
        String take = "{'game-mode':'MODE','required-slots':6}";
        String give = "{'id':'" + id + "','freed-slots':1}";
        for (int delivery = 0; delivery < 2; delivery++) {
            assertThat(send(Contract.RETRIEVE, "a" + mode, take)
                            .at("/content/port")
                            .asInt())
                    .isEqualTo(1);
            assertThat(send(Contract.UPDATE, "b" + mode, give)
                            .at("/content/available-slots")
                            .asInt())
                    .isEqualTo(5);
            assertThat(send(Contract.RETRIEVE, "c" + mode, take).get("content").isNull())
                    .isTrue();
        }
        assertThat(pool.update(id, 1).join()).isEqualTo(6);
    }

    @Test
    void aRefusedRequestIsRefusedAgainThoughItWouldNowSucceed() {
        String id = UUID.randomUUID().toString();
        String give = "{'id':'" + id + "','freed-slots':1}";
        JsonNode refusal = send(Contract.UPDATE, mode, give).get("error");
        assertThat(refusal.get("type").asText()).isEqualTo("NotFoundError");
        send(Contract.REGISTER, "{'id':'" + id + "','host':'h','port':1,'available-slots':1,'game-mode':'MODE'}");
        assertThat(send(Contract.UPDATE, mode, give).get("error")).isEqualTo(refusal);
        assertThat(pool.update(id, 1).join()).isEqualTo(2);
    }

    @Test
    void aRegistrationDeliveredTwiceMakesOneRecord() {
        String body = "{'host':'h','port':1,'available-slots':1,'game-mode':'MODE'}";
        assertThat(send(Contract.REGISTER, mode, body).get("content"))
                .isEqualTo(send(Contract.REGISTER, mode, body).get("content"));
        assertThat(pool.retrieve(mode, 1).join()).isPresent();
        assertThat(pool.retrieve(mode, 1).join()).isEmpty();
    }

    @Test
    void everyServerThatFitsIsPickedSometimes() {
        IntStream.range(0, 3).forEach(port -> register(port, 1));
        var seen = new HashSet<Long>();
        for (int i = 0; i < 300 && seen.size() < 3; i++) {
            seen.add(pool.retrieve(mode, 0).join().orElseThrow().port());
        }
        assertThat(seen).hasSize(3);
    }

    @Test
    void theOneServerThatFitsIsFoundAmongManyThatDoNot() {
        IntStream.range(0, 100).forEach(port -> register(port, 1));
        register(7777, 40);
        for (int i = 0; i < 20; i++) {
            assertThat(pool.retrieve(mode, 2).join().orElseThrow().port()).isEqualTo(7777);
        }
        assertThat(pool.retrieve(mode, 2).join()).isEmpty();
    }

    @Test
    void slotsStopAtTheLargestNumber() {
        assertThat(pool.update(register(1, Long.MAX_VALUE - 1), Long.MAX_VALUE).join())
                .isEqualTo(Long.MAX_VALUE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /                                                  | game-mode      | Missing data for required field.
            null                                               | game-mode      | Missing data for required field.
            [1]                                                | _schema        | Invalid input type.
            7                                                  | _schema        | Invalid input type.
            {'game-mode':'m','required-slots':1} x             | game-mode      | Missing data for required field.
            {'game-mode':5,'required-slots':1}                 | game-mode      | Not a valid string.
            {'game-mode':'a\\u0000','required-slots':1}        | game-mode      | Not a valid string.
            {'game-mode':null,'required-slots':1}              | game-mode      | Field may not be null.
            {'game-mode':'m','required-slots':'x'}             | required-slots | Not a valid integer.
            {'game-mode':'m','required-slots':{}}              | required-slots | Not a valid integer.
            {'game-mode':'m','required-slots':1e999999999}     | required-slots | Not a valid integer.
            {'game-mode':'m','required-slots':1e99999999999}   | required-slots | Missing data for required field.
            {'game-mode':'m','required-slots':9223372036854775808}    | required-slots | Not a valid integer.
            {'game-mode':'m','required-slots':1,'required_slots':-1} | required_slots | Field must have a positive value.
            """)
    void aBadRequestGetsTheContractsError(String body, String field, String message) {
        JsonNode error = send(Contract.RETRIEVE, body).get("error");
        assertThat(error.get("type").asText()).isEqualTo("ValidationError");
        assertThat(error.get("details").get(field).get(0).asText()).isEqualTo(message);
    }

    @Test
    void aBodyPastALimitCountsAsEmpty() {
        JsonNode empty = send(Contract.REGISTER, "{}").get("error");
        String start = "{'host':'h','port':1,'available-slots':1,'game-mode':'MODE','credentials':{'a':";
        assertThat(send(Contract.REGISTER, start + "[".repeat(9_000) + "]".repeat(9_000) + "}}")
                        .get("error"))
                .isEqualTo(empty);
        assertThat(send(Contract.REGISTER, start + "'" + "x".repeat(70_000) + "'}}")
                        .get("error"))
                .isEqualTo(empty);
        assertThat(backend.bus()
                        .call(Contract.REGISTER, mode, new byte[] {'"', (byte) 0xff, '"'})
                        .join()
                        .get("error"))
                .isEqualTo(empty);
        assertThat(send(Contract.REGISTER, start + "[".repeat(62) + "]".repeat(62) + "}}")
                        .has("content"))
                .isTrue();
        assertThat(pool.retrieve(mode, 1).join()).isPresent();
    }

    @Test
    void fractionsAreCutAndUnderscoresAccepted() {
        send(Contract.REGISTER, "{'host':'h','port':' 80 ','available_slots':2.9,'game_mode':'MODE'}");
        assertThat(send(Contract.RETRIEVE, "{'game_mode':'MODE','required_slots':1e-999999999}")
                        .at("/content/port")
                        .asInt())
                .isEqualTo(80);
        assertThat(pool.retrieve(mode, 3).join()).isEmpty();
        assertThat(pool.retrieve(mode, 2).join()).isPresent();
    }

    @Test
    void aReportDoesNotGiveAwayReservedSlots() {
        report("a", 1, 4, 60_000, null);
        assertThat(find(3, Seating.NONE, "").tickets()).hasSize(3);
        report("a", 2, 4, 60_000, null);
        assertThatThrownBy(() -> find(2, Seating.NONE, "")).hasMessageContaining("No server");
        assertThat(pool.retrieve(mode, 1).join().orElseThrow().credentials()).containsOnlyKeys("key", "tickets");
        report("a", 3, 4, 60_000, null);
        assertThat(pool.retrieve(mode, 1).join()).isEmpty();
    }

    @Test
    void aLateReportCannotBringBackAServerThatLeft() {
        report("a", 2, 4, 0, null);
        report("a", 1, 4, 60_000, null);
        assertThat(pool.retrieve(mode, 0).join()).isEmpty();
    }

    @Test
    void playersAreNeverSentToAServerThatTakesNoTickets() {
        register(1, 10);
        assertThatThrownBy(() -> find(1, Seating.NONE, "")).hasMessageContaining("No server");
    }

    @Test
    void aCodeLeadsToItsRoomsServerUnlessTwoRoomsShareIt() {
        report("a", 1, 4, 60_000, Map.of("r1", "ABCD"));
        report("b", 1, 4, 60_000, Map.of("r2", "WXYZ"));
        assertThat(find(1, Seating.BY_CODE, " wxyz").server()).isEqualTo("b" + mode);
        report("a", 2, 4, 60_000, Map.of("r3", "WXYZ"));
        assertThatThrownBy(() -> find(1, Seating.BY_CODE, "WXYZ")).hasMessageContaining("No live server has that room");
        assertThatThrownBy(() -> find(1, Seating.BY_CODE, "ABCD")).hasMessageContaining("No live server has that room");
    }

    @Test
    void theFirstOutcomeOfAMoveHolds() {
        for (Outcome first : Outcome.values()) {
            for (Outcome wanted : List.of(first, Outcome.MOVED, Outcome.STAYED)) {
                assertThat(call(PoolProtocol.DECIDE, new Decide(mode + first, "r", "a", "b", wanted)))
                        .isEqualTo(first);
            }
        }
    }
}
