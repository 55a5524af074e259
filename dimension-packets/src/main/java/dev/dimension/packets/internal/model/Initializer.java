package dev.dimension.packets.internal.model;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a class's own code puts in one of its fields. It is learnt from blank instances, at first need, since making
 * them runs a game's constructors. Any thread may use one.
 */
public final class Initializer {
    /** Of a value that is not a field's own, such as an element. */
    public static final Initializer NONE = new Initializer(null, null);

    private record Probe(@Nullable Object prototype, boolean isPrivate) {}

    private final @Nullable ClassModel owner;
    private final @Nullable Property property;
    private volatile @Nullable Probe probe;

    Initializer(@Nullable ClassModel owner, @Nullable Property property) {
        this.owner = owner;
        this.property = property;
    }

    /** One such value, to look at. Do not change it. */
    public @Nullable Object prototype() {
        return probe().prototype;
    }

    /** Whether each instance gets a value of its own. A shared one, such as a constant, must never be written to. */
    public boolean isPrivate() {
        return probe().isPrivate;
    }

    /** A value that may be emptied and filled: the field's own if it is given, or else a new one. */
    public @Nullable Object reusable(@Nullable Object initial) {
        Probe known = probe();
        if (!known.isPrivate || known.prototype == null) {
            return null;
        }
        return initial != null && initial.getClass() == known.prototype.getClass() ? initial : valueIn(blank());
    }

    private Probe probe() {
        Probe known = probe;
        if (known == null) {
            Object blank = blank();
            Object first = valueIn(blank);
            known = new Probe(first, first != null && first != valueIn(blank()) && holders(blank, first) == 1);
            probe = known;
        }
        return known;
    }

    /** Whether a collection's capacity or overrides may come from a made-up argument, and so would lose elements. */
    boolean mayBeMisconfigured(Object container) {
        boolean isBounded = Containers.isConcurrent(container, "ArrayBlocking")
                || Containers.isConcurrent(container, "LinkedBlocking");
        return owner != null
                && owner.needsArguments()
                && (isBounded || Instantiator.captures(container.getClass(), "val$"));
    }

    /**
     * Whether the owner's other fields may look at this very collection, so that it must be refilled and not replaced: a
     * transient view such as {@code map.keySet()}, or a comparator such as {@code comparing(map::get)}.
     */
    boolean mayBeWatched() {
        Field field = property == null ? null : property.directField();
        if (owner == null || owner.isMadeFromValues() || field == null || !Modifier.isFinal(field.getModifiers())) {
            return false;
        }
        Object blank = isPrivate() ? blank() : null;
        if (blank == null) {
            return false;
        }
        for (Property other : owner.properties()) {
            Object value = read(other, blank);
            if (!other.equals(property) && value != null && Containers.comparatorOf(value) != null) {
                return true;
            }
        }
        return ClassScanner.transientContainersOf(blank).stream()
                .anyMatch(value -> !Containers.extendsAConcreteOne(value.getClass()));
    }

    /** Whether a value has a comparator that was made anew with an owner that is filled in, and so may read that owner. */
    public boolean mayReadItsOwner(@Nullable Object value) {
        Object own =
                value instanceof Collection<?> || value instanceof Map<?, ?> ? Containers.comparatorOf(value) : null;
        boolean isFilledIn = owner != null && !owner.isMadeFromValues() && !owner.isImmutable();
        Object prototype = own != null && isFilledIn && isPrivate() ? prototype() : null;
        return own != null && prototype != null && !own.equals(Containers.comparatorOf(prototype));
    }

    /** Whether setting the value runs none of the game's code. */
    boolean isOfAPlainField() {
        return property != null && property.directField() != null;
    }

    private long holders(@Nullable Object blank, Object value) {
        return owner == null || blank == null
                ? 0
                : owner.properties().stream()
                        .filter(other -> read(other, blank) == value)
                        .count();
    }

    private @Nullable Object blank() {
        return owner == null || property == null || owner.takesPlaceholder(property) ? null : owner.specimen();
    }

    private @Nullable Object valueIn(@Nullable Object blank) {
        return blank == null || property == null ? null : read(property, blank);
    }

    /** A getter may refuse until its property is set, as that of Kotlin's {@code Delegates.notNull} does. */
    private static @Nullable Object read(Property property, Object blank) {
        try {
            return property.get(blank);
        } catch (RuntimeException unset) {
            return null;
        }
    }
}
