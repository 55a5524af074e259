package dev.dimension.ecs.internal.client;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.internal.identity.Reference;
import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.schema.Layout;
import dev.dimension.ecs.internal.schema.Row;
import dev.dimension.ecs.internal.schema.SlotType;
import dev.dimension.ecs.internal.schema.Smoothing;
import dev.dimension.ecs.internal.wire.Wire;
import dev.dimension.ecs.internal.world.EntityHandle;
import java.util.Arrays;
import java.util.List;

/**
 * One predicted entity's state after each recent tick, as plain rows. A row holds whether the entity is alive, its
 * parent's id, and for each predicted type whether it is there and its slots.
 */
final class PredictionHistory {
    private static final int KEPT_SECONDS = 2;
    private static final int PARENT = 1;

    /** Whose input the entity takes. */
    long owner;
    /** The tick that the last comparison was about; a replay loads the server's row there instead of overwriting it. */
    long trueTick = Replica.NO_TICK;
    /** The tick of the last snapshot that was compared. */
    long comparedTick = Replica.NO_TICK;

    /** The last tick at which the prediction moved. */
    private long changedTick = Replica.NO_TICK;

    /** Whether a comparison has found a teleport since the last frame was drawn. */
    private boolean snaps;

    private final ReplicaWorld replicaWorld;
    private final List<ComponentType> types;
    private final int[] offsets;
    private final int width;
    private final long[] ticks;
    private final Row rows;
    /** The state when the frame began. */
    private final Row before;
    /** What was drawn before a rollback, without its glide. */
    private final Row drawn;

    private final Row plain;
    private final Row start;
    /** For each type, whether the last frame drew it elsewhere than at its tick. The way from there is a change too. */
    private final boolean[] isOffTick;

    private boolean hasDrawn;
    private boolean hasBefore;

