package dev.dimension.endpoint.rooms;

import static dev.dimension.endpoint.rooms.Table.failure;
import static dev.dimension.endpoint.rooms.Table.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dimension.core.Delivery;
import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.core.DropCause;
import dev.dimension.core.ProtocolSettings;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.DisconnectedException;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Received;
import dev.dimension.endpoint.RequestException;
import dev.dimension.endpoint.RequestFailure;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.SendStatus;
import dev.dimension.endpoint.Subscription;
import dev.dimension.endpoint.rooms.Table.Blip;
import dev.dimension.endpoint.rooms.Table.Count;
import dev.dimension.endpoint.rooms.Table.Rules;
import dev.dimension.endpoint.rooms.Table.Say;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.endpoint.sim.Match;
import dev.dimension.packets.APacket;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.DynamicPacket;
import dev.dimension.packets.PacketOptions;
import dev.dimension.packets.PacketSchema;
import dev.dimension.packets.basics.AdiosServer;
import dev.dimension.packets.basics.ClientEvent;
import dev.dimension.packets.basics.UpdateEntity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Handlers, the receive queue, requests and events. */
class DispatchTest {
    private final Match match = Table.match(room -> {}).clients(2).start();
    private final Table room = match.room(Table.class);
    private final Client client = match.client();

    @Test
    void handlersAndTheExecutorRunOnlyInAPollAndInOrder() {
        match.pause(client);
        List<String> ran = new ArrayList<>();
        Subscription handler = client.on(Say.class, say -> ran.add(say.text));
        room.broadcast(new Say("first"));
        match.runFor(seconds(1));
        client.executor().execute(() -> ran.add("task"));
        client.executor().execute(handler::close);
        room.broadcast(new Say("unheard"));
        match.runFor(seconds(1));
        assertThat(ran).isEmpty();
        client.poll();
        assertThat(ran).containsExactly("first", "task");
        assertThat(client.unhandledPackets()).isEqualTo(1);
    }

    @Test
    void aHandlerThatThrowsLosesNoLaterPacket() {
        match.pause(client);
        List<Integer> quotients = new ArrayList<>();
        client.on(Count.class, count -> quotients.add(6 / count.number));
        List.of(0, 2).forEach(number -> room.broadcast(new Count(number)));
        match.runFor(seconds(1));
        assertThatThrownBy(client::poll).isInstanceOf(ArithmeticException.class);
        client.poll();
        assertThat(quotients).containsExactly(3);
    }

    @Test
    void aClientCanPullItsPackets() {
        match.pause(client);
        room.broadcast(new Say("a"));
        room.broadcast(new Say("b"));
        match.runFor(seconds(1));
        assertThat(client.getRcvQueue())
                .extracting(received -> ((Say) received.packet()).text)
                .containsExactly("a", "b");
        assertThat(((Say) client.popReceiveQueue().packet()).text).isEqualTo("a");
        assertThat(((Say) client.popReceiveQueue().packet()).text).isEqualTo("b");
        assertThat(client.popReceiveQueue()).isNull();
    }

    @Test
    void thePacketsOfOneDatagramKeepTheirOrderWhenOneIsPoppedAndTheRestArePeekedAt() {
        match.pause(client);
        IntStream.range(0, 4).forEach(i -> room.broadcast(new Count(i)));
        match.runFor(seconds(1));
        assertThat(((Count) client.popReceiveQueue().packet()).number).isZero();
        List<Received> peeked = client.getRcvQueue();
        assertThat(peeked)
                .extracting(received -> ((Count) received.packet()).number)
                .containsExactly(1, 2, 3);
        assertThat(client.popReceiveQueue().packet()).isSameAs(peeked.get(0).packet());
    }

    @Test
    void theRestOfADatagramGoesToTheServerOnceItsFirstPacketHasCostTheSeat() {
        List<Integer> strays = new ArrayList<>();
        match.server().on(Count.class, (peer, count) -> strays.add(count.number));
        room.on(Count.class, (peer, count) -> room.kick(peer, "enough"));
        IntStream.range(0, 4).forEach(i -> client.send(new Count(i)));
        match.runFor(seconds(1));
        assertThat(strays).containsExactly(1, 2, 3);
    }

    @Test
    void aRoomCanPullWhatHasNoHandler() {
        List<Received> pulled = new ArrayList<>();
        room.whenTicked = () -> Optional.ofNullable(room.popReceiveQueue()).ifPresent(pulled::add);
        IntStream.range(0, 5).forEach(i -> client.send(new Count(i)));
        match.runFor(seconds(1));
        assertThat(pulled)
                .extracting(received -> ((Count) received.packet()).number)
                .containsExactly(0, 1, 2, 3, 4);
        assertThat(pulled).extracting(Received::sender).containsOnly(match.peer(client));
    }

