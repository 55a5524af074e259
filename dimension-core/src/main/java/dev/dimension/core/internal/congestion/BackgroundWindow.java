package dev.dimension.core.internal.congestion;

import static dev.dimension.core.internal.congestion.CongestionControl.MAX_LOSS_MADE_UP;
import static dev.dimension.core.internal.congestion.CongestionWindow.MAX_JITTER_ALLOWANCE_NANOS;
import static dev.dimension.core.internal.congestion.PathDelay.MAX_QUEUE_NANOS;

import dev.dimension.core.internal.recovery.LossMeter;
import dev.dimension.core.internal.recovery.RttEstimator;

/**
 * How much may be in flight before background messages wait. The congestion window starts large, for the game's sake, and
 * on a narrow link that is seconds of queue. This starts small, and follows only what the link has shown.
 */
public final class BackgroundWindow {
    private static final int MIN_BYTES = 2000;
    private static final int MAX_UNACKED_BYTES = 4800;
    private static final long ACK_WAIT_NANOS = 25_000_000;
    private static final double RADIO_LOSS = 0.02;

    private BackgroundWindow() {}

    public static long bytes(CongestionControl congestion, RttEstimator rtt, LossMeter loss) {
        double bytesPerNano = congestion.bytesPerSecond() / 1e9;
        long path = congestion.pathNanos();
        // On a narrow link the datagrams' sizes look like jitter, so only a link that loses some is allowed for it.
        long queue = rtt.latest() - path - (loss.rate() > RADIO_LOSS ? rtt.jitter() : 0);
        // It triples each round while the path is empty, and leaves only a short queue once there is one.
        long spare = queue < path / 10 ? 2 * path : queue < MAX_QUEUE_NANOS ? path : Math.min(path, MAX_QUEUE_NANOS);
        long nanos = path + spare + Math.min(4 * rtt.deviation(), MAX_JITTER_ALLOWANCE_NANOS);
        double unacked = Math.min(MAX_UNACKED_BYTES, bytesPerNano * ACK_WAIT_NANOS);
        // What is lost at random counts as in flight, but stands in no queue.
        double arriving = queue < MAX_QUEUE_NANOS ? 1 - Math.min(loss.rate(), MAX_LOSS_MADE_UP) : 1;
        return (long) (Math.max(MIN_BYTES, bytesPerNano * nanos + unacked) / arriving);
    }
}
