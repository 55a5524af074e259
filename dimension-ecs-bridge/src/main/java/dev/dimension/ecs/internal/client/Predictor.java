package dev.dimension.ecs.internal.client;

import dev.dimension.ecs.internal.wire.Wire;
import dev.dimension.ecs.internal.world.EntityHandle;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the predicted set ahead of the server. A frame is {@link #begin}, {@link #reconcile}, a {@link #predictNext} for
 * each tick that is due, {@link #show} and {@link #finish}.
 */
final class Predictor {
    /** Over twice the lead, steady motion goes at half or one and a half times its speed, and never backwards. */
    private static final double HANDOVER_LEADS = 2;

    private static final double MAX_HANDOVER_SECONDS = 2;
    private static final double RESTART_GLIDE_SECONDS = 0.25;

    final Confirmations confirmations = new Confirmations();
    final PredictedSpawns spawns = new PredictedSpawns(confirmations);
    final PredictedEvents events;
    final PredictionReader reader;

    private final ReplicaWorld replicaWorld;
    private final Hooks hooks;
    private final ReplicationSettings settings;
    private final CompleteTicks completeTicks = new CompleteTicks();
    private final RelayedInputs relayed;
    private final PredictedSet set;
    private final PredictedStep step;

    private long startTick;
    /** The last tick that ran. */
    private long tick;

    private double handoverSeconds;
    /** Whether a comparison in this frame has found the prediction wrong. */
    private boolean isWrong;

    Predictor(ReplicaWorld replicaWorld, Hooks hooks, ReplicationSettings settings, Uplink uplink) {
        this.replicaWorld = replicaWorld;
        this.hooks = hooks;
        this.settings = settings;
        set = new PredictedSet(replicaWorld);
        events = new PredictedEvents(replicaWorld, hooks, confirmations);
        relayed = new RelayedInputs(replicaWorld);
        reader = new PredictionReader(completeTicks, relayed, replicaWorld.memory);
        step = new PredictedStep(replicaWorld, hooks, uplink, set, spawns, events, relayed);
    }

    long tick() {
        return tick;
    }

    void addTo(MemoryBudget.Tally tally) {
        set.addTo(tally);
        events.addTo(tally);
        relayed.addTo(tally);
    }

    /** Forgets what an earlier welcome's server has said. */
    void welcome(int format) {
        set.setFirstFormat(format == Wire.FIRST_FORMAT);
        confirmations.reset();
        completeTicks.reset();
        relayed.clear();
    }

    /** Drops all predictions, and goes on from this tick. */
    void restart(long newTick, int tickRate) {
        set.restart(tickRate, RESTART_GLIDE_SECONDS);
        events.undoAfter(newTick);
        startTick = newTick;
        tick = newTick;
        hooks.outside.forEach(Hooks.OutsideState::clear);
    }

    /** Takes the smoothing of the last frame out of the entities. */
    void begin(double leadTicks) {
        handoverSeconds = Math.min(MAX_HANDOVER_SECONDS, HANDOVER_LEADS * leadTicks / set.tickRate());
        for (int i = 0; i < set.size(); i++) {
            set.historyAt(i).beginFrame(tick);
            if (set.get(i).entity != null) {
                set.load(set.get(i), tick);
            }
        }
    }

    boolean awaitsConfirmation() {
        for (int i = 0; i < set.size(); i++) {
            Replica replica = set.get(i);
            PredictionHistory history = set.historyAt(i);
            if (history.isUnconfirmed() || (replica.isConfirmed() && replica.fullStateTick > history.comparedTick)) {
                return true;
            }
        }
        return events.awaitsConfirmation();
    }

    /** Of the values that the server would have to send exactly, if they differed from its own at that tick. */
    int digest(long at) {
        int digest = 0;
        for (int i = 0; i < set.size(); i++) {
            digest += set.historyAt(i).digest(at);
        }
        return digest;
    }

    void skipTo(long later) {
        for (int i = 0; i < set.size(); i++) {
            set.historyAt(i).repeat(tick, later);
        }
        tick = later;
    }

    /**
     * Compares what the server has said with what was predicted, and replays if need be. True after a correction.
     *
     * @param drawn where the last frame was drawn
     */
    boolean reconcile(RoomSchema schema, InputLog log, DrawTime drawn) {
        long completeTick = completeTicks.newestUpTo(tick, PredictionHistory.ticksFor(set.tickRate()));
        long otherInputTick = relayed.takeChangedTick();
        isWrong = otherInputTick <= tick && set.size() > 0;
        long from = isWrong ? Math.max(otherInputTick - 1, oldestTick()) : Long.MAX_VALUE;
        List<Replica> replicas = replicaWorld.replicas();
        for (int i = 0; i < replicas.size(); i++) {
            Replica replica = replicas.get(i);
            if (!isCurrent(replica)) {
                set.release(replica);
            } else if (replica.isConfirmed() && isToPredict(replica)) {
                from = Math.min(from, compare(replica, completeTick, schema));
            }
        }
        set.sweep();
        if (from != Long.MAX_VALUE) {
            rollBack(from, schema, log, drawn);
        }
        dropDenied();
        return isWrong;
    }

    private long oldestTick() {
        return Math.max(startTick, tick - PredictionHistory.ticksFor(set.tickRate()) + 1);
    }

    private static boolean isCurrent(Replica replica) {
        return !replica.isStale && !replica.isRemoved && replica.despawnTick == Long.MAX_VALUE;
    }

    private boolean isToPredict(Replica replica) {
        return settings.isPredicting && (!replica.isConfirmed() || replica.newest().componentSet.isPredicted);
    }

    /** Returns the tick that a rollback must return to for this replica, or {@code Long.MAX_VALUE}. */
    private long compare(Replica replica, long completeTick, RoomSchema schema) {
        PredictionHistory history = replica.history;
        if (history == null) {
            return enter(replica, completeTick, schema);
        }
        history.owner = replica.owner;
        if (replica.entity != null && replica.shown != replica.newest()) {
            replicaWorld.show(replica, replica.newest(), schema, false);
        }
        Snapshot snapshot = confirmed(replica, completeTick);
        if (snapshot == null || snapshot.tick <= history.comparedTick) {
            return Long.MAX_VALUE;
        }
        long at = Math.max(snapshot.tick, oldestTick());
        boolean isKnown = history.has(at);
        if (!isKnown) {
            history.record(at, replica, false);
        }
        boolean differs = history.compare(at, replica, snapshot, schema);
        isWrong |= differs && isKnown;
        return differs || !isKnown ? at : Long.MAX_VALUE;
    }

    private long enter(Replica replica, long completeTick, RoomSchema schema) {
        Snapshot snapshot = confirmed(replica, completeTick);
        if (snapshot == null || !snapshot.componentSet.isPredicted) {
            snapshot = replica.snapshotOf(replica.fullStateTick);
        }
        snapshot = snapshot == null ? replica.newest() : snapshot;
        if (snapshot.tick > tick) {
            return Long.MAX_VALUE;
        }
        set.holdPicture(replica, handoverSeconds);
        replica.motionTick = Math.max(replica.motionTick, replica.lastTeleportTick(snapshot.tick));
        PredictionHistory history = set.add(replica);
        replica.shown = null;
        replicaWorld.show(replica, snapshot, schema, true);
        long at = Math.max(snapshot.tick, oldestTick());
        history.record(at, replica, false);
        history.compare(at, replica, snapshot, schema);
        history.beginFrame(at); // So the hooks hear of a component that the first replay removes.
        return at;
    }

    /** The replica's newest snapshot that may be used. */
    private @Nullable Snapshot confirmed(Replica replica, long completeTick) {
        int index = replica.indexAt((double) (replica.newest().componentSet.hasTrailer() ? completeTick : tick));
        return index < 0 ? null : replica.snapshots.get(index);
    }

    private void rollBack(long from, RoomSchema schema, InputLog log, DrawTime drawn) {
        long started = System.nanoTime();
        long present = tick;
        hooks.outside.forEach(state -> state.restore(from));
        events.undoAfter(from);
        for (int i = 0; i < set.size(); i++) {
            Replica replica = set.get(i);
            set.historyAt(i).beginRollback(from, replica, schema, drawn);
            if (replica.spawnTick > from || spawns.isDenied(replica)) {
                PredictedSet.hide(replica);
                spawns.undo(replica);
            } else {
                set.load(replica, from);
            }
        }
        tick = from;
        try {
            while (tick < present) {
                simulateNext(log, true);
            }
        } finally {
            tick = present;
            spawns.finishReplay(set::release);
            set.sweep();
        }
        for (int i = 0; i < set.size(); i++) {
            set.historyAt(i).finishRollback(set.get(i), drawn);
        }
        settings.corrections += isWrong ? 1 : 0;
        settings.rollbackTicks += present - from;
        settings.rollbackNanos += System.nanoTime() - started;
    }

    private void dropDenied() {
        for (int i = 0; i < set.size(); i++) {
            Replica replica = set.get(i);
            if (spawns.isDenied(replica) || (!replica.isConfirmed() && replica.spawnTick < oldestTick())) {
                set.release(replica);
            }
        }
        set.sweep();
    }

    void predictNext(InputLog log) {
        if (settings.isPredicting || set.size() > 0) {
            simulateNext(log, false);
            settings.predictedTicks++;
        } else {
            tick++;
        }
    }

    private void simulateNext(InputLog log, boolean isReplay) {
        for (int i = 0; i < hooks.outside.size(); i++) {
            hooks.outside.get(i).saveFirst(tick);
        }
        tick++;
        try {
            step.run(tick, log, isReplay);
        } finally {
            recordTick();
        }
    }

    private void recordTick() {
        for (int i = 0; i < set.size(); i++) {
            PredictionHistory history = set.historyAt(i);
            if (history.trueTick == tick) {
                set.load(set.get(i), tick);
            } else {
                history.record(tick, set.get(i), set.isFirstFormat());
            }
        }
        for (int i = 0; i < hooks.outside.size(); i++) {
            hooks.outside.get(i).save(tick, PredictionHistory.ticksFor(set.tickRate()));
        }
    }

    /** Smooths the entities for drawing, and deletes those that are not alive. */
    void show(DrawTime time) {
        for (int i = 0; i < set.size(); i++) {
            Replica replica = set.get(i);
            EntityHandle entity = replica.entity;
            if (entity != null && entity.isEnabled()) {
                set.historyAt(i).show(replica, entity, tick, time);
            } else {
                replicaWorld.deleteEntity(replica);
            }
        }
    }

    /**
     * Releases those that leave the set. They have been predicted for this one more frame, so that their glide starts from
     * where they would be drawn now.
     *
     * @param interpolate is given each of the set, to show what of it is not predicted
     */
    void finish(Consumer<Replica> interpolate) {
        for (int i = 0; i < set.size(); i++) {
            Replica replica = set.get(i);
            if (!isToPredict(replica)) {
                set.holdPicture(replica, handoverSeconds);
                set.release(replica);
            }
            interpolate.accept(replica);
        }
        set.sweep();
    }

    /** After the frame's other hooks. */
    void fireEvents() {
        events.fire(tick, PredictionHistory.ticksFor(set.tickRate()));
    }

    /** About once a second. */
    void tidy() {
        relayed.forgetUnused(tick);
    }
}
