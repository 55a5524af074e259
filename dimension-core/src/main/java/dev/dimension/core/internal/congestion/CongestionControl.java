package dev.dimension.core.internal.congestion;

import static dev.dimension.core.internal.congestion.CongestionWindow.DATAGRAM_BYTES;

import dev.dimension.core.internal.congestion.DelayMonitor.Verdict;
import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.core.internal.recovery.LossMeter;
import dev.dimension.core.internal.recovery.RttEstimator;
import dev.dimension.core.internal.recovery.SentDatagram;
import org.jspecify.annotations.Nullable;

/**
 * Paces at the measured bandwidth and keeps about twice the path's volume in flight at most, in the manner of BBR's first
 * version. Loss alone does not slow it, since on a radio link loss is no sign of a queue.
 *
 * <p>A game mostly sends less than the path carries, and then measures only its own rate. Such a connection stays in, or
 * returns to, {@code STARTUP}, where neither the window nor the pace falls to that rate.
 *
 * <p>BBR's filters need ten rounds to see a slower link and ten seconds to see a longer path. Here a {@link DelayMonitor}
 * sees either within a few acks, in any phase.
 */
public final class CongestionControl {

    private static final int MAX_IDLE_BURST_BYTES = 64 << 10;
    /** How late a timer may be before the sender loses its share. */
    private static final long BUSY_BURST_NANOS = 5_000_000;

    private static final long PROBE_RTT_NANOS = 200_000_000;
    private static final long RESTART_AFTER_IDLE_NANOS = 1_000_000_000;
    static final double MAX_LOSS_MADE_UP = 0.35;
    private static final double OVERFLOW_LOSS = 0.5;

    private static final long MAX_REORDERING_NANOS = 150_000_000;
    private static final long LONG_PATH_NANOS = 200_000_000;
    private static final long TRAIN_EVERY_NANOS = 1_000_000_000;
    private static final double PROBE_SUCCESS = 1.15;
    /** Unreliable messages that wait lower the send rate by enough to be gone in this time. */
    private static final long BACKLOG_NANOS = 100_000_000;

    private final RttEstimator rtt;
    private final LossMeter loss;
    private final BandwidthEstimator bandwidth = new BandwidthEstimator();
    private final Pacer pacer = new Pacer(CongestionWindow.INITIAL_BYTES);
    private final PathDelay path;
    private final CongestionWindow window;
    private final DelayMonitor monitor;
    private final QueueDrain drain = new QueueDrain();
    private final PacketTrain train = new PacketTrain();
    private final UnreliableAllowance allowance = new UnreliableAllowance();
    private Phase phase = Phase.STARTUP;
    private long phaseStartedAt;

    private long sentBytes;
    private long ackedBytes;
    private long silentSince;
    private long newestAckedSentAt;
    /** The newest datagram of the ack in hand, if that gave a round trip. */
    private @Nullable SentDatagram sampled;

    private double bandwidthToBeat;
    private int flatRounds;
    private int cycles;
    private int successfulProbes;
    private long trainAt;
    private boolean idle = true;
    private long heldBackAt = -RESTART_AFTER_IDLE_NANOS;

    public CongestionControl(RttEstimator rtt, LossMeter loss) {
        this.rtt = rtt;
        this.loss = loss;
        path = new PathDelay(rtt);
        window = new CongestionWindow(rtt, path, bandwidth);
        monitor = new DelayMonitor(rtt, bandwidth);
    }

    public void beginFlush(long now, long inFlight) {
        endDrainIfDue(now, inFlight);
        double pace = pace();
        double busyBurst = Math.max(2.0 * DATAGRAM_BYTES, pace * BUSY_BURST_NANOS);
        pacer.refill(
                now,
                pace,
                idle && !isDraining()
                        ? Math.max(busyBurst, (double) Math.min(window.bytes(), MAX_IDLE_BURST_BYTES))
                        : busyBurst);
    }

    public boolean maySend(long inFlight) {
        return inFlight < window.bytes() && pacer.isOpen();
    }

    /** Whether unreliable messages may leave although the window is full. */
    public boolean maySendUnreliable(long now, long inFlight) {
        return inFlight >= window.bytes() && allowance.isOpen(now, now - silentSince, bandwidth.bytesPerNano());
    }