    @Test
    void theServerHandlesWhatTheRoomDoesNotAndCountsTheRest() {
        List<String> heard = new ArrayList<>();
        match.server().on(Say.class, (peer, say) -> heard.add(say.text));
        match.server().on(Count.class, (peer, count) -> heard.add("count"));
        match.server().onDisconnect((peer, why) -> heard.add(why.reason().name()));
        client.send(new Say("for the room"));
        client.send(new Count(1));
        client.send(new Rules("nobody's"));
        client.close();
        match.runFor(seconds(1));
        assertThat(heard).containsExactly("count", "CLOSED_BY_PEER");
        assertThat(match.server().stats().unhandledPackets()).isEqualTo(1);
    }

    @Test
    void aClientThatStopsPollingKeepsOnlyTheNewestUnreliablePackets() {
        match.pause(client);
        List<Blip> received = match.received(client, Blip.class);
        var blip = new Blip();
        blip.padding = new byte[1000];
        room.whenTicked = () -> {
            blip.number++;
            room.broadcast(blip);
        };
        match.runFor(seconds(40));
        client.poll();
        assertThat(received).hasSizeBetween(200, 600);
        assertThat(received.get(received.size() - 1).number).isGreaterThan(blip.number - 5);
        assertThat(client.stats().drops().get(DropCause.RECEIVE_QUEUE_FULL)).isGreaterThan(1500);
    }

    @Test
    void requestsAreAnsweredBothWaysAndNeedNoPollToComplete() {
        room.onRequest(Count.class, (peer, count) -> new Count(count.number + 1));
        client.onRequest(Say.class, say -> new Count(say.text.length()));
        assertThat(match.await(match.peer(client).request(new Say("four"), Count.class)).number)
                .isEqualTo(4);
        match.pause(client);
        match.host(client).setLink(Link.delay(25).loss(0.3));
        List<CompletableFuture<Count>> answers = IntStream.range(0, 50)
                .mapToObj(i -> client.request(new Count(i), Count.class))
                .toList();
        assertThat(answers.stream().map(answer -> match.await(answer).number))
                .isEqualTo(IntStream.rangeClosed(1, 50).boxed().toList());
    }

    @Test
    void eachWayForARequestToFailHasItsKind() {
        room.onRequestAsync(Count.class, (peer, count) -> switch (count.number) {
            case 0 -> throw new RequestException("Not enough gold");
            case 1 -> throw new IllegalStateException("a secret of the server");
            case 2 -> CompletableFuture.completedFuture(new Say("wrong class"));
            case 3 -> CompletableFuture.completedFuture(new Rules("wrong direction"));
            default -> new CompletableFuture<Count>();
        });
        Function<APacket, RequestException> ask =
                request -> failure(match, client.request(request, Count.class, seconds(2)), RequestException.class);
        assertThat(ask.apply(new Count(0)))
                .hasMessage("Not enough gold")
                .returns(RequestFailure.ERROR_REPLY, RequestException::failure);
        assertThat(ask.apply(new Count(1)))
                .hasMessageNotContaining("secret")
                .returns(RequestFailure.HANDLER_FAILED, RequestException::failure);
        assertThat(ask.apply(new Count(2)).failure()).isEqualTo(RequestFailure.WRONG_RESPONSE);
        assertThat(ask.apply(new Count(3)).failure()).isEqualTo(RequestFailure.HANDLER_FAILED);
        assertThat(ask.apply(new Count(4)).failure()).isEqualTo(RequestFailure.TIMED_OUT);
        assertThat(ask.apply(new Say("anyone?")).failure()).isEqualTo(RequestFailure.NO_HANDLER);
        assertThat(room.peers()).hasSize(2);
    }

    @Test
    void waitingRequestsAreLimitedAndFailWithTheirSession() {
        room.onRequestAsync(Count.class, (peer, count) -> new CompletableFuture<Count>());
        List<CompletableFuture<Count>> waiting = Stream.generate(() -> client.request(new Count(1), Count.class))
                .limit(1025)
                .toList();
        assertThat(failure(match, waiting.get(1024), RequestException.class).failure())
                .isEqualTo(RequestFailure.TOO_MANY);
        match.peer(client).disconnect("bye");
        assertThat(failure(match, waiting.get(0), DisconnectedException.class).disconnect())
                .isEqualTo(new Disconnect(DisconnectReason.KICKED, "bye"));
        assertThat(client.send(new Say("late"))).isEqualTo(SendStatus.CLOSED);
    }

    @Test
    void anEventReachesTheRestOfTheRoomUnderItsTrueSender() {
        List<ClientEvent> own = match.received(client, ClientEvent.class);
        List<ClientEvent> other = match.received(match.client(1), ClientEvent.class);
        var forged = new ClientEvent("wave", new DataObject().put("hand", "left"));
        forged.sender = match.client(1).peerId();
        client.send(forged);
        match.runFor(seconds(1));
        assertThat(own).isEmpty();
        assertThat(other).singleElement().satisfies(event -> {
            assertThat(event.sender).isEqualTo(client.peerId());
            assertThat(event.data.getString("hand")).isEqualTo("left");
        });
    }

