package dev.dimension.ecs.internal.schema;

import org.jspecify.annotations.Nullable;

/** Reads and writes the interpolated fields of a component in place, as plain values. Any thread may call. */
public interface FieldSwapper {
    /** Puts the fields in the slots at {@code at}. Those of an object that is null are left as they are. */
    void read(Object component, long[] values, int at);

    /** Sets the fields from the slots at {@code at}. */
    void write(Object component, long[] values, int at);

    /** What a platform may have to make swappers with. */
    interface Factory {
        /** Null unless each interpolated value is a plain field of an object that may be changed in place. */
        @Nullable
        FieldSwapper swapperOf(ComponentType type);
    }
}
