package dev.dimension.ecs.internal.client;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.schema.RemoteType;
import dev.dimension.ecs.internal.schema.Row;
import dev.dimension.ecs.internal.world.EntityHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the replicas that are not predicted as they were at one time in the recent past. */
final class Interpolator {
    private final ReplicaWorld replicaWorld;
    private final Row from;
    private final Row to;
    private final SparseUpdates sparse;
    private boolean anyLags;
    private double time;
    private @Nullable RoomSchema schema;
    private int sendInterval;

    Interpolator(ReplicaWorld replicaWorld) {
        this.replicaWorld = replicaWorld;
        sparse = new SparseUpdates(replicaWorld);
        from = new Row(replicaWorld.catalog.maxSlots());
        to = new Row(replicaWorld.catalog.maxSlots());
    }

    /** Begins a frame, which is that many seconds after the last. */
    void show(double newTime, double frameSeconds, RoomSchema newSchema, int newSendInterval, double tickRate) {
        time = newTime;
        schema = newSchema;
        sendInterval = newSendInterval;
        List<Replica> replicas = replicaWorld.replicas();
        anyLags = false;
        for (int i = 0; i < replicas.size(); i++) {
            anyLags |= sparse.advance(replicas.get(i), time, frameSeconds * tickRate, tickRate, sendInterval);
        }
        for (int i = 0; i < replicas.size(); i++) {
            Replica replica = replicas.get(i);
            if (replica.glide != null && replica.glide.isActive()) {
                replica.glide.fade(frameSeconds);
            }
            if (replica.history == null) {
                show(replica);
            }
        }
    }

    /** Shows one replica in this frame. Of a predicted one, that is the interpolated fields that no system predicts. */
    void show(Replica replica) {
        if (replica.isRemoved) {
            return;
        }
        if (replica.history != null) {
            if (replica.entity != null && replica.isConfirmed() && replica.newest().componentSet.hasSmoothUnpredicted) {
                move(replica, Math.max(0, replica.indexAt(Math.max(time, (double) replica.motionTick))), time);
            }
        } else if ((replica.despawnTick > time || sparse.isUnderWay(replica, time, sendInterval))
                && replica.isConfirmed()
                && !replicaWorld.isOvertaken(replica)) {
            showState(replica);
        } else {
            replicaWorld.remove(replica);
        }
    }

    private void showState(Replica replica) {
        double ownTime = anyLags ? time - sparse.lagOf(replica) : time;
        // A clock that was set back must not take the entity back with it.
        int index = replica.indexAt(Math.max(ownTime, (double) replica.motionTick));
        if (index < 0 && replica.entity == null) {
            return;
        }
        index = Math.max(index, 0);
        Snapshot snapshot = replica.snapshots.get(index);
        if (replica.isGliding() && replica.lastTeleportTick(snapshot.tick) != Replica.NO_TICK) {
            replica.snap();
        }
        replica.motionTick = Math.max(replica.motionTick, snapshot.tick);
        if (snapshot.tick < replica.stateTick) {
            snapshot = replica.snapshots.get(replica.indexAt((double) replica.stateTick));
        }
        if (snapshot != replica.shown) {
            replicaWorld.show(replica, snapshot, requireNonNull(schema), true);
        }
        if (snapshot.componentSet.isSmooth) {
            move(replica, index, ownTime);
        }
    }

    private void move(Replica replica, int index, double ownTime) {
        Snapshot snapshot = replica.snapshots.get(index);
        if (index + 1 < replica.snapshots.size()) {
            Snapshot next = replica.snapshots.get(index + 1);
            long start = Math.max(snapshot.tick, next.restUntil);
            blend(replica, snapshot, next, next.isTeleport ? 0 : Math.max(0, share(ownTime, start, next.tick)));
        } else if (index > 0
                && replica.despawnTick != Long.MAX_VALUE
                && (double) (replica.despawnTick - snapshot.tick) <= sparse.gapOf(replica, sendInterval)
                && !snapshot.isTeleport) {
            // No snapshot lies at the despawn. Standing still until then would make every bullet stop before it hits.
            Snapshot previous = replica.snapshots.get(index - 1);
            long start = Math.max(previous.tick, snapshot.restUntil);
            blend(replica, snapshot, previous, Math.min(0, 1 - share(ownTime, start, snapshot.tick)));
        } else {
            blend(replica, snapshot, snapshot, 0);
        }
    }

    private static double share(double time, long start, long end) {
        return (time - (double) start) / (double) Math.max(1, end - start);
    }

    private void blend(Replica replica, Snapshot snapshot, Snapshot other, double share) {
        boolean isOffSnapshot = share != 0 || snapshot != replica.shown || replica.isGliding();
        if (!isOffSnapshot && !replica.isBetweenSnapshots) {
            return;
        }
        replica.isBetweenSnapshots = isOffSnapshot;
        EntityHandle entity = requireNonNull(replica.entity);
        for (int i = 0; i < snapshot.componentSet.parts.length; i++) {
            RemoteType part = snapshot.componentSet.parts[i];
            ComponentType type = part.local();
            if (type == null
                    || type.smoothing().isEmpty()
                    || (type.isPredicted() && replica.history != null)
                    || (snapshot != replica.shown && entity.get(type.type()) == null)) {
                continue;
            }
            part.adapt(snapshot.values, snapshot.componentSet.offsets[i], from);
            int there = other.componentSet.indexOf(part);
            if (there >= 0 && share != 0) {
                part.adapt(other.values, other.componentSet.offsets[there], to);
                type.smoothing().moveTowards(from, to, 0, share);
            }
            if (replica.glide != null) {
                replica.glide.apply(type, from);
            }
            if (type.put(entity, from, 0, part.smoothed(), replicaWorld.context)) {
                replicaWorld.noteChange(replica, type);
            }
        }
    }
}
