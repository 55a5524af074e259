package dev.dimension.endpoint.internal.session;

import dev.dimension.core.ConnectionStats;
import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.core.DropCause;
import dev.dimension.core.TransferProgress;
import dev.dimension.core.internal.connection.Connection;
import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.core.internal.stream.Streams;
import dev.dimension.endpoint.DisconnectedException;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.SendStatus;
import dev.dimension.endpoint.internal.link.LinkOwner;
import dev.dimension.endpoint.internal.link.LinkPump;
import dev.dimension.endpoint.internal.link.LiveLink;
import dev.dimension.packets.APacket;
import dev.dimension.packets.internal.types.RemoteTypes;
import dev.dimension.packets.internal.value.References;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One side of a player's session: what is sent passes its outbox and its streams to whichever link it has now.
 * Sending and reading figures are for any thread. The rest is for the I/O thread of its pump, which changes when the
 * session resumes on a connection of another thread.
 */
public abstract class Session implements LinkOwner, References.Scope {
    private final SessionContext context;
    private final Outbox outbox;
    private final Requests requests;
    private final AtomicBoolean isDrainQueued = new AtomicBoolean();
    private final AtomicInteger unpolledDrops = new AtomicInteger();
    private final Consumer<Connection> moveOutboxTo = this::moveOutbox;
    private volatile DrainTask drainTask;
    private volatile @Nullable LiveLink link;
    private volatile @Nullable SessionStreams streams;
    private volatile @Nullable Disconnect end;
    private volatile long roundTripNanos;
    private volatile long sendRate;
    private volatile int maxUnreliableBytes;
    private volatile int largestUnreliableBytes;
    private volatile int otherSidesMaxBytes = Integer.MAX_VALUE;
    private volatile int protocolRevision;
    private boolean isHolding;

    /** The pump, with this session's drain task for it: made once, because one is queued for every flush. */
    private final class DrainTask implements Runnable {
        final LinkPump pump;

        DrainTask(LinkPump pump) {
            this.pump = pump;
        }

        @Override
        public void run() {
            isDrainQueued.set(false);
            if (drainTask == this) {
                drain();
            } else {
                flush();
            }
        }
    }

    protected Session(SessionContext context, LinkPump pump) {
        this.context = context;
        this.outbox = new Outbox(context.limits());
        this.requests = new Requests(context.platform().random().nextInt());
        this.drainTask = new DrainTask(pump);
    }

    /** Returns the player at the other end; null on a client. Any thread may call. */
    public abstract @Nullable Peer peer();

    /** Returns what the log calls the other end. Any thread may call. */
    public abstract String logName();

    /** Returns whether the other end is a member of this room. Any thread may call. */
    public abstract boolean isIn(Object room);

    /**
     * Queues one of the game's packets. Any thread may call.
     *
     * @param room the room that sends, or null for the client or the server itself
     * @param turn the turn that the calling thread is running, if any
     */
    public abstract SendStatus sendPacket(Outgoing message, @Nullable Object room, @Nullable TurnContext turn);

    /** Takes packets and requests to the endpoint that should handle them. */
    protected abstract void route(Inbound message);

    protected abstract void handleControl(Control control);

    /** Takes the one packet that may travel on the control channel. */
    protected abstract void handleGoodbye(@Nullable APacket packet);

    /** Returns an empty table for the types of a server that has taken the session over. */
    protected abstract RemoteTypes handleTypesReset();

    protected void handleTypesStated(RemoteTypes types) {}

    /** Hears how much memory the streams hold. */
    protected void handleBuffered(long bytes) {}

    /** Returns what has come by the background lane and waits for the disk. */
    protected long unwrittenBytes() {
        return 0;
    }

    /** Hears of a message that other sessions send too, as it joins so many unacknowledged bytes, its own included. */
    protected void handleShared(Outgoing message, long backlogBytes) {}

    /** Hears that the streams have let go of a message. */
    protected void handleReleased(byte[] message) {}

    /** Ends the session now, and drops what is unsent. */
    public abstract void fail(Disconnect why);

    public final SessionContext context() {
        return context;
    }

    public final Encoder encoder() {
        return context.encoder();
    }

    public final TrafficWatcher traffic() {
        return context.traffic();
    }

    public final Outbox outbox() {
        return outbox;
    }

    final Requests requests() {
        return requests;
    }

    public final LinkPump pump() {
        return drainTask.pump;
    }

    public final @Nullable LiveLink link() {
        return link;
    }

    public final @Nullable SessionStreams streams() {
        return streams;
    }

    public final boolean hasEnded() {
        return end != null;
    }

