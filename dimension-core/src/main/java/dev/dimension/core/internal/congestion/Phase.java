package dev.dimension.core.internal.congestion;

/** What {@link CongestionControl} is doing, and the share of the measured bandwidth at which it paces meanwhile. */
enum Phase {
    STARTUP(2.77),
    DRAIN(0.4),
    PROBE_UP(1.25),
    PROBE_DOWN(0.75),
    CRUISE(1),
    PROBE_RTT(0.5),
    /** In place of {@code PROBE_UP} on a long path. */
    PROBE_TRAIN(8),
    /** With a closed window, after the link has shrunk. */
    DRAIN_QUEUE(0.9),
    MEASURE_PATH(0.9);

    final double gain;

    Phase(double gain) {
        this.gain = gain;
    }
}
