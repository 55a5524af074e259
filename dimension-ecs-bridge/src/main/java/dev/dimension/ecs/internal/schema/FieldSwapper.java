package dev.dimension.ecs.internal.schema;

import org.jspecify.annotations.Nullable;

/** Exchanges the interpolated fields of a component, in place, for other plain values. Any thread may call. */
@FunctionalInterface
public interface FieldSwapper {
    /** Writes the fields from the slots at {@code at}, and puts what they held in those at {@code formerAt}. */
    void swap(Object component, long[] values, int at, long[] former, int formerAt);

    /** What a platform may have to make swappers with. */
    interface Factory {
        /** Null unless each interpolated value is a plain field of an object that may be changed in place. */
        @Nullable
        FieldSwapper swapperOf(ComponentType type);
    }
}
