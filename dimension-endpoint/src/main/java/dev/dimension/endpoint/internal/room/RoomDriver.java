package dev.dimension.endpoint.internal.room;

import dev.dimension.endpoint.JoinException;
import dev.dimension.endpoint.JoinFailure;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Received;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.RoomExtension;
import dev.dimension.endpoint.RoomInfo;
import dev.dimension.endpoint.RoomPolicy;
import dev.dimension.endpoint.Subscription;
import dev.dimension.endpoint.internal.dispatch.Futures;
import dev.dimension.endpoint.internal.dispatch.QueueItem;
import dev.dimension.endpoint.internal.dispatch.Task;
import dev.dimension.endpoint.internal.peer.PeerRoom;
import dev.dimension.endpoint.internal.peer.ServerPeer;
import dev.dimension.endpoint.internal.queue.ReceiveQueue;
import dev.dimension.endpoint.internal.runtime.LogContext;
import dev.dimension.endpoint.internal.runtime.ServerRuntime;
import dev.dimension.endpoint.internal.session.CreditBatch;
import dev.dimension.endpoint.internal.session.Inbound;
import dev.dimension.endpoint.internal.session.MessageReceiver;
import dev.dimension.endpoint.internal.session.Outgoing;
import dev.dimension.endpoint.internal.session.Session;
import dev.dimension.endpoint.internal.session.TurnContext;
import dev.dimension.endpoint.platform.Strand;
import dev.dimension.endpoint.platform.Turn;
import dev.dimension.packets.APacket;
import dev.dimension.packets.internal.value.References;
import dev.dimension.packets.internal.value.WireInput;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Runs a live room on a worker: each turn takes its queue, fires its timers and ticks it. */
public final class RoomDriver implements Turn, PeerRoom {
    private static final Logger LOG = LoggerFactory.getLogger(RoomDriver.class);

    private static final byte[] NO_BYTES = {};

    private final ServerRuntime runtime;
    private final ServerHandlers serverHandlers;
    private final RoomPlugins plugins;
    private final Consumer<Listing> onCreated;
    private final RoomKind kind;
    private final Listing listing;
    private final ReceiveQueue queue = new ReceiveQueue();
    private final CreditBatch credits = new CreditBatch();
    private final Queue<Runnable> urgent = new ConcurrentLinkedQueue<>();
    private final TurnContext context = new TurnContext(this, this::continueHere);
    private final RoomEngine engine;
    private final Seating seating;
    private final SpectatorDelay spectatorDelay;
    private final RoomMonitor monitor;
    private final Strand strand;
    private final Map<Object, Subscription> serverExtensions = new HashMap<>();
    private final CompletableFuture<Void> disposed = new CompletableFuture<>();
    private volatile boolean isClosed;
    private volatile boolean isLingering;
    private boolean isCreated;
    private boolean isFrozen;
    /** Set once the game has closed the room, while its delayed spectators still watch. */
    private OptionalLong endNanos = OptionalLong.empty();

    /** Makes a room that creates the game's at its first turn, and then calls {@code onCreated}. */
    public RoomDriver(
            RoomContext server,
            RoomKind kind,
            Listing listing,
            @Nullable APacket options,
            Consumer<Listing> onCreated) {
        this.runtime = server.runtime();
        this.serverHandlers = server.handlers();
        this.plugins = server.plugins();
        this.onCreated = onCreated;
        this.kind = kind;
        this.listing = listing;
        queue.wakeWith(this::wake);
        queue.divertUnless(this::isFromMember, this::passOn);
        this.engine = new RoomEngine(
                new LiveHost(server, this),
                listing,
                runtime.context().packets(),
                options,
                runtime.platform().random().nextLong(),
                runtime.timeNanos());
        this.seating = new Seating(this, engine);
        this.spectatorDelay = new SpectatorDelay(this, runtime::timeNanos);
        this.monitor = new RoomMonitor(listing, runtime.observers(), runtime.warmUp());
        this.strand = runtime.threads()
                .newStrand(listing.name(), kind.policy().dedicatedWorker().orElse(null), this);
    }

    public Listing listing() {
        return listing;
    }

    public RoomEngine engine() {
        return engine;
    }

    @Override
    public Seating seating() {
        return seating;
    }

    RoomPolicy policy() {
        return kind.policy();
    }

    public SpectatorDelay spectatorDelay() {
        return spectatorDelay;
    }

    @Override
    public boolean holdForSpectator(ServerPeer spectator, Outgoing message) {
        return spectatorDelay.hold(spectator, message);
    }

    public RoomMonitor monitor() {
        return monitor;
    }

    @Override
    public ReceiveQueue queue() {
        return queue;
    }

    @Override
    public String id() {
        return listing.id();
    }

    @Override
    public RoomInfo info() {
        return listing.info();
    }

    @Override
    public Duration grace() {
        return seating.grace();
    }

    @Override
    public MessageReceiver endpoint() {
        return engine.hooks();
    }

    @Override
    public void guard(Peer cause, Runnable code) {
        engine.guard(cause, code);
    }