    /** {@code bytes} is 0 for a datagram that wants no ack. */
    public void onSent(long now, SentDatagram datagram, int bytes, long inFlightBefore) {
        sentBytes += bytes;
        datagram.sentBytes = sentBytes;
        if (bytes == 0) {
            return;
        }
        silentSince = inFlightBefore == 0 ? now : silentSince;
        if (inFlightBefore >= window.bytes()) {
            allowance.onSent(bytes);
        }
        if (isDraining()) {
            drain.onSent(now, bytes);
        }
        if (phase == Phase.PROBE_RTT || isDraining()) {
            bandwidth.onAppLimited(inFlightBefore);
        } else if (phase == Phase.PROBE_TRAIN && train.onSent(now, datagram)) {
            enter(now, Phase.PROBE_DOWN);
        }
        bandwidth.onSent(now, datagram, inFlightBefore);
        if (inFlightBefore < window.bytes()) {
            pacer.onSent(bytes);
        }
    }

    /** When a ping is due, if nothing else is sent until then. */
    public long pingAt() {
        return isDraining() ? drain.pingAt() : Long.MAX_VALUE;
    }

    /** The flush ended because nothing was left to send. */
    public void onIdle(long inFlight) {
        idle = true;
        bandwidth.onAppLimited(inFlight);
    }

    /** The flush ended with messages waiting. Returns when to try again, unless an ack comes first. */
    public long onHeldBack(long now, long inFlight, boolean hasUnreliable) {
        idle = false;
        heldBackAt = now;
        if (inFlight >= window.bytes()) {
            return hasUnreliable ? now + BACKLOG_NANOS / 2 : Long.MAX_VALUE;
        }
        return pacer.isOpen() ? Long.MAX_VALUE : pacer.opensAt(pace());
    }

    public boolean wasHeldBackSince(long time) {
        return heldBackAt >= time;
    }

    public void onAcked(long now, SentDatagram datagram) {
        silentSince = now;
        // What a shorter path has overtaken went through the old link, and would count towards the new one's rate.
        if (newestAckedSentAt - datagram.sentAt < MAX_REORDERING_NANOS) {
            bandwidth.onAcked(now, datagram);
            train.onAcked(datagram);
        }
        newestAckedSentAt = Math.max(newestAckedSentAt, datagram.sentAt);
        ackedBytes += datagram.bytes;
    }

    public void onRttSample(long now, SentDatagram datagram, long sample) {
        sampled = datagram;
        if (path.onSample(now, sample, !isDraining()) && phase != Phase.STARTUP && !idle) {
            enter(now, Phase.PROBE_RTT);
        }
    }

    /** After all the datagrams of one ack. */
    public void endAck(long now, long inFlight) {
        boolean newRound = bandwidth.endAck(now, path.minRtt(), loss.rate() > OVERFLOW_LOSS);
        if (sampled != null) {
            followLink(now, sampled, rtt.latest());
            sampled = null;
        }
        advance(now, inFlight, newRound && !bandwidth.wasAppLimited());
        if (phase == Phase.STARTUP) {
            window.growInStartup(ackedBytes, now - phaseStartedAt);
        } else if (!isDraining() && phase != Phase.PROBE_TRAIN) {
            window.grow(ackedBytes);
        }
        ackedBytes = 0;
    }

    private void followLink(long now, SentDatagram newest, long sample) {
        double rate = bandwidth.bytesPerNano();
        double shown = train.onSample(newest, sample, path.minRtt());
        bandwidth.raise(shown);
        if (shown > PROBE_SUCCESS * rate) {
            window.raiseToTarget();
            trainAt = now;
        }
        Verdict verdict = monitor.onSample(newest, path.minRtt(), Math.min(pathNanos(), PathDelay.MAX_QUEUE_NANOS));
        if (isDraining()) {
            followDrain(now, newest, sample, verdict != Verdict.NONE && verdict != Verdict.LONGER_PATH);
        } else if (verdict == Verdict.LONGER_PATH) {
            // The window is about to grow with the path, which may be narrower too. Probes soon mend a wrong guess.
            boolean isMuchLonger = monitor.lowestRtt() - path.minRtt() > DelayMonitor.MAX_SHARED_QUEUE_NANOS;
            if (isMuchLonger && !newest.appLimited && monitor.bytesPerNano() < rate) {
                bandwidth.reset(Math.max(monitor.bytesPerNano(), monitor.wasGrowing() ? 0 : rate / 3));
            }
            setPath(now, monitor.lowestRtt());
        } else if (verdict == Verdict.SLOWER_LINK) {
            bandwidth.reset(monitor.bytesPerNano());
            enter(now, Phase.DRAIN_QUEUE);
        } else if (verdict == Verdict.PLATEAU) {
            enter(now, Phase.DRAIN_QUEUE);
        }
    }

