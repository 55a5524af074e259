package dev.dimension.ecs.internal.schema;

import org.jspecify.annotations.Nullable;

/**
 * An object that writing a component changes in place, or the gap where a nested object is null. It can be reached
 * even after its component, or its entity, has let go of it. Rows hold the whole component from {@code at}.
 */
public final class Part {
    private final Struct struct;
    private final @Nullable Object object;
    private final int slot;
    private final int slots;

    Part(Struct struct, @Nullable Object object, int slot, int slots) {
        this.struct = struct;
        this.object = object;
        this.slot = slot;
        this.slots = slots;
    }

    public boolean isNull() {
        return object == null;
    }

    public boolean holds(Row row, int at, boolean[] mask, RowContext context) {
        return object != null && struct.matches(object, row, at, mask, context);
    }

    public void write(Row row, int at, boolean[] mask, RowContext context) {
        struct.write(object, row, at, mask, context);
    }

    /** Copies its slots from the start of one row. */
    public void copy(Row from, Row to, int at) {
        System.arraycopy(from.numbers, slot, to.numbers, at + slot, slots);
    }
}
