package dev.dimension.endpoint.internal.netty;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a socket's thread should let datagrams gather. A crowd's datagrams come one by one, and waking for each
 * costs more than handling it. So while they come from many senders, and fast, the thread reads once a millisecond, and
 * what rooms send meanwhile leaves in one batch too. While rooms send nothing, as between the ticks of a large one, it
 * reads every three milliseconds, and the first thing to send ends that wait. A quiet server, or one sender's transfer, never waits.
 */
final class ReadCoalescing {
    static final long PERIOD_NANOS = 1_000_000;
    static final long IDLE_PERIOD_NANOS = 3 * PERIOD_NANOS;

    private static final long WINDOW_NANOS = 100 * PERIOD_NANOS;
    private static final int CROWD_SENDERS_A_PERIOD = 4;
    /** A batch this large has spread the cost of waking already, and more may be waiting behind it. */
    private static final int LARGE_BATCH = 128;

    /** More datagrams than a game sends in a tick. */
    private static final int TRANSFER_RUN = 24;

    private @Nullable InetSocketAddress lastSender;
    private int senderChanges;
    private int batch;
    private int run;
    private boolean hasSeenTransfer;
    private long windowStartNanos;
    private long resumedNanos;
    private boolean isCrowded;

    ReadCoalescing(long nowNanos) {
        windowStartNanos = nowNanos;
        resumedNanos = nowNanos;
    }

    void handleDatagram(InetSocketAddress sender) {
        batch++;
        if (!sender.equals(lastSender)) {
            lastSender = sender;
            senderChanges++;
            run = 0;
        }
        hasSeenTransfer |= ++run >= TRANSFER_RUN;
    }

    /** Whether a batch has ever had a long run of datagrams from one sender. */
    boolean hasSeenTransfer() {
        return hasSeenTransfer;
    }

    /** Ends a batch of reads, and returns how long to pause: what is left of a period since the last pause, or 0. */
    long pollPauseNanos(long nowNanos, boolean roomsAreSending) {
        long windowNanos = nowNanos - windowStartNanos;
        if (windowNanos >= WINDOW_NANOS) {
            isCrowded = senderChanges >= CROWD_SENDERS_A_PERIOD * (windowNanos / PERIOD_NANOS);
            senderChanges = 0;
            windowStartNanos = nowNanos;
        }
        long periodNanos = roomsAreSending ? PERIOD_NANOS : IDLE_PERIOD_NANOS;
        long pauseNanos = isCrowded && batch < LARGE_BATCH ? Math.max(0, resumedNanos + periodNanos - nowNanos) : 0;
        batch = run = 0;
        return pauseNanos;
    }

    void handleResumed(long nowNanos) {
        resumedNanos = nowNanos;
    }
}
