package dev.dimension.endpoint.internal.session;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.core.ProtocolSettings;
import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.core.internal.stream.MessageRun;
import dev.dimension.core.internal.stream.StreamListener;
import dev.dimension.core.internal.stream.Streams;
import dev.dimension.endpoint.internal.blob.Blob;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.IncompatiblePacketsException;
import dev.dimension.packets.MalformedPacketException;
import dev.dimension.packets.internal.types.LocalTypes;
import dev.dimension.packets.internal.types.PacketType;
import dev.dimension.packets.internal.types.RemoteTypes;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A session's streams, and the types that give their bytes a meaning. It survives a reconnection and a migration; a
 * client that returns from a new process starts another. It lives on the session's I/O thread, except where noted.
 */
public final class SessionStreams implements StreamListener {
    /** In the hello that answers a client with its streams: when the server restored them, if it did. */
    public static final String RESTORED_AT = "restoredAt";

    private static final int MAX_PARKED_UNRELIABLE_BYTES = 64 << 10;

    private static final class Parked {
        final byte[] message;
        final boolean isDroppable;

        Parked(byte[] message, boolean isDroppable) {
            this.message = message;
            this.isDroppable = isDroppable;
        }
    }

    private final Session session;
    private final Streams channels;
    private final int creditBatchBytes;
    private final long restoredAt;
    private final AtomicInteger credit = new AtomicInteger();
    private final ArrayDeque<Parked> parked = new ArrayDeque<>();
    private int parkedUnreliableBytes;

    private volatile RemoteTypes remoteTypes;
    private volatile boolean isCorrupt;
    private volatile @Nullable BackgroundQueue background;
    private boolean isClosed;
    private int statedRevision;

    /** Starts one, or with {@code saved} streams continues one from another server. */
    public SessionStreams(Session session, RemoteTypes remoteTypes, int statedRevision, byte @Nullable [] saved) {
        ProtocolSettings protocol = session.context().protocol();
        this.session = session;
        this.remoteTypes = remoteTypes;
        this.statedRevision = statedRevision;
        this.restoredAt = saved == null ? 0 : session.pump().nanoTime() | 1;
        this.creditBatchBytes = protocol.receiveWindowBytes() / 8;
        this.channels = saved == null ? new Streams(protocol, this) : Streams.restore(protocol, this, saved);
    }

    /** Returns what tells a returning client whether these are still the streams whose background lane it knows. */
    public DataObject describeOrigin() {
        return restoredAt == 0 || session.protocolRevision() == ProtocolRevision.FIRST
                ? new DataObject()
                : new DataObject().put(RESTORED_AT, restoredAt);
    }

    public Session session() {
        return session;
    }

    public Streams channels() {
        return channels;
    }

    /** Any thread may call. */
    public RemoteTypes remoteTypes() {
        return remoteTypes;
    }

    /** Returns the queue for what must delay nothing else. Most sessions never need one. Any thread may call. */
    public BackgroundQueue background() {
        BackgroundQueue queue = background;
        return queue != null ? queue : openBackground();
    }

    private synchronized BackgroundQueue openBackground() {
        BackgroundQueue queue = background;
        if (queue == null) {
            queue = new BackgroundQueue(session);
            if (isClosed) {
                queue.close();
            }
            background = queue;
        }
        return queue;
    }

    @Override
    public byte @Nullable [] pollBackground() {
        return background().poll();
    }

    /** Returns the memory that messages take, on their way in and out. */
    long bufferedBytes(long pendingBytes) {
        BackgroundQueue queue = background;
        return pendingBytes
                + channels.heldBytes()
                + channels.unconsumedBytes()
                + (queue == null
                        ? 0
                        : queue.queuedBytes() + channels.sender().backgroundBytes() + session.unwrittenBytes());
    }

    /** Starts the background lane anew, as a server that has restored the streams has. Call it before they are attached. */
    public void restartBackground() {
        channels.restartBackground();
        BackgroundQueue queue = background;
        if (queue != null) {
            queue.clear();
        }
    }

    /** The session has ended, or goes on with other streams. */
    void close() {
        BackgroundQueue queue;
        synchronized (this) {
            isClosed = true;
            queue = background;
        }
        if (queue != null) {
            queue.close();
        }
    }

    /** Returns the reliable messages that wait for their type. The streams count them as delivered. */
    public List<Blob> saveParked() {
        return parked.stream()
                .filter(waiting -> !waiting.isDroppable)
                .map(waiting -> Blob.wrap(waiting.message))
                .collect(toList());
    }

    public void restoreParked(List<Blob> messages) {
        for (Blob message : messages) {
            // Restored streams have given the credit for these already.
            credit.addAndGet(-Streams.cost(message.array().length));
            parked.add(new Parked(message.array(), false));
        }
    }

    /** Returns whether the other side has sent bad bytes, after which nothing of it is trusted. Any thread may call. */
    public boolean isCorrupt() {
        return isCorrupt;
    }

    /** Ends the session for what the other side sent. Any thread may call. */
    public void handleBadInput(RuntimeException error) {
        if (!isCorrupt) {
            isCorrupt = true;
            session.execute(() -> session.fail(reasonFor(error)));
        }
    }

    public static Disconnect reasonFor(RuntimeException badInput) {
        return new Disconnect(
                badInput instanceof IncompatiblePacketsException
                        ? DisconnectReason.INCOMPATIBLE_PACKETS
                        : DisconnectReason.MALFORMED_PACKET,
                String.valueOf(badInput.getMessage()));
    }

