package dev.dimension.ecs.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.dimension.packets.MalformedPacketException;
import dev.dimension.packets.internal.model.ClassModel;
import dev.dimension.packets.internal.model.Containers;
import dev.dimension.packets.internal.model.Initializer;
import dev.dimension.packets.internal.model.Property;
import dev.dimension.packets.internal.model.TypeModel;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The properties of a class. An immutable one, such as a record, is made anew; any other is changed in place. */
final class Struct {
    private final ClassModel model;
    private final Class<?> type;
    private final Property[] properties;
    private final Initializer[] initializers;
    private final Member[] members;

    /** There is a member for each property. */
    Struct(ClassModel model, List<Member> members) {
        this.model = model;
        type = model.type().raw();
        properties = model.properties().toArray(new Property[0]);
        initializers = new Initializer[properties.length];
        Arrays.setAll(initializers, model::initializerOf);
        this.members = members.toArray(new Member[0]);
    }

    Class<?> type() {
        return type;
    }

    int size() {
        return members.length;
    }

    Member member(int index) {
        return members[index];
    }

    @Nullable
    Field directField(int index) {
        return properties[index].directField();
    }

    @Nullable
    Object get(Object holder, int index) {
        return properties[index].get(holder);
    }

    /** Takes the value from a {@link #copy}, so a collection that may read its owner is refilled instead. */
    void set(Object holder, int index, @Nullable Object value) {
        Object own = get(holder, index);
        if (own != null && value != null && initializers[index].mayReadItsOwner(own)) {
            Containers.refill(own, value);
        } else {
            properties[index].set(holder, value);
        }
    }

    Object newInstance(@Nullable Object[] values) {
        return model.create(values);
    }

    void read(Object holder, Row row, int at, boolean[] mask, RowContext context) {
        if (holder.getClass() != type) {
            throw TypeModel.undeclaredSubclass(holder, type);
        }
        for (int i = 0; i < members.length; i++) {
            if (members[i] instanceof PrimitiveField primitive) {
                primitive.readFrom(holder, row, at, mask);
                continue;
            }
            Object value = properties[i].get(holder);
            if (value != null || !properties[i].type().isNonNull()) {
                members[i].read(value, row, at, mask, context);
            } else if (!context.isReadingDefaults) {
                throw new IllegalArgumentException(nameOf(i) + " is null; give it a value, or mark it as nullable");
            }
        }
    }

    void listParts(Object holder, List<Part> parts) {
        for (int i = 0; i < members.length; i++) {
            if (!(members[i] instanceof PrimitiveMember)) {
                members[i].listParts(properties[i].get(holder), parts);
            }
        }
    }

    boolean matches(Object holder, Row row, int at, boolean[] mask, RowContext context) {
        for (int i = 0; i < members.length; i++) {
            boolean same = members[i] instanceof PrimitiveField primitive
                    ? primitive.matchesIn(holder, row, at, mask)
                    : members[i].matches(properties[i].get(holder), row, at, mask, context);
            if (!same) {
                return false;
            }
        }
        return true;
    }

    Object write(@Nullable Object current, Row row, int at, boolean[] mask, RowContext context) {
        boolean wasFillingNew = context.isFillingNew;
        context.isFillingNew |= current == null;
        try {
            return model.isImmutable() || (current == null && model.isMadeFromValues())
                    ? create(current, row, at, mask, context)
                    : fill(current == null ? model.newInstance() : current, row, at, mask, context);
        } finally {
            context.isFillingNew = wasFillingNew;
        }
    }

    private Object create(@Nullable Object current, Row row, int at, boolean[] mask, RowContext context) {
        var values = new @Nullable Object[members.length];
        for (int i = 0; i < members.length; i++) {
            Object before = current == null ? null : properties[i].get(current);
            Object value = members[i].value(before, row, at, mask, context);
            boolean isRefused = value == null && properties[i].type().isNonNull();
            if (isRefused && before == null && model.defaultsToNull(i)) {
                throw lacking(i);
            }
            boolean isUnknown = isRefused || (current == null && !mask[members[i].slot]);
            values[i] = !isUnknown ? value : before != null ? before : ClassModel.ABSENT;
        }
        return model.create(values);
    }

    private Object fill(Object holder, Row row, int at, boolean[] mask, RowContext context) {
        // Sorted collections go last, since their comparators may read the other fields.
        List<Integer> sorted = List.of();
        for (int i = 0; i < members.length; i++) {
            if (members[i] instanceof PrimitiveField primitive) {
                primitive.writeTo(holder, row, at, mask);
            } else if (members[i] instanceof EncodedMember && isSorted(properties[i].get(holder))) {
                sorted = sorted.isEmpty() ? new ArrayList<>() : sorted;
                sorted.add(i);
            } else {
                fill(holder, i, row, at, mask, context);
            }
        }
        for (int i = 0; i < sorted.size(); i++) {
            fill(holder, sorted.get(i), row, at, mask, context);
        }
        return holder;
    }

    private static boolean isSorted(@Nullable Object value) {
        return (value instanceof Collection<?> || value instanceof Map<?, ?>) && Containers.isOrdered(value);
    }

    private void fill(Object holder, int index, Row row, int at, boolean[] mask, RowContext context) {
        Object before = properties[index].get(holder);
        boolean same = members[index].matches(before, row, at, mask, context);
        Object value = same ? before : members[index].value(before, row, at, mask, context);
        if (value == null && properties[index].type().isNonNull()) {
            if (before == null) {
                throw lacking(index);
            }
        } else if (!same) {
            properties[index].set(holder, value);
        }
    }

    private MalformedPacketException lacking(int index) {
        return new MalformedPacketException(
                nameOf(index) + " may not be null, and the other side sent no value that it can hold");
    }

    private String nameOf(int index) {
        return type.getSimpleName() + "." + properties[index].name();
    }

    /** An instance that {@link #write} may change without touching the original's own fields. */
    Object copy(Object original) {
        if (model.isImmutable()) {
            return original;
        }
        var values = new @Nullable Object[properties.length];
        for (int i = 0; i < values.length; i++) {
            Object value = properties[i].get(original);
            values[i] = initializers[i].mayReadItsOwner(value) ? ClassModel.ABSENT : value;
        }
        Object copy = model.create(values);
        for (int i = 0; i < values.length; i++) {
            if (values[i] == ClassModel.ABSENT) {
                Containers.refill(requireNonNull(properties[i].get(copy)), requireNonNull(properties[i].get(original)));
            }
        }
        return copy;
    }

    /** A new instance with the class's defaults; null if they are all zero, as a record's are. */
    @Nullable
    Object blank() {
        if (!model.isMadeFromValues()) {
            return model.newInstance();
        }
        return model.isImmutable() && Arrays.stream(properties).noneMatch(Property::hasDefault) ? null : model.blank();
    }

    /** Whether a change of any value gives a new instance. */
    boolean isMadeAnew() {
        return model.isImmutable();
    }

    /** Whether one instance always reads as the same slots. */
    boolean isImmutable() {
        return model.isImmutable() && Arrays.stream(members).allMatch(Member::isImmutable);
    }
}
