package dev.dimension.core.internal.congestion;

import static dev.dimension.core.internal.congestion.PathDelay.MAX_QUEUE_NANOS;

import dev.dimension.core.internal.recovery.RttEstimator;

/** How many bytes may be in flight. Acks widen it towards about twice the path's volume. */
final class CongestionWindow {
    static final int DATAGRAM_BYTES = 1200;
    static final int INITIAL_BYTES = 16 * DATAGRAM_BYTES;
    static final long MAX_JITTER_ALLOWANCE_NANOS = 30_000_000;

    private final RttEstimator rtt;
    private final PathDelay path;
    private final BandwidthEstimator bandwidth;
    private long bytes = INITIAL_BYTES;
    private long bytesAtStartup = INITIAL_BYTES;

    CongestionWindow(RttEstimator rtt, PathDelay path, BandwidthEstimator bandwidth) {
        this.rtt = rtt;
        this.path = path;
        this.bandwidth = bandwidth;
    }

    long bytes() {
        return bytes;
    }

    void set(long newBytes) {
        bytes = newBytes;
    }

    void raiseToTarget() {
        bytes = Math.max(bytes, target());
    }

    void onStartup() {
        bytesAtStartup = bytes;
    }

    void grow(long ackedBytes) {
        bytes = Math.min(bytes + ackedBytes, target());
    }

    void growInStartup(long ackedBytes, long elapsedNanos) {
        // Tripling each round, not doubling, fills a long and fast path two round trips sooner.
        long grown = path.isWideOpen()
                ? Math.min(bytes + 2 * ackedBytes, target() * 3 / 2)
                : Math.min(bytes + ackedBytes, target());
        // A link that was narrow is forgotten by a datagram a second: at 64 kbit/s the first window is 2.4 s of queue.
        long least = Math.min(INITIAL_BYTES, bytesAtStartup + elapsedNanos / 1_000_000_000 * DATAGRAM_BYTES);
        bytes = Math.max(least, path.isQueueLong() ? grown : Math.max(bytes, grown));
    }

    /** A second volume, all of it in a queue, would add a whole round trip to the game's small messages. */
    long target() {
        long spare = path.isQueueLong() ? Math.min(path.nanos(), MAX_QUEUE_NANOS) : path.nanos();
        long jitter = Math.min(4 * rtt.deviation(), MAX_JITTER_ALLOWANCE_NANOS);
        // Room for the datagrams that wait for one ack, which on a narrow link are fewer.
        double unacked =
                Math.max(2 * DATAGRAM_BYTES, Math.min(4 * DATAGRAM_BYTES, bandwidth.bytesPerNano() * MAX_QUEUE_NANOS));
        return (long) (bandwidth.bytesPerNano() * (path.nanos() + spare + jitter) + unacked);
    }
}
