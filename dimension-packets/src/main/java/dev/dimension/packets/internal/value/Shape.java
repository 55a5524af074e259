package dev.dimension.packets.internal.value;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one kind of local value meets the wire. Shapes form a graph, since a struct may contain itself. */
abstract class Shape {
    /** Describes this shape, and its parts through {@link Description#of}. */
    abstract ValueType describe(Description description);

    abstract void write(WireOutput out, @Nullable Object value);

    /** A reader of what the other side describes as {@code remote}, or null if that is another kind of value. */
    abstract @Nullable ValueReader readerFrom(ValueType remote, SchemaResolver resolver);

    /** Turns what a script or a caller gives for a field of a run-time type into the value that is kept. */
    @Nullable
    Object coerce(@Nullable Object value) {
        return value;
    }

    /** What a field holds when it has no class to give it a default. */
    @Nullable
    Object zero() {
        return null;
    }

    /** Whether a hash table can order these values, and so stays quick however their hashes collide. */
    boolean isComparable() {
        return false;
    }

    /** Whether a hash table never looks inside these values. */
    boolean isHashedByIdentity() {
        return false;
    }

    boolean isNonNull() {
        return false;
    }

    /** Whether its readers look at what the field's initialiser made. */
    boolean usesInitial() {
        return false;
    }

    /** The kind of value, for an error message. */
    abstract String kind();

    final IllegalArgumentException cannotHold(@Nullable Object value) {
        String given = value == null ? "null" : value.getClass().getSimpleName();
        if (value != null && given.equals(kind())) { // As java.sql.Date has the name of the class that it extends.
            given = value.getClass().getName();
        }
        return new IllegalArgumentException("expected " + kind() + " but got " + given);
    }

    /** The walk that turns a graph of shapes into a tree of types. */
    static final class Description {
        private final List<Shape> enclosing = new ArrayList<>();
        private int nodes;
        private int depth = -1;

        ValueType of(Shape shape) {
            count(1);
            depth++;
            requireDepth();
            ValueType type = shape.describe(this);
            depth--;
            return type;
        }

        /** Describes a struct or a hierarchy, or refers to it if the walk is inside it already. */
        ValueType enclose(Shape object, Supplier<ValueType> describe) {
            int outer = enclosing.indexOf(object);
            if (outer >= 0) {
                return new ValueType.Enclosing(enclosing.size() - 1 - outer);
            }
            enclosing.add(object);
            ValueType type = describe.get();
            enclosing.remove(enclosing.size() - 1);
            return type;
        }

        /** Describes the cases of a hierarchy, which {@link TypeCodec} states two levels further in. */
        void ofCases(int cases, Runnable describe) {
            count(2 + cases);
            depth += 2;
            requireDepth();
            describe.run();
            depth -= 2;
        }

        private void requireDepth() {
            if (depth > Limits.MAX_SCHEMA_DEPTH) {
                throw new IllegalArgumentException(
                        "types are nested more than " + Limits.MAX_SCHEMA_DEPTH + " deep; flatten them");
            }
        }

        void count(int more) {
            nodes += more;
            if (nodes > Limits.MAX_SCHEMA_NODES) {
                throw new IllegalArgumentException("there are more than " + Limits.MAX_SCHEMA_NODES
                        + " fields and enum constants, nested ones included; split the type");
            }
        }
    }
}