    PredictionHistory(ReplicaWorld replicaWorld, int capacity) {
        this.replicaWorld = replicaWorld;
        types = replicaWorld.catalog.predicted();
        offsets = new int[types.size()];
        isOffTick = new boolean[offsets.length];
        int slots = PARENT + 1;
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = slots + 1;
            slots += 1 + types.get(i).size();
        }
        width = slots;
        replicaWorld.memory.charge(ownBytes(capacity) + 12L * (capacity + 4) * width);
        ticks = new long[capacity];
        rows = new Row(capacity * width);
        before = new Row(width);
        drawn = new Row(width);
        plain = new Row(width);
        start = new Row(width);
        clear();
    }

    static int ticksFor(int tickRate) {
        return Math.max(Wire.MAX_INPUTS_PER_PACKET, Math.min(512, KEPT_SECONDS * tickRate));
    }

    void addTo(MemoryBudget.Tally tally) {
        tally.add(ownBytes(ticks.length));
        tally.add(rows);
        List.of(before, drawn, plain, start).forEach(tally::add);
    }

    private long ownBytes(int capacity) {
        return 128 + 8L * capacity + 12L * width;
    }

    void clear() {
        Arrays.fill(ticks, Replica.NO_TICK);
        snaps = false;
        trueTick = Replica.NO_TICK;
        comparedTick = Replica.NO_TICK;
        changedTick = Replica.NO_TICK;
        hasBefore = false;
    }

    boolean has(long tick) {
        return ticks[Math.floorMod(tick, ticks.length)] == tick;
    }

    boolean isAlive(long tick) {
        return has(tick) && rows.numbers[at(tick)] != 0;
    }

    /** Notes the entity's predicted components, after rounding them if the server does. */
    void record(long tick, Replica replica, boolean rounds) {
        int at = claim(tick);
        EntityHandle entity = replica.entity;
        rows.numbers[at] = entity != null && entity.isEnabled() ? 1 : 0;
        rows.numbers[at + PARENT] = replica.mark == null ? 0 : Reference.networkIdOf(replica.mark.parent());
        for (int i = 0; i < offsets.length; i++) {
            ComponentType type = types.get(i);
            if (entity != null && rounds) {
                type.round(entity, replicaWorld.context);
            }
            Object component = entity == null ? null : entity.get(type.type());
            rows.numbers[at + offsets[i] - 1] = component == null ? 0 : 1;
            if (component != null) {
                type.read(component, rows, at + offsets[i], replicaWorld.context);
            }
        }
        replicaWorld.memory.chargeBlobs(rows, at, width);
        if (tick > changedTick && has(tick - 1) && differ(at, at(tick - 1))) {
            changedTick = tick;
        }
    }

    /** Whether something was predicted that the server has neither confirmed nor corrected. */
    boolean isUnconfirmed() {
        return changedTick > comparedTick;
    }

    /** Changes too small for the wire do not count: the server would have nothing to confirm them with. */
    private boolean differ(int at, int other) {
        boolean differ = !rows.same(at, rows, other, PARENT + 1);
        for (int i = 0; i < offsets.length && !differ; i++) {
            differ = isPresent(rows, at, i) != isPresent(rows, other, i);
            Layout wire = types.get(i).wire();
            for (int slot = 0; slot < wire.size() && !differ && isPresent(rows, at, i); slot++) {
                int here = at + offsets[i] + slot;
                int there = other + offsets[i] + slot;
                differ = !rows.same(here, rows, there, 1)
                        && (wire.slot(slot).kind() != SlotType.Kind.QUANTIZED
                                || isOtherStep(wire.slot(slot), here, rows, there));
            }
        }
        return differ;
    }

    private boolean isOtherStep(SlotType slot, int at, Row other, int otherAt) {
        return slot.toWire(rows.numbers[at]) != slot.toWire(other.numbers[otherAt]);
    }

    int digest(long tick) {
        int digest = 0;
        for (int i = 0; i < offsets.length && isAlive(tick); i++) {
            digest += isPresent(rows, at(tick), i) ? types.get(i).tolerances().digest(rows, at(tick) + offsets[i]) : 0;
        }
        return digest;
    }

    void restore(long tick, Replica replica, EntityHandle entity) {
        int at = at(tick);
        replicaWorld.setParent(requireNonNull(replica.mark), (int) rows.numbers[at + PARENT]);
        for (int i = 0; i < offsets.length; i++) {
            ComponentType type = types.get(i);
            boolean wasPresent = entity.get(type.type()) != null;
            if (isPresent(rows, at, i)) {
                if (type.put(entity, rows, at + offsets[i], type.all(), replicaWorld.context)) {
                    replicaWorld.chargeWritten(replica, type);
                }
            } else {
                entity.remove(type.type());
            }
            if (wasPresent != isPresent(rows, at, i)) {
                replicaWorld.memory.chargeChunk(entity);
            }
        }
    }

    /** Makes the state of one tick that of the following ticks too. */
    void repeat(long tick, long until) {
        int from = at(tick);
        for (long next = Math.max(tick + 1, until - ticks.length + 1); next <= until; next++) {
            rows.copy(claim(next), rows, from, width);
        }
    }

    /** Returns whether the server's values differ from the tick's row by more than their tolerances. */
    boolean compare(long tick, Replica replica, Snapshot snapshot, RoomSchema schema) {
        long teleportTick = replica.lastTeleportTick(snapshot.tick);
        snaps |= teleportTick != Replica.NO_TICK;
        replica.motionTick = Math.max(replica.motionTick, teleportTick);
        comparedTick = snapshot.tick;
        trueTick = tick;
        int at = at(tick);
        boolean differs = rows.numbers[at] == 0 || rows.numbers[at + PARENT] != snapshot.componentSet.parentId;
        for (int i = 0; i < offsets.length && !differs; i++) {
            ComponentType type = types.get(i);
            int part = snapshot.componentSet.indexOf(type);
            differs = schema.has(type) && isPresent(rows, at, i) != part >= 0;
            if (part >= 0) {
                snapshot.adaptExactly(part, plain);
                boolean[] mapped = snapshot.componentSet.parts[part].mapped();
                for (int slot = 0; slot < mapped.length && !differs; slot++) {
                    differs = mapped[slot] && type.tolerances().isMismatch(slot, rows, at + offsets[i], plain);
                }
            }
        }
        return differs;
    }

    /**
     * Notes what was drawn, and takes the server's values if the replay passes them. It takes those within their tolerance
     * too: left as they are, their errors would add up to the next rollback.
     */
    void beginRollback(long from, Replica replica, RoomSchema schema, DrawTime time) {
        hasDrawn = hasBefore && isAlive(time.tick);
        for (int i = 0; i < offsets.length && hasDrawn; i++) {
            drawn.numbers[offsets[i] - 1] = draw(i, time) ? 1 : 0;
            drawn.copy(offsets[i], plain, 0, types.get(i).size());
        }
        Snapshot snapshot = trueTick >= from ? replica.snapshotOf(comparedTick) : null;
        if (snapshot != null && has(trueTick)) {
            correct(at(trueTick), snapshot, schema);
        }
    }

    private void correct(int at, Snapshot snapshot, RoomSchema schema) {
        rows.numbers[at] = 1;
        rows.numbers[at + PARENT] = snapshot.componentSet.parentId;
        for (int i = 0; i < offsets.length; i++) {
            ComponentType type = types.get(i);
            int part = snapshot.componentSet.indexOf(type);
            if (schema.has(type) && isPresent(rows, at, i) != part >= 0) {
                rows.numbers[at + offsets[i] - 1] ^= 1;
                rows.copy(at + offsets[i], type.defaults(), 0, type.size());
            }
            if (part >= 0) {
                boolean isExact = snapshot.adaptExactly(part, plain);
                overwrite(at + offsets[i], type, snapshot.componentSet.parts[part].mapped(), isExact);
            }
        }
        replicaWorld.memory.chargeBlobs(rows, at, width);
    }

    /** Where the server has sent only a step, our own value within that step is the better guess at its exact one. */
    private void overwrite(int at, ComponentType type, boolean[] mapped, boolean isExact) {
        for (int i = 0; i < mapped.length; i++) {
            SlotType slot = type.wire().slot(i);
            boolean isKnown = slot.kind() != SlotType.Kind.QUANTIZED
                    || (isExact && type.tolerances().needsExact(i));
            if (mapped[i] && (isKnown || isOtherStep(slot, at + i, plain, i))) {
                rows.copy(at + i, plain, i, 1);
            }
        }
    }

    /** Keeps the picture where it was, to glide from there. */
    void finishRollback(Replica replica, DrawTime time) {
        for (int i = 0; i < offsets.length && hasDrawn && isAlive(time.tick); i++) {
            if (isPresent(drawn, 0, i) && draw(i, time)) {
                replica.glide().absorb(types.get(i), drawn, offsets[i], plain, replicaWorld.memory);
            }
        }
        hasDrawn = false;
    }

    void beginFrame(long tick) {
        hasBefore = isAlive(tick);
        before.copy(0, rows, at(tick), width);
    }

    /** Puts the values to draw into the entity, and notes what changed in this frame. */
    void show(Replica replica, EntityHandle entity, long tick, DrawTime time) {
        if (snaps) {
            snaps = false;
            replica.snap();
        }
        int at = at(tick);
        for (int i = 0; i < offsets.length; i++) {
            ComponentType type = types.get(i);
            boolean present = isPresent(rows, at, i);
            boolean isChanged = present != (hasBefore && isPresent(before, 0, i))
                    || (present && (isOffTick[i] || !rows.same(at + offsets[i], before, offsets[i], type.size())));
            boolean isOff = false;
            if (present && draw(i, time)) {
                if (replica.glide != null) {
                    replica.glide.apply(type, plain);
                }
                isOff = type.put(entity, plain, 0, type.smoothing().mask(), replicaWorld.context);
            }
            isOffTick[i] = isOff;
            if (isChanged || isOff) {
                replicaWorld.noteChange(replica, type);
            }
        }
    }

    /** Fills {@link #plain} with one type's values at that time. False if it is absent, or has nothing to smooth. */
    private boolean draw(int type, DrawTime time) {
        Smoothing smoothing = types.get(type).smoothing();
        if (smoothing.isEmpty() || !had(time.tick, type)) {
            return false;
        }
        int size = types.get(type).size();
        plain.copy(0, rows, at(time.tick) + offsets[type], size);
        if (had(time.tick - 1, type)) {
            start.copy(0, rows, at(time.tick - 1) + offsets[type], size);
            if (time.startBack > 0 && had(time.tick - 2, type)) {
                smoothing.moveTowards(start, rows, at(time.tick - 2) + offsets[type], time.startBack);
            }
            smoothing.moveTowards(plain, start, 0, time.back);
        }
        return true;
    }

    private boolean had(long tick, int type) {
        return isAlive(tick) && isPresent(rows, at(tick), type);
    }

    private boolean isPresent(Row row, int at, int type) {
        return row.numbers[at + offsets[type] - 1] != 0;
    }

    private int claim(long tick) {
        ticks[Math.floorMod(tick, ticks.length)] = tick;
        return at(tick);
    }

    private int at(long tick) {
        return Math.floorMod(tick, ticks.length) * width;
    }
}