    /** Returns the failure for a future that the session can no longer serve. */
    public final DisconnectedException disconnected() {
        Disconnect why = end;
        return new DisconnectedException(
                why != null
                        ? why
                        : new Disconnect(
                                DisconnectReason.CLOSED,
                                outbox.isFrozen() ? "The player's room is moving to another server" : ""));
    }

    final long receivedAtNanos() {
        LiveLink now = link;
        return now == null ? pump().nanoTime() : now.receivedAtNanos();
    }

    /** Queues a message from a room, or with null from anyone, and has the turn or the next flush send it. */
    protected final SendStatus send(Outgoing message, @Nullable Object room, @Nullable Consumer<Session> flusher) {
        switch (outbox.add(message, room, flusher)) {
            case CLOSED -> {
                return SendStatus.CLOSED;
            }
            case OVERFLOW -> {
                String detail = "More than " + context.limits().hardBytes() + " bytes were waiting to be acknowledged";
                execute(() -> fail(new Disconnect(DisconnectReason.SEND_OVERFLOW, detail)));
                return SendStatus.CLOSED;
            }
            case FIRST -> {
                if (flusher != null) {
                    flusher.accept(this);
                }
            }
            case QUEUED -> {}
        }
        return outbox.isCongested() ? SendStatus.CONGESTED : SendStatus.ACCEPTED;
    }

    /** Queues a message, and sends it when the calling turn ends, or else at once. */
    public final SendStatus sendNow(Outgoing message) {
        SendStatus status = send(message, null, null);
        TurnContext.flusher(TurnContext.current()).accept(this);
        if (status.isAccepted() && !message.type().isEmpty()) {
            traffic().onPacketSent(message.type(), message.bytes().length, 1);
        }
        return status;
    }

    public final <R> CompletableFuture<R> request(
            Outgoing request, Class<R> response, Duration timeout, Executor completeOn) {
        if (timeout.isNegative() || timeout.isZero() || timeout.toDays() > 3650) {
            throw new IllegalArgumentException(
                    "A request's timeout must be positive and under ten years, not " + timeout);
        }
        return requests.send(this, request, response, timeout, completeOn);
    }

    public final void flush() {
        enqueueDrain();
        pump().signal();
    }

    public final void flushIfNeeded() {
        if (!outbox.isEmpty()) {
            flush();
        }
    }

    final void enqueueDrain() {
        if (isDrainQueued.compareAndSet(false, true)) {
            DrainTask now = drainTask;
            now.pump.enqueue(now);
            if (drainTask != now) {
                now.pump.signal();
            }
        }
    }

    /** Runs a task on the session's I/O thread, wherever that is by then. */
    public final void execute(Runnable task) {
        DrainTask now = drainTask;
        now.pump.execute(() -> {
            if (drainTask == now) {
                task.run();
            } else {
                execute(task);
            }
        });
    }

    public final boolean isWritable() {
        return outbox.isWritable();
    }

    /** Returns the {@link ProtocolRevision} that both sides speak. */
    public final int protocolRevision() {
        return protocolRevision;
    }

    public final void agreeOnProtocol(int otherSidesRevision) {
        protocolRevision = ProtocolRevision.agreedWith(otherSidesRevision);
    }

    public final long roundTripNanos() {
        return roundTripNanos;
    }

    public final long sendRate() {
        return sendRate;
    }

    public final int maxUnreliableBytes() {
        return maxUnreliableBytes;
    }

    /** Returns the most that {@link #maxUnreliableBytes} has ever been. It can shrink while a caller relies on it. */
    public final int largestUnreliableBytes() {
        return largestUnreliableBytes;
    }

    /** Returns the message if the other side takes one of its size. */
    public final Outgoing checked(Outgoing message) {
        if (message.bytes().length > otherSidesMaxBytes) {
            throw new IllegalArgumentException(
                    message.type() + " encodes to " + message.bytes().length + " bytes, and the other side's limit is "
                            + otherSidesMaxBytes + ": see ProtocolSettings.maxMessageBytes");
        }
        return message;
    }

    public final ConnectionStats stats() {
        LiveLink now = link;
        return now == null
                ? ConnectionStats.NONE
                : now.read(connection -> connection.stats(context.platform().nanoTime()));
    }

    public final List<TransferProgress> transfers() {
        LiveLink now = link;
        SessionStreams current = streams;
        return now == null || current == null
                ? List.of()
                : now.read(connection -> link == now ? current.channels().transfers() : List.of());
    }

    public final void countUnpolledDrop() {
        unpolledDrops.incrementAndGet();
    }