    public boolean isClosed() {
        return isClosed;
    }

    /** Returns whether the game is over: the room is closed, or stays only until its delayed spectators have seen the end. */
    public boolean hasEnded() {
        return isClosed || isLingering;
    }

    public CompletableFuture<Void> disposed() {
        return disposed;
    }

    private void continueHere(Runnable continuation) {
        queue.postOr(runtime.completions(), continuation);
    }

    private boolean isFromMember(Inbound message) {
        return !isClosed && message.session().isIn(this);
    }

    /** The server's handlers may still want what the room will not see. */
    private void passOn(Inbound message) {
        message.markStray();
        serverHandlers.forward(message);
    }

    public void wake() {
        strand.wake();
    }

    @Override
    public void post(Task task) {
        queue.post(task);
    }

    @Override
    public void postBeforeTick(Task task) {
        if (queue.postQuietly(task) && engine.clock().rate() == 0) {
            wake();
        }
    }

    /** Runs a task as soon as the running hook returns, even in a frozen room; on the caller's thread if it is gone. */
    public void postUrgent(Runnable task) {
        urgent.add(task);
        if (disposed.isDone()) {
            runUrgent();
        } else {
            wake();
        }
    }

    /** Runs a function of the game's on the room's thread. */
    public <T extends @Nullable Object> CompletableFuture<T> call(Function<Room, T> function) {
        CompletableFuture<T> result = new CompletableFuture<>();
        queue.postUserTask(() -> Futures.completeWith(result, () -> {
            if (isClosed) {
                throw new JoinException(JoinFailure.ROOM_CLOSED, "The room has closed");
            }
            return function.apply(engine.hooks().room());
        }));
        return result;
    }

    @Override
    public long run(long nowNanos) {
        context.begin();
        MDC.put(LogContext.ROOM, listing.name());
        try {
            return playTurn(runtime.toServerTime(nowNanos));
        } catch (Throwable unguarded) {
            // The turn is half done. A room that was left so would have no deadline, and stand still with its players.
            close(LeaveReason.ROOM_CLOSED, "The room failed");
            monitor.handleFailure(unguarded);
            return Long.MAX_VALUE;
        } finally {
            context.end();
            monitor.handleTurn(
                    nowNanos, runtime.platform().nanoTime(), engine.clock().turnNanos());
            MDC.remove(LogContext.PEER);
            MDC.remove(LogContext.ROOM);
        }
    }

    private long playTurn(long timeNanos) {
        if (!isCreated) {
            create();
        }
        if (engine.clock().rate() == 0) {
            engine.clock().advanceTo(timeNanos); // Its last turn may be long ago, and an urgent task may set a timer.
        }
        runUrgent();
        whilePlaying(engine::checkpoint); // Before any task that onCreate has posted, as a replay has it.
        boolean hasMore;
        do {
            hasMore = isPlaying() && playUpToNextTick(timeNanos);
            whilePlaying(engine::checkpoint);
        } while (hasMore);
        long releaseNanos = isPlaying() ? spectatorDelay.release() : Long.MAX_VALUE;
        if (isPlaying() && endNanos.isPresent() && (timeNanos >= endNanos.getAsLong() || !listing.hasMembers())) {
            closeNow(LeaveReason.ROOM_CLOSED, "");
        } else if (isPlaying() && listing.closeIfIdle()) {
            engine.announceClose();
            dispose();
        }
        queue.setQuiet(engine.clock().dispatchesAtTick());
        long deadlineNanos =
                Math.min(releaseNanos, endNanos.isPresent() ? endNanos.getAsLong() : engine.nextDeadlineNanos());
        return isPlaying() ? runtime.toPlatformTime(deadlineNanos) : Long.MAX_VALUE;
    }

    /** Returns whether the turn has another tick to run. */
    private boolean playUpToNextTick(long timeNanos) {
        TickClock clock = engine.clock();
        boolean tickIsDue = clock.advanceTo(timeNanos);
        boolean hasMore = endNanos.isEmpty() && clock.hasTickAfterNext(timeNanos);
        if (tickIsDue || !clock.dispatchesAtTick()) {
            dispatchQueue(runtime.toPlatformTime(clock.timeNanos()), hasMore);
        }
        if (endNanos.isEmpty()) {
            whilePlaying(engine::fireTimers);
        }
        if (tickIsDue && clock.rate() > 0 && endNanos.isEmpty()) {
            whilePlaying(this::tick);
        }
        return hasMore;
    }

    private boolean isPlaying() {
        return !isClosed && !isFrozen;
    }

    private void whilePlaying(Runnable phase) {
        if (isPlaying()) {
            phase.run();
            runUrgent();
        }
    }

    private void create() {
        isCreated = true;
        engine.create(kind.maker(), plugins::inputListenerFor);
        if (!engine.hasFailed()) {
            syncExtensions();
        }
        if (!engine.hasFailed()) {
            LOG.debug("Room {} is open", listing.name());
            onCreated.accept(listing);
        }
    }

