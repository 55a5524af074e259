package dev.dimension.ecs.internal.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A concrete class with subclasses. An object of just that class has the slots that it would have with none, so a build
 * that knows of none reads it still. Any other is encoded in one more slot, and leaves the first ones as for null.
 */
final class SubclassMember extends Member {
    private final Class<?> type;
    private final Member base;
    private final Member other;

    SubclassMember(Class<?> type, Member base, Member other) {
        super(base.slot);
        this.type = type;
        this.base = base;
        this.other = other;
    }

    @Override
    void read(@Nullable Object value, Row row, int at, boolean[] mask, RowContext context) {
        base.read(isSubclass(value) ? null : value, row, at, mask, context);
        if (isSubclass(value)) {
            other.read(value, row, at, mask, context);
        } else if (mask[other.slot]) {
            row.setBlob(at + other.slot, Blob.EMPTY);
        }
    }

    @Override
    boolean matches(@Nullable Object value, Row row, int at, boolean[] mask, RowContext context) {
        boolean wanted = wantsSubclass(value, row, at, mask);
        return wanted == isSubclass(value) && (wanted ? other : base).matches(value, row, at, mask, context);
    }

    @Override
    @Nullable
    Object value(@Nullable Object current, Row row, int at, boolean[] mask, RowContext context) {
        boolean wanted = wantsSubclass(current, row, at, mask);
        return (wanted ? other : base).value(wanted == isSubclass(current) ? current : null, row, at, mask, context);
    }

    @Override
    @Nullable
    Struct structOf(Object value) {
        return base.structOf(value);
    }

    @Override
    void listParts(@Nullable Object value, List<Part> parts) {
        base.listParts(isSubclass(value) ? null : value, parts);
    }

    private boolean wantsSubclass(@Nullable Object current, Row row, int at, boolean[] mask) {
        return mask[other.slot] ? row.blob(at + other.slot).bytes().length > 0 : !mask[slot] && isSubclass(current);
    }

    private boolean isSubclass(@Nullable Object value) {
        return value != null && value.getClass() != type;
    }
}
