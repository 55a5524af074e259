package dev.dimension.endpoint;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.core.internal.connection.Connection;
import dev.dimension.core.internal.wire.DatagramSink;
import dev.dimension.endpoint.internal.link.EndpointSteps;
import dev.dimension.endpoint.internal.queue.ReceiveQueue;
import dev.dimension.endpoint.internal.session.Inbound;
import dev.dimension.endpoint.internal.session.Outgoing;
import dev.dimension.endpoint.internal.session.Session;
import dev.dimension.endpoint.internal.session.SessionContext;
import dev.dimension.endpoint.internal.session.TurnContext;
import dev.dimension.packets.APacket;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.internal.types.LocalTypes;
import dev.dimension.packets.internal.value.References;
import java.net.SocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The base of {@link Client}, {@link AServer} and {@link Room}. It owns the receive queue and the one way of sending,
 * and drives the validation list of each connection: the reliable data that the other side has yet to acknowledge.
 * Each subclass says which thread may call its methods.
 *
 * <ol>
 *   <li>{@link #send} encodes a packet once, and puts it in the outbox of each receiver's session.
 *   <li>{@link #flush} hands the outboxes to the I/O thread, where {@code transmit} packs them into datagrams and enters
 *       those in the validation list.
 *   <li>On the other side, {@code receive} opens each datagram, and {@code handleDataReceived} puts each whole message
 *       in the receive queue. The game's thread decodes it and calls its handlers, or {@link #popReceiveQueue} gives it
 *       out.
 *   <li>The acknowledgement rides on a datagram back, and {@code deleteFromValidationList} forgets what has arrived.
 *       If none comes in time, {@code resendValidationList} queues the data for the next {@code transmit}.
 * </ol>
 *
 * <p>The steps that run on I/O threads handle raw datagrams, so only the engine can call them.
 */
public abstract class AEndpoint implements IEndpoint {
    /** What an endpoint works with. A replayed room has no sessions. */
    private record Parts(
            PacketFactory packets,
            ReceiveQueue receiveQueue,
            @Nullable SessionContext sessions,
            @Nullable Object room) {}

    /** Lets the engine's other packages call the steps below, which an interface of this class would make public. */
    final EndpointSteps steps = new EndpointSteps() {
        @Override
        public void transmit(Connection connection, long nowNanos, DatagramSink socket) {
            AEndpoint.this.transmit(connection, nowNanos, socket);
        }

        @Override
        public boolean receive(Connection connection, long nowNanos, SocketAddress from, byte[] datagram, int length) {
            return AEndpoint.this.receive(connection, nowNanos, from, datagram, length);
        }

        @Override
        public void resendValidationList(Connection connection, long nowNanos) {
            AEndpoint.this.resendValidationList(connection, nowNanos);
        }
    };

    private @Nullable Parts parts;

    /** Makes a client or a server. */
    AEndpoint(SessionContext sessions) {
        parts = new Parts(sessions.packets(), new ReceiveQueue(), sessions, null);
    }

    /** Makes a room. The game constructs it, so it learns of its server only when it is {@linkplain #open opened}. */
    AEndpoint() {}

    /** Gives a room its queue, in which the server may have put tasks already. */
    final void open(PacketFactory packets, ReceiveQueue queue, @Nullable SessionContext sessions, Object room) {
        parts = new Parts(packets, queue, sessions, room);
    }

    private Parts parts() {
        if (parts == null) {
            throw notOpenYet();
        }
        return parts;
    }

    final IllegalStateException notOpenYet() {
        return new IllegalStateException(getClass().getName() + " is not open yet: move this call to onCreate()");
    }

    @Override
    public PacketFactory packets() {
        return parts().packets();
    }

    final SessionContext sessionContext() {
        return Objects.requireNonNull(parts().sessions());
    }

    // ---- Sending, on the game's threads.

    /** Returns the sessions that {@link #send} reaches: a client's own, those of a room's members, or all of a server's. */
    abstract List<Session> receivers();

    /** Returns the world whose entities its packets may point at. A server's players share none. */
    References.Scope referenceScope() {
        return References.Scope.NONE;
    }

    @Override
    public SendStatus send(APacket packet) {
        return sendExcept(packet, null);
    }

    final SendStatus sendExcept(APacket packet, @Nullable Peer except) {
        SessionContext sessions = parts().sessions();
        if (sessions == null) {
            LocalTypes.of(packets()).nameEntitiesOf(packet, referenceScope());
            return SendStatus.ACCEPTED;
        }
        Outgoing message = sessions.encoder().encode(packet, referenceScope());
        Object room = parts().room();
        TurnContext turn = TurnContext.current();
        List<Session> receivers = receivers();
        if (receivers.size() > 1) {
            message.markShared();
        }
        SendStatus taken = SendStatus.ACCEPTED;
        SendStatus refused = SendStatus.CLOSED;
        int copies = 0;
        for (int i = 0; i < receivers.size(); i++) {
            Session receiver = receivers.get(i);
            if (except != null && except.equals(receiver.peer())) {
                continue;
            }
            SendStatus status = receiver.sendPacket(message, room, turn);
            if (status.isAccepted()) {
                copies++;
                taken = status == SendStatus.CONGESTED ? status : taken;
            } else {
                refused = status;
            }
        }
        sessions.traffic().onPacketSent(message.type(), message.bytes().length, copies);
        // A broadcast passes over those who cannot take it. A client has one receiver, whose refusal is the answer.
        return copies > 0 || sessions.isServer() ? taken : refused;
    }

    @Override
    public void flush() {
        SessionContext sessions = parts == null ? null : parts.sessions();
        if (sessions == null || sessions.isServer()) {
            TurnContext.flushCurrent(); // The running turn knows whom it has sent to.
        } else {
            receivers().forEach(Session::flushIfNeeded);
        }
    }

    // ---- The validation list, on I/O threads.

    /** Writes the datagrams that may leave now, with new and resent messages, and enters them in the validation list. */
    final void transmit(Connection connection, long nowNanos, DatagramSink socket) {
        connection.flush(nowNanos, socket);
    }

    /** Forgets the messages that the other side has acknowledged. */
    final void deleteFromValidationList(Connection connection, long nowNanos) {
        connection.deleteFromValidationList(nowNanos);
    }

    /** Queues again the messages whose acknowledgement is overdue. It runs when the connection's deadline has come. */
    final void resendValidationList(Connection connection, long nowNanos) {
        connection.resendValidationList(nowNanos);
    }

    // ---- Receiving, on I/O threads.

    /**
     * Opens a datagram, and returns whether it was authentic. The session hands each message that it completes to
     * {@link #handleDataReceived} of the sender's room, or else of this endpoint.
     */
    final boolean receive(Connection connection, long nowNanos, SocketAddress from, byte[] datagram, int length) {
        boolean authentic = connection.handleDatagram(nowNanos, from, datagram, length);
        if (authentic) {
            deleteFromValidationList(connection, nowNanos);
        }
        return authentic;
    }

    /** Queues whole messages for the game's thread, which decodes them. */
    final void handleDataReceived(Inbound message, Executor wakeLater) {
        receiveQueue().add(message, wakeLater);
    }

    // ---- The receive queue, on the game's thread.

    final ReceiveQueue receiveQueue() {
        return parts().receiveQueue();
    }

    /**
     * Runs handlers until a packet has none, which then waits to be popped. Only a client does so here: the queue of a
     * room or a server is worked by its own thread.
     */
    void dispatchUntilUnhandled() {}

    /** Returns the packets that {@link #dispatchUntilUnhandled} would find. */
    List<Received> peekUndispatched() {
        return List.of();
    }

    @Override
    public @Nullable Received popReceiveQueue() {
        dispatchUntilUnhandled();
        return receiveQueue().unhandled().pop();
    }

    @Override
    public List<Received> getRcvQueue() {
        return Stream.concat(receiveQueue().unhandled().peekAll().stream(), peekUndispatched().stream())
                .collect(toList());
    }
}
