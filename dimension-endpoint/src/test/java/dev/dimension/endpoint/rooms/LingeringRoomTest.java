package dev.dimension.endpoint.rooms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.RoomInfo;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.RoomSaves;
import dev.dimension.endpoint.Spectators;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.endpoint.sim.Match;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.basics.ClientEvent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A room that has closed, and stays only until a delayed spectator has seen the end, is closed to everybody else. */
class LingeringRoomTest {
    private static final Duration DELAY = Duration.ofSeconds(5);

    private static final class Cards extends Room {
        boolean wasDrained;

        @Override
        protected void onCreate() {
            setTickRate(2);
            Spectators.setDelay(this, DELAY);
        }

        @Override
        protected void onTick(long tick) {
            broadcast(new ClientEvent("card", new DataObject()));
        }

        @Override
        protected byte[] onSave() {
            return new byte[0];
        }

        @Override
        protected void onDrain() {
            wasDrained = true;
        }
    }

    private static final class Lobby extends Room {}

    private final Match match = Match.of(new PacketFactory())
            .onLink(Link.delay(10))
            .room(Cards::new)
            .onServer(server -> server.defineRoom("lobby", Lobby::new))
            .start();
    private final Cards room = match.room(Cards.class);
    private final Client spectator = connected();

    private Client connected() {
        Client client = match.newClient();
        match.await(match.connect(client));
        return client;
    }

    @BeforeEach
    void watch() {
        match.await(spectator.join(RoomRequest.byId(room.id()).asSpectator()));
        match.runFor(Duration.ofSeconds(1));
    }

    private void close() {
        room.close();
        match.runFor(Duration.ofSeconds(1));
        assertThat(spectator.room()).isPresent();
    }

    private Throwable failureOf(CompletableFuture<?> future) {
        return match.await(future.handle((value, error) -> error));
    }

    @Test
    void playersWhoAreSentOnAsItClosesArrive() {
        Peer player = match.peer(match.client());

        room.executor().execute(() -> {
            var unused = room.movePeers(List.of(player), RoomRequest.create("lobby"));
            room.close();
        });
        match.runFor(Duration.ofSeconds(1));

        assertThat(match.client().room().map(RoomInfo::kind)).contains("lobby");
        assertThat(spectator.room().map(RoomInfo::id)).contains(room.id());
    }

    @Test
    void aSeatThatWasReservedIsRefused() {
        String token = match.await(match.server().reserve(RoomRequest.byId(room.id()), 1))
                .tokens()
                .get(0);
        close();

        assertThat(failureOf(connected().join(RoomRequest.reserved(token)))).hasMessageContaining("has closed");
    }

    @Test
    void itGivesNoCheckpoint() {
        close();

        assertThat(failureOf(match.server().checkpointRoom(room.id()))).hasMessageContaining("is closed");
    }

    @Test
    void aMoveThatHasBegunFailsAndDoesNotOpenItAgain() {
        var departure = match.server().exportRoom(room.id());
        close();

        assertThat(failureOf(departure)).hasMessageContaining("closed before it was saved");
        assertThat(match.await(connected().listRooms(room.kind()))).isEmpty();
        match.runFor(DELAY);
        assertThat(match.server().rooms()).isEmpty();
    }

    @Test
    void itsSaveCanBeOpenedAgainAndIsThenTheNewRoomsAlone(@TempDir Path folder) {
        Path file = folder.resolve("cards.dimsave");
        Duration period = Duration.ofMinutes(1);
        match.await(match.server().inRoom(room.id(), cards -> RoomSaves.autosave(cards, file, period)));
        close();

        RoomInfo next = match.await(RoomSaves.open(match.server(), RoomRequest.create(room.kind()), file, period));
        match.runFor(DELAY);

        assertThat(match.server().rooms()).extracting(RoomInfo::id).containsExactly(next.id());
        assertThatThrownBy(() -> RoomSaves.open(match.server(), RoomRequest.create(room.kind()), file, period))
                .hasMessageContaining("Another room saves itself");
    }

    @Test
    void itHearsOfNoDrain() {
        close();

        var unused = match.server().drain(Duration.ofMinutes(1));
        match.runFor(Duration.ofSeconds(1));

        assertThat(room.wasDrained).isFalse();
    }
}
