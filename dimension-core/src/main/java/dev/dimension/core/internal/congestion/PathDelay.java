package dev.dimension.core.internal.congestion;

import dev.dimension.core.internal.recovery.RttEstimator;

/** The round trip of the path without its queues, and what the present round trip shows of those. */
final class PathDelay {
    /** Below this, threads and timers delay acks more than the path does. */
    static final long MIN_NANOS = 4_000_000;

    static final long MAX_QUEUE_NANOS = 50_000_000;
    private static final long EMPTY_QUEUE_NANOS = 2_000_000;
    private static final long LIFE_NANOS = 10_000_000_000L;
    /** A queue below one part in this many of the round trip counts as none. */
    private static final int OPEN_PATH_QUEUE_SHARE = 10;

    private final RttEstimator rtt;
    private long minRtt = Long.MAX_VALUE;
    private long measuredAt;

    PathDelay(RttEstimator rtt) {
        this.rtt = rtt;
    }

    /** Takes a sample, and returns true if it replaces a lower one that has expired. */
    boolean onSample(long now, long sample, boolean mayExpire) {
        boolean isHigher = sample > minRtt;
        if (isHigher && !(mayExpire && now - measuredAt > LIFE_NANOS)) {
            return false;
        }
        set(now, sample);
        return isHigher;
    }

    void set(long now, long nanos) {
        minRtt = nanos;
        measuredAt = now;
    }

    void forget() {
        minRtt = Long.MAX_VALUE;
    }

    long minRtt() {
        return minRtt == Long.MAX_VALUE ? rtt.smoothed() : minRtt;
    }

    long nanos() {
        return Math.max(minRtt(), MIN_NANOS);
    }

    /** Whether the latest round trip met no queue. */
    boolean isWideOpen() {
        return rtt.latest() - minRtt() < minRtt() / OPEN_PATH_QUEUE_SHARE;
    }

    /** Whether the recent round trips met none, as far as jitter lets one tell. */
    boolean isEmpty() {
        return rtt.smoothed() - minRtt() < Math.max(EMPTY_QUEUE_NANOS + rtt.jitter(), minRtt() / OPEN_PATH_QUEUE_SHARE);
    }

    boolean isQueueLong() {
        return rtt.latest() - minRtt() > MAX_QUEUE_NANOS;
    }
}