    private void followDrain(long now, SentDatagram newest, long sample, boolean queues) {
        if (queues && monitor.wasGrowing() && monitor.bytesPerNano() < bandwidth.bytesPerNano() / 2) {
            bandwidth.reset(monitor.bytesPerNano());
            enter(now, Phase.DRAIN_QUEUE);
        } else if (queues && (monitor.wasGrowing() || monitor.bytesPerNano() > bandwidth.bytesPerNano())) {
            bandwidth.reset((bandwidth.bytesPerNano() + monitor.bytesPerNano()) / 2);
        }
        if (phase == Phase.MEASURE_PATH && drain.onSample(newest.sentAt, sample)) {
            setPath(now, drain.pathNanos());
        }
    }

    private void setPath(long now, long nanos) {
        rtt.restart(now, nanos, monitor.cameInSteps(nanos - path.minRtt()));
        path.set(now, nanos);
        trainAt = now;
        monitor.reset();
        train.cancel();
        if (phase == Phase.STARTUP) {
            window.raiseToTarget();
        } else {
            window.set(window.target());
            enter(now, Phase.CRUISE);
        }
    }

    private void endDrainIfDue(long now, long inFlight) {
        if (phase == Phase.DRAIN_QUEUE && drain.isDrained(now, inFlight, bandwidth.bytesPerNano(), path.minRtt())) {
            enter(now, Phase.MEASURE_PATH);
            // The pace alone keeps the queue empty. The path takes no longer than it did with the queue.
            window.set(inFlight + (long) (bandwidth.bytesPerNano() * monitor.lowestRtt()) + 2 * DATAGRAM_BYTES);
        }
    }

    private boolean isDraining() {
        return phase == Phase.DRAIN_QUEUE || phase == Phase.MEASURE_PATH;
    }

    public void addTo(WorkingSet set) {
        set.add(this)
                .add(path)
                .add(window)
                .add(pacer)
                .add(drain)
                .add(allowance)
                .add(monitor)
                .add(train);
        bandwidth.addTo(set);
    }

    private void advance(long now, long inFlight, boolean fullRound) {
        long elapsed = now - phaseStartedAt;
        double volume = bandwidth.bytesPerNano() * pathNanos();
        switch (phase) {
            case STARTUP -> {
                if (fullRound && hasFilledPath()) {
                    enter(now, Phase.DRAIN);
                }
            }
            case DRAIN, PROBE_DOWN -> {
                if (inFlight <= volume
                        || elapsed > (phase == Phase.DRAIN ? 4 : 2) * Math.max(rtt.smoothed(), pathNanos())) {
                    enter(now, Phase.CRUISE);
                }
            }
            case CRUISE -> {
                if (now - heldBackAt > RESTART_AFTER_IDLE_NANOS && !rtt.seesQueue()) {
                    enter(now, Phase.STARTUP);
                } else if (pathNanos() > LONG_PATH_NANOS) {
                    if (now >= trainAt && !train.isUnderWay()) {
                        enter(now, Phase.PROBE_TRAIN);
                    }
                } else if (bandwidth.bytesPerNano() > PROBE_SUCCESS * bandwidthToBeat) {
                    // At a quarter more for each probe, a link that has grown fortyfold would take forty round trips.
                    enter(now, ++successfulProbes > 1 && path.isEmpty() ? Phase.STARTUP : Phase.PROBE_UP);
                } else if (elapsed > (4 + cycles % 4) * pathNanos()) {
                    cycles++;
                    successfulProbes = 0;
                    enter(now, Phase.PROBE_UP);
                }
            }
            case PROBE_TRAIN -> {
                if (elapsed > LONG_PATH_NANOS) {
                    enter(now, Phase.PROBE_DOWN);
                }
            }
            case DRAIN_QUEUE -> endDrainIfDue(now, inFlight);
            case MEASURE_PATH -> {}
            case PROBE_UP -> {
                if (elapsed > Math.max(rtt.smoothed(), pathNanos())) {
                    enter(now, Phase.PROBE_DOWN);
                }
            }
            case PROBE_RTT -> {
                boolean isLow = inFlight <= volume * 0.6 || pathNanos() > LONG_PATH_NANOS;
                if (elapsed
                        > (isLow ? PROBE_RTT_NANOS + Math.min(rtt.smoothed(), LONG_PATH_NANOS) : 5 * PROBE_RTT_NANOS)) {
                    enter(now, Phase.CRUISE);
                }
            }
        }
    }

