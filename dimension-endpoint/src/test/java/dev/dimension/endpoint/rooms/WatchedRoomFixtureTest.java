package dev.dimension.endpoint.rooms;

import static dev.dimension.endpoint.rooms.Table.seconds;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.endpoint.Arrival;
import dev.dimension.endpoint.Asset;
import dev.dimension.endpoint.Departure;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Replay;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.RoomPolicy;
import dev.dimension.endpoint.internal.room.RoomAccess;
import dev.dimension.endpoint.sim.Match;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Files that release 0.2.0 wrote. The room had been saved, and had a player and a spectator, for whom a line was a second into
 * a delay of ten. The recording is of that room on the next server, where a third peer loads a file, and the server drains.
 */
class WatchedRoomFixtureTest {
    static final class Theatre extends Room {
        final List<String> notes = new ArrayList<>();

        @Override
        protected void onCreate() {
            setTickRate(5);
            setMaxSpectators(1);
            setReconnectGrace(seconds(60));
        }

        @Override
        protected void onJoin(Peer peer) {
            if (peers().size() == 3) {
                var unused = uploadToAll(Asset.of("scenery", new byte[100]), seconds(2))
                        .thenAccept(late -> notes.add(late.contains(peer) ? "late" : "loaded"));
            }
        }

        @Override
        protected byte[] onSave() {
            return "act one".getBytes(ISO_8859_1);
        }

        @Override
        protected void onRestore(byte[] state) {
            notes.add(new String(state, ISO_8859_1));
        }

        @Override
        protected void onDrain() {
            notes.add("drain");
        }

        @Override
        protected long checksum() {
            return notes.hashCode();
        }
    }

    private final Theatre theatre = new Theatre();
    private final Match match = Match.of(Table.types())
            .seed(1)
            .onServer(server -> server.defineRoom(
                    "theatre", () -> theatre, RoomPolicy.defaults().withSpectators()))
            .clients(0)
            .start();

    private static Path fixture(String name) throws Exception {
        return Path.of(WatchedRoomFixtureTest.class.getResource(name).toURI());
    }

    // The spectator's own process is long gone, so only another export shows what waits for it.
    private String exported(String roomId) {
        Departure departure = match.await(match.server().exportRoom(roomId));
        departure.abort();
        return new String(departure.bytes(), ISO_8859_1);
    }

    @Test
    void anExportedRoomKeepsItsMarkItsDelayAndWhatWaitedForItsSpectator() throws Exception {
        Arrival arrival = match.await(match.server().importRoom(Files.readAllBytes(fixture("watched.dimroom"))));
        arrival.commit();
        String id = arrival.room().id();

        match.runFor(seconds(8));
        assertThat(RoomAccess.get().isKept(theatre)).isTrue();
        assertThat(exported(id)).contains("spectatorBacklog", "To be, or not");

        match.runFor(seconds(1.5));
        assertThat(exported(id)).doesNotContain("spectatorBacklog");
    }

    @Test
    void aRecordingKeepsItsRestoreItsMarkItsUploadAndItsDrain() throws Exception {
        try (Replay replay = Replay.open(fixture("watched.dimrec"), Table.types(), Theatre::new)) {
            assertThat(replay.playToEnd()).isEmpty();
            assertThat(((Theatre) replay.room()).notes).containsExactly("act one", "loaded", "drain");
            assertThat(RoomAccess.get().isKept(replay.room())).isTrue();
        }
    }
}
