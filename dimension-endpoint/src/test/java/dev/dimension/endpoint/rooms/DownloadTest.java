package dev.dimension.endpoint.rooms;

import static dev.dimension.endpoint.rooms.Table.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.endpoint.Asset;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.ClientState;
import dev.dimension.endpoint.Destination;
import dev.dimension.endpoint.Download;
import dev.dimension.endpoint.DownloadCache;
import dev.dimension.endpoint.DownloadException;
import dev.dimension.endpoint.DownloadFailure;
import dev.dimension.endpoint.FileTransfer;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Recordings;
import dev.dimension.endpoint.Replay;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.Upload;
import dev.dimension.endpoint.internal.peer.ServerPeer;
import dev.dimension.endpoint.internal.session.Control;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.endpoint.sim.Match;
import dev.dimension.endpoint.sim.SimulatedHost;
import dev.dimension.packets.DataObject;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadTest {
    private static final Link MEGABIT = Link.delay(25).bandwidth(1_000_000, 32_000);

    @TempDir
    Path folder;

    private final Match match = Table.match(room -> room.setReconnectGrace(seconds(60)))
            .onLink(Link.delay(25))
            .clients(1)
            .start();
    private final Client client = match.client();
    private final Peer peer = match.peer(client);
    private final List<Download> downloads = new ArrayList<>();

    private static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return bytes;
    }

    private DownloadCache cache() {
        return DownloadCache.in(folder.resolve("cache"));
    }

    private void accept(Client receiver, DownloadCache cache) {
        receiver.onDownload(cache, download -> {
            downloads.add(download);
            return download.file();
        });
    }

    private List<Path> cached() throws IOException {
        try (Stream<Path> files = Files.list(cache().folder())) {
            return files.toList();
        }
    }

    private DownloadException failure(Future<?> future) {
        return Table.failure(match, future, DownloadException.class);
    }

    private void runUntil(FileTransfer transfer, double fraction) {
        match.runUntil(() -> transfer.fraction() >= fraction, seconds(120));
    }

    private long bytesToFinish(Upload upload, SimulatedHost receiver) {
        var before = receiver.traffic();
        match.await(upload.done());
        return receiver.traffic().since(before).receivedBytes();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 16_384, 16_385, 1_500_000})
    void aFileArrivesWholeInBothDirectionsOnABadLink(int size) throws IOException {
        Asset map = Asset.of("../../dunes.map", Files.write(folder.resolve("source"), bytes(size)));
        accept(client, cache());
        match.server().onDownload(DownloadCache.in(folder.resolve("server")), (sender, download) -> {
            downloads.add(download);
            return download.file();
        });
        match.host(client).setLink(Link.delay(25).jitter(10).loss(0.03).reorder(0.05));

        List<Upload> uploads = List.of(peer.upload(map), client.upload(map));
        match.runUntil(() -> uploads.stream().allMatch(upload -> upload.done().isDone()), seconds(300));

        assertThat(uploads)
                .allSatisfy(upload -> assertThat(upload.done()).isCompleted())
                .allMatch(upload -> upload.fraction() == 1);
        assertThat(downloads).hasSize(2).allSatisfy(download -> {
            assertThat(download.name()).isEqualTo("../../dunes.map");
            assertThat(download.file().join()).hasFileName(map.hash()).hasBinaryContent(bytes(size));
        });
        assertThat(cached()).hasSize(1);
    }

    @Test
    void aCachedFileIsSkippedUnlessItIsDamaged() throws IOException {
        Asset map = Asset.of("map", bytes(300_000));
        accept(client, cache());
        assertThat(bytesToFinish(peer.upload(map), match.host(client))).isBetween(300_000L, 330_000L);
        assertThat(bytesToFinish(peer.upload(map), match.host(client))).isLessThan(500);

        Files.setLastModifiedTime(Files.write(cached().get(0), new byte[300_000]), FileTime.fromMillis(0));

        assertThat(bytesToFinish(peer.upload(map), match.host(client))).isGreaterThan(300_000);
        assertThat(cached().get(0)).hasBinaryContent(bytes(300_000));
    }

    @Test
    void itGoesOnAfterAReconnectionAndInANewProcess() throws IOException {
        match.host(client).setLink(MEGABIT);
        accept(client, cache());
        Upload upload = peer.upload(Asset.of("map", bytes(1_000_000)));
        runUntil(upload, 0.3);
        match.host(client).blackout(seconds(15));
        match.runUntil(() -> client.state() == ClientState.RECONNECTING, seconds(15));
        runUntil(upload, 0.7);
        assertThat(downloads).hasSize(1);

        match.crash(client);
        Client successor = match.newClient();
        accept(successor, cache());
        match.await(successor.resume(
                new Destination("server", Match.PORT), client.resumeToken().orElseThrow()));

        assertThat(bytesToFinish(upload, match.host(successor))).isLessThan(340_000);
        assertThat(cached()).singleElement().satisfies(file -> assertThat(file).hasBinaryContent(bytes(1_000_000)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eitherEndCancelsAndAnotherTryGoesOnFromThere(boolean bySender) {
        match.host(client).setLink(MEGABIT);
        accept(client, cache());
        Asset map = Asset.of("map", bytes(600_000));
        Upload upload = peer.upload(map);
        runUntil(upload, 0.5);

        (bySender ? upload : downloads.get(0)).cancel();

        assertThat(failure(upload.done()).failure()).isEqualTo(DownloadFailure.CANCELLED);
        assertThat(failure(downloads.get(0).file()).failure()).isEqualTo(DownloadFailure.CANCELLED);
        match.runFor(seconds(1));
        assertThat(bytesToFinish(peer.upload(map), match.host(client))).isBetween(200_000L, 335_000L);
    }

    @Test
    void aCacheOfFormatOneGivesItsWholeFilesAndItsParts() throws IOException {
        String abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"; // FIPS 180's example.
        Asset map = Asset.of("map", bytes(100_000));
        Files.writeString(Files.createDirectories(cache().folder()).resolve(abc), "abc");
        Files.write(cache().folder().resolve(map.hash() + ".7.part"), Arrays.copyOf(bytes(100_000), 90_001));
        accept(client, cache());

        match.await(peer.upload(Asset.of("abc", new byte[] {'a', 'b', 'c'})).done());

        assertThat(bytesToFinish(peer.upload(map), match.host(client))).isBetween(9_999L, 12_000L);
        assertThat(cached())
                .extracting(file -> file.getFileName().toString())
                .containsExactlyInAnyOrder(abc, map.hash());
    }

    @Test
    void twoProcessesFetchOneFileIntoOneFolder() throws IOException {
        Client other = match.addClient();
        match.host(client).setLink(Link.delay(25).bandwidth(200_000, 8_000));
        List.of(client, other).forEach(receiver -> accept(receiver, cache()));
        Asset map = Asset.of("map", bytes(500_000));
        Upload slow = peer.upload(map);
        runUntil(slow, 0.1);

        match.await(match.peer(other).upload(map).done());
        match.await(slow.done());

        assertThat(cached()).singleElement().satisfies(file -> assertThat(file).hasBinaryContent(bytes(500_000)));
    }

    @ParameterizedTest
    @ValueSource(longs = {256_000, 1_000_000, 20_000_000})
    void leavingDuringAHundredMegabytesTakesAtMostTwoRoundTripsMore(long bitsPerSecond) throws IOException {
        match.host(client).setLink(Link.delay(50).bandwidth(bitsPerSecond, 64_000));
        Duration usual = match.runUntil(client.leave()::isDone, seconds(60));
        match.await(client.joinOrCreate("table"));
        Path world = folder.resolve("world");
        try (var file = new RandomAccessFile(world.toFile(), "rw")) {
            file.setLength(100_000_000);
        }
        accept(client, cache());
        Upload upload = peer.upload(Asset.of("world", world));
        match.runFor(seconds(5));

        Duration during = match.runUntil(client.leave()::isDone, seconds(60));

        assertThat(during).isLessThanOrEqualTo(usual.plusMillis(200));
        assertThat(upload.doneBytes()).isGreaterThan(bitsPerSecond / 8 * 3);
        assertThat(match.server().stats().bufferedBytes()).isLessThan(800 << 10);
    }

    @ParameterizedTest
    @ValueSource(ints = {120, 220, 600, 1000, 2000})
    void leavingAsATransferStartsTakesAtMostTwoRoundTripsMoreBehindADeepBuffer(int millis) {
        Match narrow = Table.match(room -> {})
                .onLink(Link.delay(50).bandwidth(128_000, 1_000_000))
                .clients(1)
                .start();
        Client player = narrow.client();
        accept(player, cache());
        narrow.runFor(seconds(1));
        Duration usual = narrow.runUntil(player.leave()::isDone, seconds(60));
        narrow.await(player.joinOrCreate("table"));
        Upload upload = narrow.peer(player).upload(Asset.of("map", bytes(160_000)));
        narrow.runFor(Duration.ofMillis(millis));

        Duration during = narrow.runUntil(player.leave()::isDone, seconds(60));

        assertThat(during).isLessThanOrEqualTo(usual.plusMillis(200));
        assertThat(narrow.runUntil(upload.done()::isDone, seconds(60)).plusMillis(millis))
                .isBetween(seconds(9), seconds(12.5));
    }

    @Test
    void packetsGoFirstAndAGameThatFillsTheLinkLeavesItSome() {
        match.host(client).setLink(MEGABIT);
        accept(client, cache());
        Upload upload = peer.upload(Asset.of("map", bytes(5_000_000)));
        match.runFor(seconds(3));
        List<Table.Say> heard = match.received(client, Table.Say.class);
        peer.send(new Table.Say("at once"));
        assertThat(match.runUntil(() -> !heard.isEmpty(), seconds(5))).isLessThan(seconds(0.15));

        long before = upload.doneBytes();
        IntStream.range(0, 1000).forEach(i -> peer.send(new Table.Say("x".repeat(1000))));
        match.runUntil(() -> heard.size() == 1001, seconds(12));

        assertThat(upload.doneBytes() - before).isBetween(60_000L, 200_000L);
    }

    @Test
    void eachRefusalHasItsReason() {
        Asset map = Asset.of("map", bytes(2000));
        assertThat(failure(peer.upload(map).done()).failure()).isEqualTo(DownloadFailure.REFUSED);
        assertThat(failure(match.newClient().upload(map).done()).failure()).isEqualTo(DownloadFailure.INTERRUPTED);

        client.onDownload(cache().withMaxFileBytes(1999), download -> new CompletableFuture<>());
        assertThat(failure(peer.upload(map).done()))
                .hasMessageContaining("limit is 1999")
                .extracting(DownloadException::failure)
                .isEqualTo(DownloadFailure.TOO_LARGE);

        List<Upload> many = IntStream.rangeClosed(1, 65)
                .mapToObj(size -> peer.upload(Asset.of("tile", bytes(size))))
                .toList();
        assertThat(failure(many.get(64).done()).failure()).isEqualTo(DownloadFailure.TOO_MANY);
        match.await(client.disconnect());
        assertThat(failure(many.get(0).done()).failure()).isEqualTo(DownloadFailure.INTERRUPTED);

        Peer old = match.peer(match.addClient());
        ((ServerPeer) old).session().agreeOnProtocol(0);
        assertThat(failure(old.upload(map).done()).failure()).isEqualTo(DownloadFailure.UNSUPPORTED);
        assertThatThrownBy(() -> Asset.of("x".repeat(257), bytes(1))).hasMessageContaining("256 characters");
    }

    @Test
    void aFileThatHasChangedFailsAndLeavesNothingInTheCache() throws IOException {
        accept(client, cache());
        Path source = Files.write(folder.resolve("source"), bytes(100_000));
        Asset map = Asset.of("map", source);

        Files.write(source, new byte[100_000]);
        assertThat(failure(peer.upload(map).done()).failure()).isEqualTo(DownloadFailure.WRONG_HASH);
        assertThat(cached()).isEmpty();

        Files.delete(source);
        assertThat(failure(peer.upload(map).done()).failure()).isEqualTo(DownloadFailure.READ_FAILED);
        assertThat(failure(downloads.get(1).file())).hasMessageNotContaining(folder.toString());
    }

    @Test
    void aFullDiskFailsThatDownloadAloneWithItsCause() throws IOException {
        Path full = Path.of("/dev/full");
        assumeTrue(Files.exists(full), "This system has no device that is always full");
        accept(client, cache());
        Upload doomed = peer.upload(Asset.of("large", bytes(2_000_000)));
        runUntil(doomed, 0.05);
        Path part = cached().get(0);
        Files.delete(part);
        Files.createSymbolicLink(part, full);
        Upload next = peer.upload(Asset.of("small", bytes(50_000)));

        DownloadException atReceiver = failure(downloads.get(0).file());

        assertThat(atReceiver).hasCauseInstanceOf(IOException.class);
        assertThat(failure(doomed.done()))
                .hasMessageContaining(atReceiver.getCause().getMessage())
                .extracting(DownloadException::failure)
                .isEqualTo(DownloadFailure.WRITE_FAILED);
        match.await(next.done());
        assertThat(cached()).hasSize(1);
        assertThat(client.state()).isEqualTo(ClientState.CONNECTED);
    }

    @Test
    void theCacheMakesSpaceFromItsOwnOldestFiles() throws IOException {
        accept(client, cache().withMaxTotalBytes(250_000));
        Path notes = Files.write(Files.createDirectories(cache().folder()).resolve("notes.txt"), bytes(400_000));
        List<Path> files = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            match.await(peer.upload(Asset.of("map", bytes(100_000 + i))).done());
            files.add(Files.setLastModifiedTime(downloads.get(i).file().join(), FileTime.fromMillis(1000L * i)));
        }

        assertThat(cached()).containsExactlyInAnyOrder(notes, files.get(1), files.get(2));
    }

    @Test
    void aSenderWhoOffersMuchAndStallsNeitherEmptiesNorBlocksTheCache() throws IOException {
        match.server().onDownload(cache().withMaxTotalBytes(1_000_000), (sender, download) -> download.file());
        Client staller = match.addClient();
        Asset skin = Asset.of("skin", bytes(100_000));
        match.await(client.upload(skin).done());

        match.host(staller).setLink(MEGABIT);
        List<Upload> stalled = IntStream.range(0, 5)
                .mapToObj(i -> staller.upload(Asset.of("large", bytes(950_000 + i))))
                .toList();
        runUntil(stalled.get(0), 0.6);
        match.host(staller).blackout(seconds(6));
        assertThat(cache().folder().resolve(skin.hash())).exists();

        match.await(client.upload(Asset.of("replay", bytes(800_000))).done());

        assertThat(cached().stream().mapToLong(file -> file.toFile().length()).sum())
                .isBetween(800_000L, 1_000_000L);
        assertThat(failure(stalled.get(0).done())).hasMessageContaining("other downloads take up");
        stalled.forEach(Upload::cancel);
        match.runFor(seconds(2));
        assertThat(cached()).allSatisfy(file -> assertThat(file).isNotEmptyFile());
    }

    @Test
    void filesThatTogetherExceedTheCacheArriveOneAfterAnother() {
        match.host(client).setLink(MEGABIT);
        accept(client, cache().withMaxTotalBytes(250_000));

        List<Upload> uploads = IntStream.range(0, 5)
                .mapToObj(i -> peer.upload(Asset.of("map", bytes(100_000 + i))))
                .toList();

        uploads.forEach(upload -> match.await(upload.done()));
        assertThat(downloads.get(4).file().join()).hasBinaryContent(bytes(100_004));
    }

    @Test
    void aFileStaysWhileTheGameLoadsIt() {
        client.onDownload(cache().withMaxTotalBytes(150_000), download -> {
            downloads.add(download);
            return new CompletableFuture<>();
        });
        peer.upload(Asset.of("first", bytes(100_000)));

        Upload second = peer.upload(Asset.of("second", bytes(100_001)));

        assertThat(failure(second.done()).failure()).isEqualTo(DownloadFailure.WRITE_FAILED);
        assertThat(downloads.get(0).file().join()).hasBinaryContent(bytes(100_000));
    }

    @Test
    void anOfferWhoseHashIsAPathEndsTheSession() {
        accept(client, cache());
        var offer =
                new DataObject().put("id", 1).put("name", "map").put("size", 1L).put("hash", "../escape");
        List<Disconnect> ends = new ArrayList<>();
        client.onDisconnect(ends::add);

        ((ServerPeer) peer).session().sendNow(new Control(Control.Kind.FILE_OFFER, offer).urgent());
        match.runFor(seconds(1));

        assertThat(ends).extracting(Disconnect::reason).containsExactly(DisconnectReason.MALFORMED_PACKET);
        assertThat(folder).isEmptyDirectory();
    }

    /** Starts its race when the players have the track, or after five seconds. */
    private static final class Race extends Room {
        CompletableFuture<Void> loading;
        List<Peer> missing;
        long startTick;

        @Override
        protected void onCreate() {
            setTickRate(20);
        }

        @Override
        protected void onJoin(Peer peer) {
            if (peers().size() == 1) {
                loading = uploadToAll(Asset.of("track", bytes(200_000)), seconds(5))
                        .thenAccept(late -> {
                            missing = late;
                            startTick = tick();
                        });
            }
        }

        @Override
        protected long checksum() {
            return startTick;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRoomWaitsUntilItsPlayersHaveLoadedOrTheDeadlineAndSoDoesItsReplay(boolean oneIsStuck) throws IOException {
        Recordings.record(match.server(), folder.resolve("recordings"));
        match.server().defineRoom("race", Race::new);
        Client second = match.addClient();
        Client quitter = match.addClient();
        var parsed = new CompletableFuture<Void>();
        accept(client, cache());
        second.onDownload(cache(), download -> download.file().thenCompose(file -> parsed));
        quitter.onDownload(cache(), download -> new CompletableFuture<>());
        List.of(client, second, quitter).forEach(player -> match.await(player.joinOrCreate("race")));
        Race race = match.room(Race.class);
        match.runFor(seconds(2));
        match.await(quitter.leave());
        assertThat(race.loading).isNotDone();

        if (!oneIsStuck) {
            parsed.complete(null);
        }
        match.runFor(seconds(4));

        assertThat(race.missing).isEqualTo(oneIsStuck ? List.of(match.peer(second)) : List.of());
        assertThat(race.startTick).isBetween(oneIsStuck ? 99L : 40L, oneIsStuck ? 101L : 55L);
        race.close();
        match.runFor(seconds(1));
        try (Replay replay =
                Replay.open(folder.resolve("recordings/race-" + race.id() + ".dimrec"), Table.types(), Race::new)) {
            assertThat(replay.playToEnd()).isEmpty();
            assertThat(((Race) replay.room()).startTick).isEqualTo(race.startTick);
        }
    }
}