    private boolean hasFilledPath() {
        if (bandwidth.bytesPerNano() >= 1.25 * bandwidthToBeat) {
            bandwidthToBeat = bandwidth.bytesPerNano();
            flatRounds = 0;
            return false;
        }
        return ++flatRounds >= (rtt.seesQueue() ? 1 : 3);
    }

    private void enter(long now, Phase next) {
        if (phase == Phase.PROBE_TRAIN) {
            train.end();
        }
        phase = next;
        phaseStartedAt = now;
        switch (next) {
            case STARTUP -> {
                bandwidthToBeat = 0;
                flatRounds = successfulProbes = 0;
                window.onStartup();
            }
            case PROBE_UP, DRAIN, MEASURE_PATH -> bandwidthToBeat = bandwidth.bytesPerNano();
            case PROBE_TRAIN -> {
                window.set(window.bytes() + train.begin(bandwidth.bytesPerNano()));
                trainAt = now + TRAIN_EVERY_NANOS;
            }
            case DRAIN_QUEUE -> {
                drain.begin(now);
                train.cancel();
                pacer.empty();
                window.set(0);
                successfulProbes = 0;
            }
            case PROBE_DOWN, CRUISE, PROBE_RTT -> {}
        }
    }

    /** The peer is on another network, of which nothing is known. */
    public void restart(long now) {
        bandwidth.reset(0);
        monitor.reset();
        train.cancel();
        path.forget();
        window.set(CongestionWindow.INITIAL_BYTES);
        enter(now, Phase.STARTUP);
    }

    public long bytesPerSecond() {
        return (long) (bandwidth.bytesPerNano() * 1e9);
    }

    /**
     * The bytes a second for a game to send. It is a quarter above the estimate, since a game that kept below that would
     * never show that the link has grown, and it falls as that excess begins to wait.
     */
    public long sendRate(long unsentBytes) {
        double link = bandwidth.bytesPerNano();
        double rate = switch (phase) {
            case STARTUP -> Math.max(2 * link, (double) window.bytes() / Math.max(rtt.smoothed(), PathDelay.MIN_NANOS));
            case PROBE_TRAIN -> 4 * link;
            case PROBE_UP -> 1.5 * link;
            case DRAIN_QUEUE -> 0;
            default -> 1.25 * link;
        };
        return (long)
                (1e9 * Math.max(rate - (double) unsentBytes / BACKLOG_NANOS, link * UnreliableAllowance.USUAL_SHARE));
    }

    private double pace() {
        double pace = phase.gain * bandwidth.bytesPerNano();
        double trip = (double) Math.max(rtt.smoothed(), PathDelay.MIN_NANOS / 4);
        if (phase == Phase.STARTUP) {
            // The first estimates lag the window, and a pace that followed them alone would cost a round trip.
            return Math.max(
                    pace,
                    2
                            * (rtt.seesQueue()
                                    ? Math.min(window.bytes(), CongestionWindow.INITIAL_BYTES)
                                    : window.bytes())
                            / trip);
        }
        // At 20% random loss a probe of 25% more delivers no more, and the estimate could only ever fall.
        if (phase == Phase.PROBE_UP && !rtt.seesQueue()) {
            pace /= 1 - Math.min(loss.rate(), MAX_LOSS_MADE_UP);
        }
        return Math.max(pace, DATAGRAM_BYTES / Math.min(trip, 1e9));
    }

    /** The round trip without queues. */
    public long pathNanos() {
        return path.nanos();
    }
}
