package dev.dimension.ecs.internal.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object whose own fields get slots, after one that says whether it is there. */
final class NestedMember extends Member {
    private final Struct struct;
    private final int slots;
    private final boolean inPlace;

    /**
     * @param slots this one's and its fields'
     * @param inPlace whether the object belongs to the component; one that may be a shared constant is replaced instead
     */
    NestedMember(int slot, int slots, Struct struct, boolean inPlace) {
        super(slot);
        this.slots = slots;
        this.struct = struct;
        this.inPlace = inPlace;
    }

    Struct struct() {
        return struct;
    }

    boolean isInPlace() {
        return inPlace;
    }

    @Override
    void read(@Nullable Object value, Row row, int at, boolean[] mask, RowContext context) {
        if (value == null) {
            row.clear(at + slot, slots);
        } else {
            row.numbers[at + slot] = 1;
            struct.read(value, row, at, mask, context);
        }
    }

    @Override
    boolean matches(@Nullable Object value, Row row, int at, boolean[] mask, RowContext context) {
        return isWanted(value, row, at, mask)
                ? value != null && struct.matches(value, row, at, mask, context)
                : value == null;
    }

    @Override
    @Nullable
    Object value(@Nullable Object current, Row row, int at, boolean[] mask, RowContext context) {
        if (!isWanted(current, row, at, mask)) {
            return null;
        }
        if (current != null && struct.matches(current, row, at, mask, context)) {
            return current;
        }
        return struct.write(current == null || inPlace ? current : struct.copy(current), row, at, mask, context);
    }

    @Override
    @Nullable
    Struct structOf(Object value) {
        return value.getClass() == struct.type() ? struct : null;
    }

    @Override
    void listParts(@Nullable Object value, List<Part> parts) {
        if (value == null || (inPlace && !struct.isMadeAnew())) {
            parts.add(new Part(struct, value, slot, slots));
        }
        if (value != null) {
            struct.listParts(value, parts);
        }
    }

    private boolean isWanted(@Nullable Object current, Row row, int at, boolean[] mask) {
        return mask[slot] ? row.numbers[at + slot] != 0 : current != null;
    }

    @Override
    boolean isImmutable() {
        return struct.isImmutable();
    }
}