    /** Notes that the game has taken messages of that {@link Streams#cost}. Any thread may call. */
    void credit(int cost) {
        int total = credit.addAndGet(cost);
        if (total >= creditBatchBytes && total - cost < creditBatchBytes) {
            session.flush();
        }
    }

    /** Answers a request, unless the process that asked is gone. Any thread may call. */
    public void answer(Outgoing answer) {
        if (session.streams() == this) {
            session.sendNow(session.checked(session.encoder().checked(answer)));
        }
    }

    /** Gives the streams the credit that has built up. Every flush does, so only a large amount is worth a flush of its own. */
    void passOnCredit() {
        if (credit.get() > 0) {
            channels.consumed(credit.getAndSet(0));
        }
    }

    /** Gives the streams their credit, and any types that the next messages may use. */
    void prepareToSend(long nowNanos) {
        passOnCredit();
        BackgroundQueue queue = background;
        if (queue != null && queue.queuedBytes() > 0) {
            channels.sender().notifyBackground(session.protocolRevision() > ProtocolRevision.FIRST);
        }
        LocalTypes local = session.encoder().types();
        int revision = local.revision();
        if (revision != statedRevision) {
            DataObject fields = new DataObject().put("types", local.statementSince(statedRevision));
            statedRevision = revision;
            new Control(Control.Kind.TYPES, fields).urgent().writeTo(channels, nowNanos);
        }
    }

    @Override
    public void onMessage(byte[] message, boolean droppable) {
        try {
            if (!isCorrupt && !(parked.isEmpty() && deliver(message, droppable))) {
                park(message, droppable);
            }
        } catch (MalformedPacketException e) {
            handleBadInput(e);
        }
    }

    @Override
    public boolean takesInRun(byte first) {
        // A first byte below 128 is the whole index of a type, unless it is an envelope's.
        return first >= PacketType.FIRST_INDEX && remoteTypes.isStated(first) && parked.isEmpty() && !isCorrupt;
    }

    @Override
    public void onRun(MessageRun messages) {
        try {
            session.route(new Inbound(this, remoteTypes, messages, session.receivedAtNanos()));
        } catch (MalformedPacketException e) {
            handleBadInput(e);
        }
    }

    void addTo(WorkingSet set) {
        set.add(this).add(credit).add(parked).add(remoteTypes);
    }

    // A statement of types has the top priority, but its datagram can be lost. What follows waits, in order.
    private void park(byte[] message, boolean droppable) {
        if (droppable) {
            if (parkedUnreliableBytes > MAX_PARKED_UNRELIABLE_BYTES) {
                session.countUnpolledDrop();
                return;
            }
            parkedUnreliableBytes += Streams.cost(message.length);
        }
        parked.add(new Parked(message, droppable));
    }

    /** Passes a message on, or returns false if its type has not been stated yet. */
    private boolean deliver(byte[] message, boolean droppable) {
        boolean wrapped = Envelope.wraps(message);
        int id = wrapped ? Envelope.idOf(message) : 0;
        if (wrapped && droppable) {
            throw new MalformedPacketException("A request or answer was sent unreliably");
        }
        if (wrapped && message[0] == Envelope.FAILURE) {
            credit(Streams.cost(message.length));
            session.requests().handleFailure(id, message);
            return true;
        }
        int offset = wrapped ? Envelope.HEADER_BYTES : 0;
        if (!remoteTypes.isStated(RemoteTypes.indexOf(message, offset))) {
            return false;
        }
        long nowNanos = session.receivedAtNanos();
        if (wrapped && message[0] == Envelope.RESPONSE) {
            session.requests().handleResponse(id, new Inbound(this, message, offset, 0, false, nowNanos));
        } else {
            session.route(new Inbound(this, message, offset, id, droppable, nowNanos));
        }
        return true;
    }

    @Override
    public void onControl(byte[] message) {
        if (isCorrupt) {
            return;
        }
        try {
            if (message.length > 0 && message[0] != Envelope.CONTROL) {
                session.handleGoodbye(remoteTypes.decode(message, 0, session.receivedAtNanos()));
                return;
            }
            Control control = Control.read(message);
            switch (control.kind()) {
                case TYPES -> acceptTypes(control);
                case TYPES_RESET -> {
                    RemoteTypes next = session.handleTypesReset();
                    next.accept(control.fields().getBytes("types"));
                    remoteTypes = next;
                    session.handleTypesStated(next);
                }
                default -> session.handleControl(control);
            }
        } catch (RuntimeException e) {
            // A missing or mistyped field is reported by the DataObject's own exceptions.
            handleBadInput(e);
        }
    }

    private void acceptTypes(Control statement) {
        remoteTypes.accept(statement.fields().getBytes("types"));
        session.handleTypesStated(remoteTypes);
        for (Parked next = parked.peek();
                next != null && deliver(next.message, next.isDroppable);
                next = parked.peek()) {
            parked.remove();
            parkedUnreliableBytes -= next.isDroppable ? Streams.cost(next.message.length) : 0;
        }
    }

    @Override
    public void onReleased(byte[] message) {
        session.handleReleased(message);
    }

    @Override
    public void onArrived(Object token) {
        ((Tracker) token).handleFate(true);
    }

    @Override
    public void onLost(Object token) {
        ((Tracker) token).handleFate(false);
    }
}
