package dev.dimension.ecs.internal.schema;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The interpolated slots of one type, and the arithmetic on them. Rows are plain. */
public final class Smoothing {
    private final int[] slots;
    /** Those of {@link #slots} that move in a straight line, each by itself. */
    private final int[] linear;

    private final Quaternion[] quaternions;
    private final @Nullable Quaternion[] quaternionOf;
    private final int[] presences;
    private final FieldRule[] rules;
    private final boolean[] mask;

    Smoothing(List<Slot> all) {
        rules = all.stream().map(Slot::rule).toArray(FieldRule[]::new);
        slots = IntStream.range(0, rules.length)
                .filter(slot -> rules[slot].interpolated())
                .toArray();
        presences = IntStream.range(0, all.size())
                .filter(i -> all.get(i).wire().kind() == SlotType.Kind.PRESENCE)
                .toArray();
        mask = new boolean[all.size()];
        for (int slot : slots) {
            mask[slot] = true;
        }
        quaternions = Arrays.stream(Quaternion.among(List.of(rules)))
                .filter(quaternion -> quaternion.slots().allMatch(slot -> mask[slot]))
                .toArray(Quaternion[]::new);
        quaternionOf = new Quaternion[rules.length];
        for (Quaternion quaternion : quaternions) {
            quaternion.slots().forEach(slot -> quaternionOf[slot] = quaternion);
        }
        linear = Arrays.stream(slots).filter(slot -> quaternionOf[slot] == null).toArray();
    }

    public boolean isEmpty() {
        return slots.length == 0;
    }

    public boolean hasNestedObjects() {
        return presences.length > 0;
    }

    /** True for each interpolated slot. Do not change it. */
    public boolean[] mask() {
        return mask;
    }

    /** Moves {@code row} that share of the way to the other state, unless the way is a teleport. */
    public void moveTowards(Row row, Row to, int toAt, double share) {
        if (jumps(row, to, toAt)) {
            return;
        }
        for (int slot : linear) {
            row.setReal(slot, row.real(slot) + share * rules[slot].way(row.real(slot), to.real(toAt + slot)));
        }
        for (Quaternion quaternion : quaternions) {
            quaternion.moveTowards(row, to, toAt, share);
        }
    }

    /** Sets the offsets, one for each slot, that show {@code actual} as {@code shown}; zeros if that is a teleport. */
    public void setOffsets(double[] offsets, Row actual, int at, Row shown) {
        Arrays.fill(offsets, 0);
        if (jumps(shown, actual, at)) {
            return;
        }
        for (int slot : linear) {
            offsets[slot] = rules[slot].way(actual.real(at + slot), shown.real(slot));
        }
        for (Quaternion quaternion : quaternions) {
            quaternion.setTurn(offsets, actual, at, shown);
        }
    }

    public void addOffsets(Row row, double[] offsets) {
        for (int slot : linear) {
            row.setReal(slot, row.real(slot) + offsets[slot]);
        }
        for (Quaternion quaternion : quaternions) {
            quaternion.turn(row, offsets);
        }
    }

    /** Shrinks the offsets by the factor, and returns whether any is left. What is far below a step is dropped. */
    public boolean fade(double[] offsets, double factor) {
        boolean anyLeft = false;
        for (int slot : slots) {
            double left = offsets[slot] * factor;
            offsets[slot] = Math.abs(left) < Math.max(rules[slot].step() / 16, 1e-6) ? 0 : left;
            anyLeft |= offsets[slot] != 0;
        }
        return anyLeft;
    }

    /** Whether the way from one state to the other is a teleport. */
    private boolean jumps(Row from, Row to, int toAt) {
        for (int slot : presences) {
            if (from.numbers[slot] != to.numbers[toAt + slot]) {
                return true;
            }
        }
        for (int slot : slots) {
            Quaternion quaternion = quaternionOf[slot];
            double side = quaternion == null ? 1 : quaternion.side(from, 0, to, toAt);
            double distance = Math.abs(rules[slot].way(from.real(slot), side * to.real(toAt + slot)));
            if (!Double.isFinite(distance) || distance > rules[slot].snapAbove()) {
                return true;
            }
        }
        return false;
    }
}
