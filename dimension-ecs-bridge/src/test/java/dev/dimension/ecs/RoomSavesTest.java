package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dimension.endpoint.Admission;
import dev.dimension.endpoint.Bots;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.Departure;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Recordings;
import dev.dimension.endpoint.Replay;
import dev.dimension.endpoint.RoomInfo;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.RoomSaves;
import dev.dimension.endpoint.Server;
import dev.dimension.endpoint.ServerSettings;
import dev.dimension.endpoint.internal.peer.ServerPeer;
import dev.dimension.endpoint.internal.room.RoomAccess;
import dev.dimension.endpoint.platform.Platform;
import dev.dimension.endpoint.sim.Match;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.WireName;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoomSavesTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final RoomRequest NEW_FARM = RoomRequest.create(Farm.KIND);

    private Supplier<Farm> build = Farm::new;
    private Farm farm;
    private Path file;

    private final Match match = Match.of(Farm.newPackets())
            .room(Farm.KIND, () -> {
                farm = build.get();
                return farm;
            })
            .clients(0)
            .allowRoomFailures()
            .onServer(server -> server.authenticate(login -> CompletableFuture.completedFuture(
                    Admission.accept().withIdentity(login.request().getString("name")))))
            .start();

    @BeforeEach
    void chooseFile(@TempDir Path folder) {
        file = folder.resolve("saves/farm.dimsave");
    }

    private RoomInfo open() {
        return match.await(RoomSaves.open(match.server(), NEW_FARM, file, SECOND));
    }

    private void restart() {
        match.crashServer();
        match.startServer();
    }

    private Client enter(String name) {
        Client client = match.newClient();
        new PlainWorld().attach(client, Farm.schema());
        match.await(client.connect("server", Match.PORT, new DataObject().put("name", name)));
        match.await(client.join(RoomRequest.byId(farm.id())));
        return client;
    }

    private Farm.Plot plotOf(Client client) {
        return farm.plotOf(match.peer(client));
    }

    private CompletableFuture<Void> onItsThread(Supplier<CompletableFuture<Void>> work) {
        return CompletableFuture.completedFuture(farm).thenComposeAsync(room -> work.get(), farm.executor());
    }

    private String refusalOf(CompletableFuture<?> future) {
        match.runUntil(future::isDone, SECOND);
        match.runFor(SECOND);
        return future.handle((none, error) -> String.valueOf(error)).join();
    }

    @Test
    void afterACrashEachPlayerGetsItsOwnEntitiesBack() {
        open();
        plotOf(enter("ann")).crop = "rye";
        Client bob = enter("bob");
        plotOf(bob).crop = "oats";
        match.await(bob.leave());
        farm.weather = "wet";
        match.runFor(Duration.ofSeconds(2));
        long tick = farm.tick();

        restart();
        RoomInfo room = open();

        assertThat(room.peers()).isZero();
        assertThat(farm.peers()).isEmpty();
        assertThat(farm.weather).isEqualTo("wet");
        assertThat(farm.tick()).isBetween(tick - 60, tick + 5);
        assertThat(farm.world.all(Replicated.class).stream()
                        .map(mark -> mark.owner() + " " + mark.absentOwner().orElseThrow()))
                .containsExactly("-1 ann", "-1 bob");
        assertThat(plotOf(enter("cat")).crop).isEmpty();
        assertThat(plotOf(enter("bob")).crop).isEqualTo("oats");

        match.runFor(Duration.ofSeconds(2));
        restart();
        open();
        assertThat(plotOf(enter("ann")).crop)
                .as("after two restarts without her")
                .isEqualTo("rye");
    }

    @Test
    void entitiesReturnWithoutARestartOnlyInARoomThatIsSaved() {
        match.await(match.server().createRoom(NEW_FARM));
        enter("cat");
        Client first = enter("ann");
        plotOf(first).crop = "rye";
        match.await(first.leave());
        assertThat(plotOf(enter("ann")).crop).isEmpty();

        open();
        Client second = enter("ann");
        plotOf(second).crop = "rye";
        match.await(second.leave());
        assertThat(plotOf(enter("ann")).crop).isEqualTo("rye");
    }

    @Test
    void aSecondSessionGetsTheEntitiesWhenTheFirstEnds() {
        open();
        Client old = enter("ann");
        plotOf(old).crop = "rye";
        Client fresh = enter("ann");

        match.await(old.leave());

        assertThat(plotOf(fresh).crop).isEqualTo("rye");
    }

    @Test
    void nobodyInheritsFromAPlayerWithNoIdentity() {
        open();
        Client guest = enter("");
        plotOf(guest).crop = "rye";
        match.await(guest.leave());

        assertThat(plotOf(enter("")).crop).isEmpty();
    }

    @Test
    void aSaveHoldsNoSecretThatACheckpointDoes() {
        open();
        Client client = match.newClient();
        match.await(client.connect(
                "server", Match.PORT, new DataObject().put("name", "ann").put("password", "hunter2")));
        match.await(client.join(RoomRequest.byId(farm.id())));
        String hex =
                ((ServerPeer) match.peer(client)).session().resumption().token().secret();
        String secret = new String(HexFormat.of().parseHex(hex), StandardCharsets.ISO_8859_1);

        byte[] checkpoint = match.await(match.server().checkpointRoom(farm.id()));
        byte[] save = match.await(match.server().inRoom(farm.id(), RoomSaves::save));

        assertThat(new String(checkpoint, StandardCharsets.ISO_8859_1)).contains(secret);
        assertThat(new String(save, StandardCharsets.ISO_8859_1)).doesNotContain(secret, "hunter2");
    }

    @Test
    void theLastSaveComesBeforeThePlayersArePutOut() {
        build = () -> new Farm() {
            @Override
            protected void onLeave(Peer peer, LeaveReason reason) {
                replication.ownedBy(peer).forEach(world::delete);
            }
        };
        match.await(RoomSaves.open(match.server(), NEW_FARM, file, Duration.ofHours(1)));
        plotOf(enter("ann")).crop = "rye";

        match.server().close();
        match.runFor(Duration.ofSeconds(5));
        match.startServer();
        open();

        assertThat(plotOf(enter("ann")).crop).isEqualTo("rye");
    }

    @Test
    void aRoomThatFailsKeepsItsLastGoodSave() {
        open();
        farm.executor().execute(() -> {
            farm.weather = "half changed";
            throw new IllegalStateException("a bug");
        });
        match.runFor(Duration.ofSeconds(2));

        open();

        assertThat(farm.weather).isEqualTo("dry");
    }

    @Test
    void aFullDiskLeavesTheSaveBeforeAndTheRoomPlaysOn() throws IOException {
        Path full = Path.of("/dev/full");
        assumeTrue(Files.isWritable(full), "this system has no /dev/full");
        open();
        byte[] before = Files.readAllBytes(file);
        Path temporary = file.resolveSibling("farm.dimsave.tmp");

        Files.createSymbolicLink(temporary, full);
        match.runUntil(() -> !Files.isSymbolicLink(temporary), Duration.ofSeconds(2));
        assertThat(file).hasBinaryContent(before);

        match.runFor(Duration.ofSeconds(2));
        assertThat(Files.readAllBytes(file)).isNotEqualTo(before);
        Files.createSymbolicLink(temporary, full);
        assertThat(refusalOf(onItsThread(() -> RoomSaves.save(farm, file))))
                .contains("farm.dimsave, which stays as it was");
    }

    @Test
    void aBadFileIsRefusedByNameAndLeftAlone() throws IOException {
        byte[] good = fixture();
        byte[] later = good.clone();
        later[4] = 2;
        byte[] damaged = good.clone();
        damaged[good.length / 2] ^= 1;
        Files.createDirectories(file.getParent());

        for (var bad : List.of(
                Map.entry(later, "is a saved room of format 2; this build reads up to 1"),
                Map.entry(damaged, "is damaged or cut short"),
                Map.entry(Arrays.copyOf(good, good.length - 1), "is damaged or cut short"),
                Map.entry(new byte[0], "is not a saved room"))) {
            Files.write(file, bad.getKey());
            assertThat(refusalOf(RoomSaves.open(match.server(), NEW_FARM, file, SECOND)))
                    .contains("farm.dimsave " + bad.getValue());
            assertThat(file).hasBinaryContent(bad.getKey());
            assertThat(match.server().rooms()).isEmpty();
        }
    }

    @Test
    void aRoomThatCannotBeSavedIsRefusedAtTheStart() {
        build = () -> new Farm() {
            @Override
            protected void onCreate() {
                super.onCreate();
                world.add(new Soil("not in the schema"));
            }
        };

        assertThat(refusalOf(RoomSaves.open(match.server(), NEW_FARM, file, SECOND)))
                .contains("Soil", "serverOnly()");
        assertThat(match.server().rooms()).isEmpty();
    }

    @Test
    void aSaveOnItsWayDoesNotBringADeletedOneBack() {
        match.await(match.server().createRoom(NEW_FARM));

        match.await(
                onItsThread(() -> CompletableFuture.allOf(RoomSaves.save(farm, file), RoomSaves.delete(farm, file))));

        assertThat(file).doesNotExist();
    }

    @Test
    void aDeletedSaveStaysAwayWhileItsRoomPlaysAndWhenItCloses() {
        open();
        Path backup = file.resolveSibling("backup.dimsave");
        Path byAnotherWay = file.resolveSibling("../saves/farm.dimsave");

        match.await(onItsThread(() -> {
            RoomSaves.autosave(farm, backup, SECOND);
            return CompletableFuture.allOf(RoomSaves.delete(farm, byAnotherWay));
        }));
        match.runFor(Duration.ofSeconds(3));
        assertThat(file).doesNotExist();
        assertThat(backup).exists();

        farm.executor().execute(farm::close);
        match.runFor(SECOND);
        assertThat(match.server().rooms()).isEmpty();
        assertThat(file).doesNotExist();
    }

    @Test
    void anotherRoomMayTakeTheFileOfADeletedSave() {
        open();
        farm.weather = "wet";
        match.await(onItsThread(() -> CompletableFuture.allOf(RoomSaves.delete(farm, file))));

        open();

        assertThat(farm.weather).isNotEqualTo("wet");
        assertThat(file).exists();
    }

    /** A second server, whose offloaded jobs run only when the test runs them. */
    private Server serverWithJobsIn(List<Runnable> jobs) throws IOException {
        Platform host = match.sim().host("second");
        InvocationHandler calls = (proxy, method, arguments) ->
                method.getName().equals("offloads") ? (Executor) jobs::add : method.invoke(host, arguments);
        var platform = (Platform)
                Proxy.newProxyInstance(Platform.class.getClassLoader(), new Class<?>[] {Platform.class}, calls);
        var server = new Server(Farm.newPackets(), ServerSettings.defaults().withPlatform(platform));
        server.defineRoom(Farm.KIND, () -> farm = build.get());
        server.start(Match.PORT);
        return server;
    }

    @Test
    void aSlowDeletionDoesNotTakeTheSaveAfterIt() throws IOException {
        List<Runnable> jobs = new ArrayList<>();
        match.await(serverWithJobsIn(jobs).createRoom(NEW_FARM));
        var unused = CompletableFuture.allOf(RoomSaves.delete(farm, file), RoomSaves.save(farm, file));

        jobs.get(1).run();
        jobs.get(0).run();

        assertThat(file).exists();
    }

    @Test
    void aSaveThatIsOvertakenByOneThatFailsDoesNotClaimSuccess() throws IOException {
        List<Runnable> jobs = new ArrayList<>();
        match.await(serverWithJobsIn(jobs).createRoom(NEW_FARM));
        Files.createFile(file.getParent());
        var saves = List.of(RoomSaves.save(farm, file), RoomSaves.save(farm, file));

        jobs.get(1).run();
        jobs.get(0).run();

        saves.forEach(save -> assertThat(refusalOf(save)).contains("Cannot save"));
    }

    @Test
    void aRoomIsStillASavedOneAfterItHasMoved() throws IOException {
        RoomInfo room = open();
        Departure departure = match.await(match.server().exportRoom(room.id()));

        match.await(serverWithJobsIn(new ArrayList<>()).importRoom(departure.bytes()));

        assertThat(farm.server()).isNotSameAs(match.server());
        assertThat(RoomAccess.get().isKept(farm)).isTrue();
    }

    @Test
    void whatWasSavedReplacesTheMetadataAndTheBotsOfOnCreate() {
        build = () -> new Farm() {
            @Override
            protected void onCreate() {
                super.onCreate();
                setMetadata("season", "spring");
                Peer bot = Bots.add(this, "scarecrow");
                every(bot, SECOND, () -> plotOf(bot).days++);
            }
        };
        open();
        farm.setMetadata("season", "autumn");
        match.runFor(Duration.ofSeconds(2));
        restart();

        assertThat(open().metadata().getString("season")).isEqualTo("autumn");
        match.runFor(Duration.ofSeconds(2));
        assertThat(match.server().rooms()).as("no timer of a bot that is gone").hasSize(1);
    }

    @Test
    void whatASpectatorOwnedDoesNotPassForItsAvatar() {
        open();
        Client ann = enter("ann");
        match.await(ann.leave());
        List.copyOf(farm.world.entities()).forEach(farm.world::delete);
        match.await(ann.join(RoomRequest.byId(farm.id()).asSpectator()));
        var camera = new Farm.Plot();
        farm.world.add(Replicated.ownedBy(match.peer(ann)), camera);

        match.await(ann.leave());

        assertThat(plotOf(enter("ann"))).isNotSameAs(camera);
    }

    @Test
    void twoRoomsCannotShareAFile() {
        open();

        assertThatThrownBy(this::open).hasMessageContaining("saves itself to");
    }

    static byte[] fixture() throws IOException {
        try (InputStream in = RoomSavesTest.class.getResourceAsStream("/format-1.dimsave")) {
            return in.readAllBytes();
        }
    }

    @Test
    void aSaveOfFormatOneLoadsWhole() throws IOException {
        RoomInfo room = match.await(RoomSaves.load(match.server(), fixture()));

        assertThat(room.code()).isEqualTo("DVCL3F");
        assertThat(room.metadata().getString("region")).isEqualTo("north");
        assertThat(farm.options(Farm.Soil.class)).contains(new Farm.Soil("clay"));
        assertThat(farm.weather).isEqualTo("wet");
        assertThat(farm.peers().stream().map(bot -> bot.identity() + " " + farm.plotOf(bot).crop))
                .containsExactly("scarecrow straw");
        match.runFor(Duration.ofMinutes(1));
        Client ann = match.newClient();
        match.await(ann.connect("server", Match.PORT, new DataObject().put("name", "ann")));
        match.await(ann.join(RoomRequest.byCode(room.code())));
        assertThat(plotOf(ann).crop).isEqualTo("rye");
        assertThat(plotOf(ann).days).isEqualTo(12);
    }

    @WireName("Plot")
    static final class LaterPlot {
        double days;
        int water = 3;
    }

    @WireName("Plot")
    record UnfitPlot(int crop) {}

    private static Farm farmOf(Class<?> plot) {
        return new Farm() {
            @Override
            ReplicationSchema ownSchema() {
                setTickRate(20);
                return new ReplicationSchema().replicate(plot);
            }
        };
    }

    @Test
    void aLaterBuildLoadsItByTheRulesOfEvolution() throws IOException {
        build = () -> farmOf(LaterPlot.class);
        match.await(RoomSaves.load(match.server(), fixture()));
        assertThat(farm.world.all(LaterPlot.class).stream().map(plot -> plot.days + " " + plot.water))
                .containsExactly("12.0 3", "0.0 3");
        assertThat(farm.tickRate()).isEqualTo(20);

        build = () -> farmOf(UnfitPlot.class);
        assertThat(refusalOf(RoomSaves.load(match.server(), fixture()))).contains("cannot be loaded", "Plot.crop");
        assertThat(match.server().rooms()).hasSize(1);
    }

    @Test
    void theRecordingOfASavedRoomReplaysTheSame(@TempDir Path folder) throws IOException {
        open();
        enter("ann");
        match.runFor(Duration.ofSeconds(2));
        restart();
        Recordings.record(match.server(), folder);
        open();
        match.await(enter("ann").leave());
        enter("ann");
        farm.close();
        match.runFor(SECOND);

        try (Stream<Path> files = Files.list(folder);
                var replay = Replay.open(files.findFirst().orElseThrow(), Farm.newPackets(), Farm::new)) {
            assertThat(replay.playToEnd()).isEmpty();
            assertThat(((Farm) replay.room()).world.entities()).hasSize(1);
        }
    }
}
