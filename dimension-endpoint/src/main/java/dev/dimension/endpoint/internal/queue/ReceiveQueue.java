package dev.dimension.endpoint.internal.queue;

import dev.dimension.endpoint.internal.dispatch.QueueItem;
import dev.dimension.endpoint.internal.dispatch.Task;
import dev.dimension.endpoint.internal.session.Inbound;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint's messages and tasks. Any thread adds; one takes, a whole batch under one lock.
 *
 * <p>Reliable messages are bounded by their senders' flow credit. Unreliable ones take no credit, so each sender's
 * oldest are dropped here.
 */
public final class ReceiveQueue {
    /** The unreliable bytes of one sender that survive a trimming. */
    static final int KEPT_UNRELIABLE_BYTES = 256 << 10;

    static final int MAX_USER_TASKS = 65_536;

    private static final int MAX_FIRST_CAPACITY = 8192;

    private final PullQueue unhandled = new PullQueue();
    private final AtomicInteger userTasks = new AtomicInteger();
    private Runnable wake = () -> {};
    private Predicate<Inbound> belongs = message -> true;
    private Consumer<Inbound> elsewhere = Inbound::discard;
    private volatile @Nullable Predicate<Inbound> canWait;
    private ArrayDeque<QueueItem> incoming = new ArrayDeque<>();
    private ArrayDeque<QueueItem> batch = new ArrayDeque<>();
    private long unreliableBytes;
    private long trimAboveBytes = 2L * KEPT_UNRELIABLE_BYTES;
    private boolean isAwake;
    private boolean isQuiet;
    private boolean isClosed;

    /** Sets what to call when there is something new to take. Call it before another thread knows the queue. */
    public void wakeWith(Runnable wakeTaker) {
        wake = wakeTaker;
    }

    /** Hands the messages that do not belong, and those that wait as the queue closes, elsewhere. Call it as early. */
    public void divertUnless(Predicate<Inbound> belongsHere, Consumer<Inbound> otherwise) {
        belongs = belongsHere;
        elsewhere = otherwise;
    }

    /** Returns the packets that were taken from this queue, had no handler, and wait for the game to pop them. */
    public PullQueue unhandled() {
        return unhandled;
    }

    /** Says whether messages wait for the taker's next turn, or wake it. For the taker. */
    public void setQuiet(boolean quiet) {
        if (quiet != isQuiet) {
            synchronized (this) {
                isQuiet = quiet;
            }
            if (!quiet) {
                wake.run(); // For those that came quietly.
            }
        }
    }

    /** Lets such a message wait for the taker's next turn, even if the queue is not quiet. The adding thread tests it. */
    public void keepQuietFor(Predicate<Inbound> messages) {
        canWait = messages;
    }

    /** Queues a message, with any that it leads. They are taken one by one. */
    public void add(Inbound message, Executor wakeLater) {
        boolean refused;
        boolean wakes = false;
        synchronized (this) {
            refused = isClosed || !belongs.test(message);
            if (!refused) {
                incoming.add(message);
                unreliableBytes += message.isDroppable() ? message.footprint() : 0;
                if (unreliableBytes > trimAboveBytes) {
                    trim();
                }
                Predicate<Inbound> waits = canWait;
                wakes = !isAwake && !isQuiet && (waits == null || !waits.test(message));
                isAwake |= wakes;
            }
        }
        if (refused) {
            message.splitInto(elsewhere);
        } else if (wakes) {
            wakeLater.execute(wake);
        }
    }

    /** Queues one of the engine's tasks. They are never lost: once the queue is closed they run on the caller. */
    public void post(Task task) {
        if (postQuietly(task)) {
            wake.run();
        } else {
            task.run();
        }
    }

    /** Queues the game's continuation. Once the queue is closed it goes to the fallback: the caller may be an I/O thread. */
    public void postOr(Executor fallback, Runnable continuation) {
        if (postQuietly(continuation::run)) {
            wake.run();
        } else {
            fallback.execute(continuation);
        }
    }

    /** Queues a task for whenever the owner next looks, and returns false if the queue is closed. */
    public synchronized boolean postQuietly(Task task) {
        return !isClosed && incoming.add(task);
    }