    @Test
    void aFloodOfEventsCostsItsSenderAndNotTheRoom() {
        assertThatThrownBy(() -> client.raise("big", new DataObject().put("data", new byte[20_000])))
                .hasMessageContaining("16384");
        match.pause(match.client(1));
        IntStream.range(0, 100).forEach(i -> client.raise("flood", new DataObject().put("data", new byte[15_000])));
        match.runFor(seconds(5));
        assertThat(room.notes).containsExactly("join", "join", "leave KICKED");
        assertThat(room.peers()).containsExactly(match.peer(match.client(1)));
    }

    @Test
    void aRoomCannotAskAPlayerWhoHasLeft() {
        client.onRequest(Say.class, say -> new Count(1));
        Peer peer = match.peer(client);
        match.await(client.leave());
        List<CompletableFuture<Count>> answers = new ArrayList<>();
        room.executor().execute(() -> answers.add(peer.request(new Say(), Count.class)));
        match.runFor(seconds(1));
        assertThat(failure(match, answers.get(0), RequestException.class).failure())
                .isEqualTo(RequestFailure.NO_HANDLER);
    }

    @Test
    void aValueNeverOvertakesItsNewType() {
        match.host(client).setLink(Link.delay(25).jitter(20).loss(0.3));
        List<String> heard = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            PacketSchema schema = PacketSchema.builder("Type" + i, PacketOptions.of(Delivery.RELIABLE_ORDERED))
                    .build();
            client.on(schema.name(), packet -> heard.add(packet.schema().name()));
            match.server().packets().registerPacket(schema);
            room.broadcast(new DynamicPacket(schema));
            match.runFor(seconds(0.05));
        }
        match.runFor(seconds(3));
        assertThat(heard)
                .isEqualTo(IntStream.range(0, 30).mapToObj(i -> "Type" + i).toList());
        assertThat(match.await(client.whenDefined("Type29")).name()).isEqualTo("Type29");
    }

    @Test
    void aPacketOverTheServersLimitFailsAtTheCallAndTheSessionLives() {
        Match strict = Table.match(unused -> {})
                .serverSettings(settings ->
                        settings.withProtocol(ProtocolSettings.defaults().withMaxMessageBytes(100_000)))
                .clients(1)
                .start();
        assertThatThrownBy(() -> strict.client().send(new Say("x".repeat(100_000))))
                .hasMessageContaining("100000");
        strict.client().send(new Say("small"));
        strict.runFor(seconds(1));
        assertThat(strict.room(Table.class).notes).containsExactly("join", "heard small");
    }

    @Test
    void mistakesOfTheProgrammerAreNamedAtTheCall() {
        final class Stranger extends APacket {}
        assertThatThrownBy(() -> client.send(new Stranger())).hasMessageContaining("Stranger");
        assertThatThrownBy(() -> client.on(Stranger.class, packet -> {})).hasMessageContaining("registerPacket");
        assertThatThrownBy(() -> room.broadcast(new Rules("x"))).hasMessageContaining("TO_SERVER");
        assertThatThrownBy(() -> client.send(new UpdateEntity())).hasMessageContaining("TO_CLIENT");
        assertThatThrownBy(() -> client.send(new AdiosServer())).hasMessageContaining("engine");
        assertThatThrownBy(() -> match.connect(client)).hasMessageContaining("disconnect()");
    }

    @Test
    void aListenerThatThrowsKeepsTheNewsFromNoOther() {
        match.pause(client);
        List<String> heard = new ArrayList<>();
        client.onRoomLeft(exit -> {
            throw new IllegalStateException("a bug in the game");
        });
        client.onRoomLeft(exit -> heard.add("left"));
        client.onRoomEntered(entered -> heard.add("entered"));
        match.await(match.server().movePeers(List.of(match.peer(client)), RoomRequest.create("table")));
        match.runFor(seconds(1));
        assertThatThrownBy(client::poll).hasMessage("a bug in the game");
        assertThat(heard).containsExactly("left", "entered");
    }

    @Test
    void aClosedClientWaitsForNoType() {
        Client idle = match.newClient();
        var before = idle.whenDefined("Never");
        idle.close();
        assertThat(failure(match, before, DisconnectedException.class)).hasMessageContaining("closed");
        assertThat(idle.whenDefined("Never")).isCompletedExceptionally();
    }

    @Test
    void aLateExtensionsTimerInAnIdleRoomCountsFromNow() {
        match.await(match.server().inRoom(room.id(), self -> {
            self.setTickRate(0);
            return self;
        }));
        match.runFor(seconds(60));
        match.server().extendRooms(extended -> {
            extended.after(seconds(10), () -> room.notes.add("timer"));
            return null;
        });
        match.runFor(seconds(9));
        assertThat(room.notes).doesNotContain("timer");
        match.runFor(seconds(2));
        assertThat(room.notes).endsWith("timer");
    }
}
