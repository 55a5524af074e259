package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.dimension.endpoint.TrackingListener;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one update that is under way, and what its arrival or loss means for their baselines. Its token is its
 * tick. Only the transport holds it, and it is never reused: new memory is in the processor's cache, and a spare is not.
 */
final class SentUpdate implements TrackingListener {
    private static final int MAX_FIRST_CAPACITY = 32;

    private final ReplicationClient client;
    private final int baselineEpoch;
    /** In groups: a run, a mask, and the baseline that they were sent against. */
    private @Nullable HandleRun[] runs;

    private long[] masksAndBases;
    private int count;

    SentUpdate(ReplicationClient client) {
        this.client = client;
        baselineEpoch = client.baselineEpoch;
        runs = new HandleRun[Math.min(client.view.dirtyRuns.size(), MAX_FIRST_CAPACITY)];
        masksAndBases = new long[2 * runs.length];
    }

    /** Notes entities of the message, and which of them have whole values. */
    void note(HandleRun run, long mask, long whole) {
        add(run, whole, ComponentHistory.NEVER);
        for (int group = 0, all = run.groupCount(); group < all; group++) {
            add(run, run.maskOf(group) & mask & ~whole, run.baseOf(group));
        }
    }

    private void add(HandleRun run, long mask, long base) {
        if (mask == 0) {
            return;
        }
        if (count == runs.length) {
            runs = Arrays.copyOf(runs, 2 * count);
            masksAndBases = Arrays.copyOf(masksAndBases, 4 * count);
        }
        runs[count] = run;
        masksAndBases[2 * count] = mask;
        masksAndBases[2 * count++ + 1] = base;
    }

    @Override
    public void onArrived(long tick) {
        for (int i = 0; i < count && baselineEpoch == client.baselineEpoch; i++) {
            requireNonNull(runs[i]).onArrived(masksAndBases[2 * i], tick, masksAndBases[2 * i + 1]);
        }
    }

    @Override
    public void onLost(long tick) {
        for (int i = 0; i < count && baselineEpoch == client.baselineEpoch; i++) {
            requireNonNull(runs[i]).onLost(masksAndBases[2 * i], tick);
        }
    }
}
