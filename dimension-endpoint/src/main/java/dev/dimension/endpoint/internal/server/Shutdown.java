package dev.dimension.endpoint.internal.server;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.core.internal.backport.Backports;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Server;
import dev.dimension.endpoint.Subscription;
import dev.dimension.endpoint.internal.dispatch.Futures;
import dev.dimension.endpoint.internal.dispatch.Listeners;
import dev.dimension.endpoint.internal.dispatch.PendingWork;
import dev.dimension.endpoint.internal.matchmaking.RoomDirectory;
import dev.dimension.endpoint.internal.peer.PeerRegistry;
import dev.dimension.endpoint.internal.room.RoomDriver;
import dev.dimension.endpoint.internal.runtime.ServerRuntime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Drains and closes a server, in steps that each have a deadline. Any thread may call. */
public final class Shutdown {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);
    private static final Duration STUCK_CODE_WAIT = Duration.ofSeconds(2);
    private static final Duration STUCK_JOB_WAIT = Duration.ofSeconds(10);
    private static final Duration SLOW_CODE_WAIT = Duration.ofMinutes(1);
    private static final long DRAIN_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final Disconnect CLOSING = new Disconnect(DisconnectReason.SERVER_CLOSING, "");

    private final ServerRuntime runtime;
    private final ServerSockets sockets;
    private final Lobby lobby;
    private final RoomDirectory directory;
    private final PeerRegistry peers;
    private final Listeners<Runnable> closeListeners = new Listeners<>();
    private final Listeners<BooleanSupplier> drainDelays = new Listeners<>();
    private final AtomicBoolean isDraining = new AtomicBoolean();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final PendingWork unfinished = new PendingWork();
    private volatile @Nullable Thread tellingThread;
    private boolean isClosing;

    Shutdown(ServerRuntime runtime, ServerSockets sockets, Lobby lobby, RoomDirectory directory, PeerRegistry peers) {
        this.runtime = runtime;
        this.sockets = sockets;
        this.lobby = lobby;
        this.directory = directory;
        this.peers = peers;
    }

    public Subscription onClose(Runnable task) {
        synchronized (this) {
            if (!isClosing) {
                return closeListeners.add(task);
            }
        }
        task.run();
        return () -> {};
    }

    public Subscription delayDrainWhile(BooleanSupplier isBusy) {
        return drainDelays.add(isBusy);
    }

    /** Makes the close wait, briefly, for work that outlasts its room. */
    public void waitFor(CompletableFuture<Void> work) {
        unfinished.add(work);
    }

    public CompletableFuture<Void> drain(Duration deadline) {
        if (!sockets.isBound()) {
            beginClosing();
            return closed.thenApply(done -> null);
        }
        synchronized (this) {
            if (isClosing) {
                return Futures.on(runtime.completions(), closed);
            }
        }
        if (isDraining.compareAndSet(false, true)) {
            List<RoomDriver> rooms = directory.startDraining();
            LOG.info(
                    "Draining {} rooms, for at most {} s",
                    rooms.size(),
                    Backports.saturatedNanos(deadline) / 1_000_000_000);
            for (RoomDriver room : rooms) {
                room.post(() -> {
                    if (!room.hasEnded()) {
                        room.engine().drain();
                    }
                });
            }
        }
        long deadlineNanos = runtime.timeNanos() + deadline.toNanos();
        runtime.matchmaker().schedule(DRAIN_CHECK_NANOS, DRAIN_CHECK_NANOS, () -> {
            boolean isEmpty = !directory.hasPlayers();
            if (runtime.timeNanos() >= deadlineNanos || (isEmpty && drainDelays.isEmpty())) {
                runtime.completions().execute(this::beginClosing);
            } else if (isEmpty) {
                lobby.strand().post(this::closeUnlessBusy);
            }
        });
        return Futures.on(runtime.completions(), closed);
    }

    private void closeUnlessBusy() {
        AtomicBoolean isBusy = new AtomicBoolean();
        drainDelays.forEach(delay -> lobby.strand().guard(() -> isBusy.compareAndSet(false, delay.getAsBoolean())));
        if (!isBusy.get()) {
            runtime.completions().execute(this::beginClosing);
        }
    }

    /** Closes the server, and waits for that where waiting cannot hold it up. */
    public void closeAndWait() {
        beginClosing();
        Thread telling = tellingThread;
        if (telling == null || (telling != Thread.currentThread() && !isExiting(telling))) {
            Duration steps = runtime.settings().protocol().closeDeadline().plus(SLOW_CODE_WAIT.multipliedBy(3));
            runtime.platform().awaitQuietly(closed, steps.plusSeconds(5));
        }
    }

    /** A close task that calls {@code System.exit} waits for the shutdown hooks, so a hook must not wait for it. */
    private static boolean isExiting(Thread thread) {
        return Stream.of(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"));
    }

    private void beginClosing() {
        synchronized (this) {
            if (isClosing) {
                return;
            }
            isClosing = true;
        }
        List<RoomDriver> rooms = directory.startDraining();
        tellingThread = Thread.currentThread();
        closeListeners.forEach(lobby.strand()::guard);
        tellingThread = null;
        if (!sockets.isBound()) {
            Futures.always(closeStrands(), () -> closed.complete(null));
            return;
        }
        rooms.forEach(room -> room.close(LeaveReason.SERVER_CLOSING, ""));

        CompletableFuture<Void> done = whileItMoves(
                        "the rooms' last hooks", STUCK_CODE_WAIT, directory.allDisposed(), () -> hooksLeft(rooms))
                .thenCompose(step ->
                        within(runtime.settings().protocol().closeDeadline().plusMillis(500), closeLinks()))
                .thenCompose(step -> whileItMoves(
                        "the rooms' offloaded jobs",
                        STUCK_JOB_WAIT,
                        runtime.offloads().all(),
                        runtime.offloads()::size))
                .thenCompose(step -> whileItMoves(
                        "the server's handlers", STUCK_CODE_WAIT, closeStrands(), lobby.strand()::itemsHandled))
                .thenCompose(step -> sockets.closePorts());
        Futures.always(done, () -> {
            runtime.threads().close();
            LOG.info("Closed");
            closed.complete(null);
        });
    }

    private CompletableFuture<Void> closeLinks() {
        peers.all().forEach(peer -> peer.session().close(CLOSING, LeaveReason.SERVER_CLOSING));
        return Futures.all(sockets.shards().stream()
                .map(shard -> shard.closeLinks(CLOSING))
                .collect(toList()));
    }

    private CompletableFuture<Void> closeStrands() {
        return CompletableFuture.allOf(
                lobby.strand().close(), runtime.matchmaker().close(), unfinished.all());
    }

    private static long hooksLeft(List<RoomDriver> rooms) {
        return rooms.stream()
                .filter(room -> !room.disposed().isDone())
                .map(room -> room.listing().info())
                .mapToLong(info -> 1L + info.peers() + info.spectators())
                .sum();
    }

    /** Waits for the game's code, which may be saving each player, for as long as the figure keeps changing. */
    private CompletableFuture<Void> whileItMoves(
            String what, Duration patience, CompletableFuture<Void> step, LongSupplier progress) {
        watch(what, patience, step, progress, SLOW_CODE_WAIT.toNanos() / patience.toNanos());
        return step;
    }

    private void watch(
            String what, Duration patience, CompletableFuture<Void> step, LongSupplier progress, long looksLeft) {
        long before = progress.getAsLong();
        Subscription timer = sockets.anyPump().schedule(patience.toNanos(), () -> {
            if (looksLeft > 1 && progress.getAsLong() != before) {
                watch(what, patience, step, progress, looksLeft - 1);
            } else if (!step.isDone()) {
                LOG.warn("Closing without waiting longer for {}: some may not finish", what);
                step.complete(null);
            }
        });
        Futures.always(step, timer::close);
    }

    private CompletableFuture<Void> within(Duration limit, CompletableFuture<Void> step) {
        Subscription timer = sockets.anyPump().schedule(limit.toNanos(), () -> step.complete(null));
        return step.whenComplete((done, error) -> timer.close());
    }
}