    /** Queues one of the game's tasks, which are limited in number. */
    public void postUserTask(Runnable task) {
        if (userTasks.incrementAndGet() > MAX_USER_TASKS) {
            userTasks.decrementAndGet();
            throw new RejectedExecutionException(MAX_USER_TASKS + " tasks are waiting already");
        }
        post(() -> {
            userTasks.decrementAndGet();
            task.run();
        });
    }

    /** Makes what has come in available to {@link #poll}, behind anything left of the last batch. */
    public synchronized void takeBatch() {
        if (batch.isEmpty() && !incoming.isEmpty()) {
            batch = incoming;
            // A new one: each store into an array that has grown old costs the collector's barrier a fence.
            incoming = new ArrayDeque<>(Math.min(batch.size(), MAX_FIRST_CAPACITY));
        } else if (!incoming.isEmpty()) {
            batch.addAll(incoming);
            incoming.clear();
        }
        unreliableBytes = 0;
        trimAboveBytes = 2L * KEPT_UNRELIABLE_BYTES;
        isAwake = false;
    }

    public @Nullable QueueItem poll() {
        QueueItem item = batch.poll();
        Inbound follower = item instanceof Inbound message ? message.pollFollower() : null;
        if (follower != null) {
            batch.addFirst(follower);
        }
        return item;
    }

    /** Returns what {@link #poll} would. */
    public @Nullable QueueItem peek() {
        return batch.peek();
    }

    /** Returns everything that waits. Only the taking thread may call. */
    public synchronized List<QueueItem> peekAll() {
        List<QueueItem> all = new ArrayList<>();
        for (ArrayDeque<QueueItem> items : List.of(batch, incoming)) {
            for (int left = items.size(); left > 0; left--) {
                QueueItem item = items.remove();
                if (item instanceof Inbound message) {
                    message.splitInto(items::add);
                } else {
                    items.add(item);
                }
            }
            all.addAll(items);
        }
        return all;
    }

    /**
     * Makes a change after which some messages no longer belong, having first handed those that wait elsewhere. It is one
     * step, so that no later message gets there before them. Only the taking thread may call.
     */
    public synchronized void evict(Predicate<Inbound> affected, Runnable change) {
        for (ArrayDeque<QueueItem> items : List.of(batch, incoming)) {
            for (int left = items.size(); left > 0; left--) {
                QueueItem item = items.remove();
                if (item instanceof Inbound message && affected.test(message)) {
                    message.splitInto(elsewhere);
                } else {
                    items.add(item);
                }
            }
        }
        change.run();
    }

    /** Runs the tasks that are left, and hands the messages elsewhere. Only the taking thread may call. */
    public void close() {
        synchronized (this) {
            isClosed = true;
            takeBatch();
        }
        for (QueueItem item = poll(); item != null; item = poll()) {
            if (item instanceof Inbound message) {
                elsewhere.accept(message);
            } else {
                ((Task) item).run();
            }
        }
    }

    // Counting for each sender on every add would cost a lookup a message. The threshold doubles instead, so a
    // trimming's pass over the queue is paid for by the messages that came since the last.
    private void trim() {
        IdentityHashMap<Object, int[]> keptBySender = new IdentityHashMap<>();
        ArrayDeque<QueueItem> kept = new ArrayDeque<>();
        unreliableBytes = 0;
        for (QueueItem item = incoming.pollLast(); item != null; item = incoming.pollLast()) {
            if (item instanceof Inbound message && message.isDroppable()) {
                int[] bytes = keptBySender.computeIfAbsent(message.session(), sender -> new int[1]);
                if (bytes[0] >= KEPT_UNRELIABLE_BYTES) {
                    message.session().countUnpolledDrop();
                    continue;
                }
                bytes[0] += message.footprint();
                unreliableBytes += message.footprint();
            }
            kept.addFirst(item);
        }
        incoming = kept;
        trimAboveBytes = 2 * Math.max(unreliableBytes, KEPT_UNRELIABLE_BYTES);
    }
}
