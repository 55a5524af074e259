package dev.dimension.endpoint.rooms;

import static dev.dimension.endpoint.rooms.Table.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Recordings;
import dev.dimension.endpoint.Replay;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.internal.room.RoomAccess;
import dev.dimension.endpoint.rooms.Table.Count;
import dev.dimension.endpoint.rooms.Table.Rules;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.endpoint.sim.Match;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest {
    /** Stirs every kind of input into one number. */
    static class Mixer extends Room {
        long mix;

        void stir(long value) {
            mix = mix * 31 + value;
        }

        @Override
        protected void onCreate() {
            setTickRate(20);
            setReconnectGrace(seconds(30));
            stir(options(Rules.class).orElseThrow().map.hashCode());
            on(Count.class, (peer, count) -> stir(peer.id() ^ count.number ^ timeNanos() ^ peer.roundTripNanos()));
            every(seconds(0.33), () -> stir(random().nextLong()));
        }

        @Override
        protected void onJoin(Peer peer) {
            stir(info().peers());
        }

        @Override
        protected void onDrop(Peer peer) {
            stir(-1);
        }

        @Override
        protected void onReturn(Peer peer, boolean fresh) {
            stir(-2);
        }

        @Override
        protected void onLeave(Peer peer, LeaveReason reason) {
            stir(reason.name().hashCode());
        }

        @Override
        protected void onTick(long tick) {
            stir(tick + peers().size());
        }

        @Override
        protected long checksum() {
            return mix;
        }
    }

    @TempDir
    Path folder;

    private Mixer live;

    private Path record(int forSeconds) throws IOException {
        Match match = Match.of(Table.types())
                .seed(9)
                .onLink(Link.delay(25).jitter(10).loss(0.1))
                .room("mix/er", Mixer::new)
                .clients(0)
                .start();
        Recordings.record(match.server(), folder.resolve("new"));
        match.await(Table.connected(match).join(RoomRequest.create("mix/er").withOptions(new Rules("dunes"))));
        live = match.room(Mixer.class);
        match.host(match.addClient()).blackout(seconds(12));
        match.sim()
                .every(
                        seconds(0.3),
                        () -> match.clients()
                                .forEach(client -> client.send(
                                        new Count(match.sim().random().nextInt()))));
        match.runFor(seconds(forSeconds));
        match.server().close();
        match.runFor(seconds(10));
        try (Stream<Path> files = Files.list(folder.resolve("new"))) {
            return files.findFirst().orElseThrow();
        }
    }

    @Test
    void aRecordingReplaysToTheSameState() throws IOException {
        try (Replay replay = Replay.open(record(20), Table.types(), Mixer::new)) {
            assertThat(replay.playToEnd()).isEmpty();
            assertThat(((Mixer) replay.room()).mix).isEqualTo(live.mix);
            assertThat(replay.info().ticks()).isEqualTo(live.tick());
            assertThat(replay.info().isWhole()).isTrue();
            assertThat(replay.room().id()).isEqualTo(live.id());
        }
    }

    @Test
    void changedRulesAreReportedAtTheirFirstTick() throws IOException {
        Supplier<Mixer> changed = () -> new Mixer() {
            @Override
            protected void onTick(long tick) {
                super.onTick(tick == 57 ? 0 : tick);
            }
        };
        try (Replay replay = Replay.open(record(5), Table.types(), changed)) {
            assertThat(replay.playToEnd()).hasValue(57);
        }
    }

    @Test
    void aFileCutAnywherePlaysUpToTheCut() throws IOException {
        byte[] whole = Files.readAllBytes(record(5));
        long lastTicks = 0;
        for (int length = whole.length / 4; length < whole.length; length += 97) {
            Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(whole, length));
            try (Replay replay = Replay.open(cut, Table.types(), Mixer::new)) {
                assertThat(replay.playToEnd()).isEmpty();
                assertThat(replay.info().isWhole()).isFalse();
                assertThat(replay.room().tick())
                        .isEqualTo(replay.info().ticks())
                        .isGreaterThanOrEqualTo(lastTicks);
                lastTicks = replay.info().ticks();
            }
        }
        assertThat(lastTicks).isGreaterThan(live.tick() - 25);
    }

    @Test
    void aFileThatIsNoRecordingIsNamed() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.txt"), "hello, world");
        Path later = Files.writeString(folder.resolve("later"), "DIMREC\3");
        assertThatThrownBy(() -> Replay.describe(text)).hasMessage(text + " is not a recording");
        assertThatThrownBy(() -> Replay.describe(later)).hasMessageContaining("format 3");
        assertThatThrownBy(() -> Replay.describe(folder.resolve("absent"))).hasMessageContaining("There is no file");
        assertThatThrownBy(() -> Replay.describe(folder)).hasMessageContaining("is a folder");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theRecordingOfEachFormatStillPlays(int format) throws Exception {
        Path fixture =
                Path.of(getClass().getResource("format-" + format + ".dimrec").toURI());
        try (Replay replay = Replay.open(fixture, Table.types(), Mixer::new)) {
            while (replay.room().peers().isEmpty()) {
                assertThat(replay.step()).isTrue();
            }
            assertThat(replay.room().peers().get(0).protocolRevision()).isEqualTo(format - 1);
            assertThat(RoomAccess.get().replayedFormat(replay.room())).isEqualTo(format);
            assertThat(replay.playToEnd()).isEmpty();
            assertThat(replay.info().kind()).isEqualTo("mix/er");
            assertThat(replay.info().ticks()).isGreaterThan(400);
        }
    }

    /** Has no ticks, and loops over a hash set of its players. */
    static class Turns extends Room {
        private final Set<Peer> players = new HashSet<>();
        long mix;

        @Override
        protected void onCreate() {
            setTickRate(0);
            executor().execute(() -> mix = 5);
            on(Count.class, (peer, count) -> players.forEach(player -> mix = mix * 31 + player.id() + points(count)));
        }

        int points(Count count) {
            return count.number;
        }

        @Override
        protected void onJoin(Peer peer) {
            players.add(peer);
        }

        @Override
        protected long checksum() {
            return mix;
        }
    }

    @Test
    void aRoomWithoutTicksIsComparedAfterEachTurn() throws IOException {
        Match match =
                Match.of(Table.types()).seed(9).room(Turns::new).clients(0).start();
        Recordings.record(match.server(), folder);
        Stream.generate(match::addClient).limit(8).toList().get(0).send(new Count(1));
        match.runFor(seconds(1));
        match.server().close();
        match.runFor(seconds(10));
        Supplier<Turns> changed = () -> new Turns() {
            @Override
            int points(Count count) {
                return 2;
            }
        };
        try (Stream<Path> files = Files.list(folder)) {
            Path file = files.findFirst().orElseThrow();
            try (Replay same = Replay.open(file, Table.types(), Turns::new);
                    Replay other = Replay.open(file, Table.types(), changed)) {
                assertThat(same.playToEnd()).isEmpty();
                assertThat(other.playToEnd()).hasValue(0);
            }
        }
    }
}
