package dev.dimension.ecs.internal.client;

import dev.dimension.ecs.internal.schema.RemoteType;
import dev.dimension.ecs.internal.schema.Row;
import dev.dimension.ecs.internal.wire.Wire;
import java.util.List;

/**
 * Draws an entity further in the past while it moves and is updated at a steady, lower rate. The picture's own delay
 * covers two sends, so at longer gaps the entity would wait for each update and then jump.
 */
final class SparseUpdates {
    /** The share by which an entity runs slow or fast while its lag changes. */
    private static final double SLEW = 0.25;

    /** A room allows no more, and a faulty one must not make this loop. */
    private static final int MAX_ANCESTORS = 32;

    private final ReplicaWorld replicaWorld;
    private final Row newer;
    private final Row older;

    SparseUpdates(ReplicaWorld replicaWorld) {
        this.replicaWorld = replicaWorld;
        newer = new Row(replicaWorld.catalog.maxSlots());
        older = new Row(replicaWorld.catalog.maxSlots());
    }

    /** Once a frame, before anything is shown. Returns whether the replica lags. */
    boolean advance(Replica replica, double time, double frameTicks, double tickRate, int sendInterval) {
        List<Snapshot> snapshots = replica.snapshots;
        int last = snapshots.size() - 1;
        if (replica.history != null) {
            replica.wantedLagTicks = 0;
            replica.lagTicks = 0;
        } else if (last >= 2 && snapshots.get(last).tick != replica.lagJudgedTick) {
            replica.lagJudgedTick = snapshots.get(last).tick;
            long gap = gapBefore(snapshots, last);
            boolean moves = (replica.lagTicks > 0 || gap > 2L * sendInterval)
                    && hasMoved(snapshots.get(last - 1), snapshots.get(last));
            boolean wasAtRest = time - replica.lagTicks >= (double) snapshots.get(last - 1).tick;
            if (wasAtRest && (!moves || gap <= sendInterval)) {
                // A lag from when it last moved would hold this change back, and dropping it at rest shows no jump.
                replica.wantedLagTicks = 0;
                replica.lagTicks = 0;
            } else if (gap <= 2L * sendInterval) {
                replica.wantedLagTicks = gap <= sendInterval ? 0 : Math.min(replica.wantedLagTicks, sendInterval);
            } else if (gap == gapBefore(snapshots, last - 1)) {
                replica.wantedLagTicks = moves ? Wire.lagOfSparseUpdates(gap, sendInterval, tickRate) : 0;
            }
        }
        double limit = SLEW * frameTicks;
        replica.lagTicks += Math.max(-limit, Math.min(limit, replica.wantedLagTicks - replica.lagTicks));
        return replica.lagTicks > 0;
    }

    double lagOf(Replica replica) {
        return rootOf(replica).lagTicks;
    }

    /** The ticks between its updates while it moves. */
    double gapOf(Replica replica, int sendInterval) {
        return rootOf(replica).wantedLagTicks + sendInterval;
    }

    /** Whether a despawned replica is still on its way to where that happened. One at rest need not wait out its lag. */
    boolean isUnderWay(Replica replica, double time, int sendInterval) {
        Replica root = rootOf(replica);
        double ownTime = time - root.lagTicks;
        return ownTime < (double) replica.despawnTick
                && root.isConfirmed()
                && ownTime < (double) root.newest().tick + gapOf(root, sendInterval);
    }

    /** A family is drawn at one tick, which is its root's. */
    private Replica rootOf(Replica replica) {
        Replica root = replica;
        for (int depth = 0; depth < MAX_ANCESTORS && root.isConfirmed(); depth++) {
            int parentId = root.newest().componentSet.parentId;
            Replica parent = parentId == 0 ? null : replicaWorld.replica(parentId);
            if (parent == null) {
                break;
            }
            root = parent;
        }
        return root;
    }

    private static long gapBefore(List<Snapshot> snapshots, int index) {
        Snapshot snapshot = snapshots.get(index);
        return snapshot.tick - Math.max(snapshots.get(index - 1).tick, snapshot.restUntil);
    }

    private boolean hasMoved(Snapshot before, Snapshot after) {
        ComponentSet componentSet = after.componentSet;
        for (int i = 0; before.componentSet == componentSet && i < componentSet.parts.length; i++) {
            RemoteType part = componentSet.parts[i];
            if (part.local() != null && !part.local().smoothing().isEmpty()) {
                part.adapt(before.values, componentSet.offsets[i], older);
                part.adapt(after.values, componentSet.offsets[i], newer);
                for (int slot = 0; slot < part.smoothed().length; slot++) {
                    if (part.smoothed()[slot] && older.numbers[slot] != newer.numbers[slot]) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
