package dev.dimension.ecs.internal.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One value of a component, and the slots that it fills in a plain row. A mask picks the slots to touch. */
abstract class Member {
    /** The slot without which nothing is known of the value. */
    final int slot;

    Member(int slot) {
        this.slot = slot;
    }

    abstract void read(@Nullable Object value, Row row, int at, boolean[] mask, RowContext context);

    /** Whether the value is already what the row says. */
    abstract boolean matches(@Nullable Object value, Row row, int at, boolean[] mask, RowContext context);

    /** The value that the row says, given the one that there is. */
    abstract @Nullable Object value(@Nullable Object current, Row row, int at, boolean[] mask, RowContext context);

    /** Adds the {@link Part}s of a value, outer ones first. */
    void listParts(@Nullable Object value, List<Part> parts) {}

    /** Null unless the value's own fields have slots. */
    @Nullable
    Struct structOf(Object value) {
        return null;
    }

    /** Whether one value always reads as the same slots. */
    boolean isImmutable() {
        return false;
    }
}