    public final void moveTo(LinkPump pump) {
        if (pump != drainTask.pump) {
            drainTask = new DrainTask(pump);
        }
    }

    public final void setLink(@Nullable LiveLink next) {
        link = next;
        if (next != null) {
            next.setOwner(this);
            next.change(this::publishFigures);
        }
    }

    public final void setMaxUnreliableBytes(int bytes) {
        largestUnreliableBytes = Math.max(bytes, largestUnreliableBytes());
        maxUnreliableBytes = bytes;
    }

    public final void setStreams(@Nullable SessionStreams next) {
        SessionStreams last = streams;
        streams = next;
        if (last != null) {
            last.close();
        }
        outbox.setUnacknowledgedBytes(0);
    }

    /** Keeps the outbox's messages back from the streams, or lets them go. */
    protected final void setHolding(boolean holding) {
        isHolding = holding;
        if (!holding) {
            flush();
        }
    }

    /** Lets the streams flow over the link. */
    public final void attach() {
        LiveLink now = link;
        SessionStreams current = streams;
        if (now != null && current != null) {
            now.change(connection -> connection.attach(current.channels()));
            flush();
        }
    }

    /** Writes one of the engine's messages to the streams, ahead of whatever is in the outbox. */
    protected final void sendAhead(Outgoing message) {
        LiveLink now = Objects.requireNonNull(link);
        Streams channels = Objects.requireNonNull(streams).channels();
        now.change(connection -> message.writeTo(channels, pump().nanoTime()));
    }

    /** Marks the end, and returns false if it was marked before. */
    protected final boolean markEnded(Disconnect why) {
        if (end != null) {
            return false;
        }
        end = why;
        outbox.seal();
        outbox.removeIf(message -> true);
        failRequests(disconnected());
        SessionStreams last = streams;
        if (last != null) {
            last.close();
        }
        return true;
    }

    public final void failRequests(DisconnectedException error) {
        requests.failAll(error);
    }

    /** Moves the outbox's messages to the streams. */
    public final void drain() {
        LiveLink now = link;
        if (now == null) {
            moveOutbox(null);
        } else {
            now.change(moveOutboxTo);
        }
    }

    @Override
    public void addTo(WorkingSet set) {
        set.add(this).add(drainTask).add(isDrainQueued).add(unpolledDrops);
        set.add(outbox);
        SessionStreams current = streams;
        if (current != null) {
            current.addTo(set);
        }
    }

    private void moveOutbox(@Nullable Connection connection) {
        SessionStreams current = streams;
        if (current == null || hasEnded()) {
            return;
        }
        long nowNanos = pump().nanoTime();
        List<Outgoing> messages = isHolding ? List.of() : outbox.take();
        current.prepareToSend(nowNanos);
        for (int i = 0; i < messages.size(); i++) {
            Outgoing message = messages.get(i);
            if (connection != null || message.delivery().isReliable()) {
                if (message.isShared()) {
                    handleShared(message, outbox.unacknowledgedBytes());
                }
                message.writeTo(current.channels(), nowNanos);
            } else {
                message.abandon();
            }
        }

        if (connection == null) {
            publishBuffered(current);
        }
    }

    @Override
    public void beforeFlush() {
        SessionStreams current = streams;
        if (current != null) {
            current.passOnCredit();
        }
    }

    @Override
    public void onFlushed(LiveLink flushed, long nowNanos) {
        publishFigures(flushed.connection());
        SessionStreams current = streams;
        if (current != null) {
            publishBuffered(current);
        }
    }

    private void publishFigures(Connection connection) {
        if (roundTripNanos != connection.roundTripNanos()) {
            roundTripNanos = connection.roundTripNanos();
        }
        long rate = connection.sendRate();
        if (Math.abs(rate - sendRate) > rate / 32) {
            sendRate = rate;
        }
        if (maxUnreliableBytes != connection.maxUnreliableBytes()) {
            setMaxUnreliableBytes(connection.maxUnreliableBytes());
        }
        if (otherSidesMaxBytes != connection.peerMaxMessageBytes()) {
            otherSidesMaxBytes = connection.peerMaxMessageBytes();
        }
        for (int drops = unpolledDrops.get() == 0 ? 0 : unpolledDrops.getAndSet(0); drops > 0; drops--) {
            connection.countDrop(DropCause.RECEIVE_QUEUE_FULL);
        }
    }

    private void publishBuffered(SessionStreams current) {
        long pendingBytes = current.channels().pendingBytes();
        outbox.setUnacknowledgedBytes(pendingBytes);
        handleBuffered(current.bufferedBytes(pendingBytes));
    }
}