    @Override
    public @Nullable References referencesOf(long peerId) {
        return engine.referencesOf(peerId);
    }

    /** Makes the room's extensions match those that the server offers every room. */
    public void syncExtensions() {
        if (isClosed) {
            return;
        }
        List<Function<Room, @Nullable RoomExtension>> offered = plugins.roomExtenders();
        for (Object gone : List.copyOf(serverExtensions.keySet())) {
            if (!offered.contains(gone)) {
                Objects.requireNonNull(serverExtensions.remove(gone)).close();
            }
        }
        for (Function<Room, @Nullable RoomExtension> extender : offered) {
            if (serverExtensions.putIfAbsent(extender, () -> {}) == null) {
                engine.guard(null, () -> {
                    RoomExtension extension = extender.apply(engine.hooks().room());
                    if (extension != null) {
                        serverExtensions.put(extender, engine.extend(extension));
                    }
                });
            }
        }
    }

    private void runUrgent() {
        for (Runnable task = urgent.poll(); task != null; task = urgent.poll()) {
            task.run();
        }
    }

    /** Handles what is in the queue now, but may leave what came after that time to the turn's next tick. */
    private void dispatchQueue(long untilNanos, boolean leavesLater) {
        queue.takeBatch();

        var input = new WireInput(NO_BYTES);
        Session logged = null;
        while (isPlaying() && queue.peek() != null) {
            if (leavesLater && queue.peek() instanceof Inbound next && next.receivedAtNanos() - untilNanos > 0) {
                break;
            }
            QueueItem item = Objects.requireNonNull(queue.poll());
            if (item instanceof Inbound message) {

                logged = LogContext.switchTo(logged, message.session());
                dispatch(message, input);
            } else {
                logged = LogContext.switchTo(logged, null);
                ((Task) item).run();
            }
            runUrgent();
        }
        credits.flush();
        LogContext.switchTo(logged, null);
    }

    private void dispatch(Inbound message, WireInput input) {
        if (!message.session().isIn(this)) {
            passOn(message);
            return;
        }
        Peer sender = message.sender();
        APacket packet = message.decode(input);
        if (packet == null) {
            serverHandlers.drop(message);
        } else if (engine.handle(sender, packet, message.isRequest() ? message : null)) {
            if (!message.isRequest()) {
                credits.release(message);
            }
        } else if (!message.isRequest() && engine.pullQueue().isWanted() && !serverHandlers.handles(packet)) {
            engine.pullQueue().add(new Received(sender, packet), message);
        } else {
            serverHandlers.forward(message);
        }
    }

    private void tick() {
        if (!runtime.observers().isWatched()) {
            engine.tick();
            return;
        }
        long startNanos = runtime.platform().nanoTime();
        engine.tick();
        runtime.observers().onTick(engine.hooks().room(), runtime.platform().nanoTime() - startNanos);
    }

    public boolean isFrozen() {
        return isFrozen;
    }

    /** Stops the ticks, the timers and the queue, or starts them again. For the room's thread. */
    public void setFrozen(boolean frozen) {
        isFrozen = frozen;
        if (!frozen) {
            engine.clock().restartAt(runtime.timeNanos());
            wake();
        }
    }

    /** Puts everyone out and disposes of the room. Any thread may call. */
    public void close(LeaveReason reason, String detail) {
        postUrgent(() -> {
            if (isClosed) {
                return;
            }
            if (endNanos.isEmpty() && !isFrozen) {
                engine.announceClose();
            }
            boolean mayLinger = reason == LeaveReason.ROOM_CLOSED && !isFrozen && !engine.hasFailed();
            if (mayLinger && endNanos.isEmpty()) {
                lingerForSpectators(detail);
            }
            if (!mayLinger || endNanos.isEmpty()) {
                closeNow(reason, detail);
            }
        });
    }

    /** Ends the game and puts its players out, if delayed spectators have yet to see that. */
    private void lingerForSpectators(String detail) {
        if (spectatorDelay.emptyAtNanos().isPresent()) {
            isLingering = true; // First, for a move that was ordered before the close may find its players put out.
            listing.setPaused(true);
            seating.peers().stream()
                    .filter(peer -> !peer.isSpectator())
                    .forEach(peer -> seating.putOut(peer, LeaveReason.ROOM_CLOSED, detail));
            engine.clock().setRate(0);
            endNanos = spectatorDelay.emptyAtNanos();
        }
    }

    private void closeNow(LeaveReason reason, String detail) {
        queue.evict(message -> true, () -> isClosed = true);
        listing.close();
        seating.putEveryoneOut(reason, detail);
        dispose();
    }

    /** Ends a room whose members have all been dealt with. For the room's thread. */
    public void dispose() {
        isClosed = true;
        listing.close();
        engine.dispose();
        spectatorDelay.close();
        queue.close();
        strand.close();
        TurnContext.flushCurrent();
        LOG.debug("Room {} is disposed", listing.name());
        disposed.complete(null);
        runUrgent();
    }
}
