package dev.dimension.packets.internal.model;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the empty instances of a class, by its constructor without arguments if it has one.
 *
 * <p>Any other constructor expects real arguments and may do anything with them, so it is passed over where the
 * platform allows. It is called with blank ones only when an instance would not work without it: when the class is a
 * collection, or gives one of its collections a behaviour.
 */
final class Instantiator implements Supplier<Object> {
    private static final Object[] NO_ARGUMENTS = {};

    private final Class<?> type;
    private final List<Property> properties;
    private final TypeModel model;
    private volatile @Nullable Supplier<Object> chosen;

    Instantiator(Class<?> type, List<Property> properties, TypeModel model) {
        this.type = type;
        this.properties = properties;
        this.model = model;
    }

    @Override
    public Object get() {
        return requirePossible().get();
    }

    Supplier<Object> requirePossible() {
        Supplier<Object> known = chosen;
        if (known == null) {
            known = choose();
            chosen = known;
        }
        return known;
    }

    boolean needsArguments() {
        return Arrays.stream(type.getDeclaredConstructors()).allMatch(each -> each.getParameterTypes().length > 0);
    }

    private Supplier<Object> choose() {
        var constructors = new ArrayList<Constructor<?>>(Arrays.asList(type.getDeclaredConstructors()));
        // By name too, so that both sides make the same choice.
        constructors.sort(Comparator.<Constructor<?>>comparingInt(each -> each.getParameterTypes().length)
                .thenComparing(each -> Arrays.toString(each.getParameterTypes())));
        if (!needsArguments()) {
            Constructor<?> plain = Reflection.open(constructors.get(0), type);
            return () -> call(plain, NO_ARGUMENTS);
        }
        if (isInner()) {
            throw new UnsendableTypeException(type, "is an inner class; make it a static or top-level class");
        }
        Supplier<Object> bare =
                Containers.isContainer(type) ? null : model.reflection().allocatorOf(type);
        if (bare == null || properties.stream().anyMatch(this::mayHaveBehaviour)) {
            for (Constructor<?> constructor : constructors) {
                for (boolean isPicky : List.of(false, true)) {
                    Supplier<Object> withBlanks = () -> callWithBlanks(constructor, isPicky);
                    Object trial = attempt(constructor, withBlanks);
                    if (trial != null
                            && (bare == null || properties.stream().anyMatch(it -> hasBehaviour(it, trial)))) {
                        return withBlanks;
                    } else if (trial != null) {
                        break;
                    }
                }
            }
        }
        if (bare == null) {
            throw new UnsendableTypeException(
                    type, "has no constructor that takes empty arguments; add one without any, which may be private");
        }
        return bare;
    }

    private boolean isInner() {
        return captures(type, "val$")
                || captures(type, "this$")
                || type.isAnonymousClass()
                || (type.isMemberClass() && !Modifier.isStatic(type.getModifiers()));
    }

    /** By the names that the compiler gives to what a class captures. */
    static boolean captures(Class<?> type, String prefix) {
        return Arrays.stream(type.getDeclaredFields())
                .anyMatch(field -> field.getName().startsWith(prefix));
    }

    private boolean mayHaveBehaviour(Property property) {
        Class<?> declared = property.type().raw();
        return Containers.isContainer(declared)
                || (!TypeModel.isOfTheJdk(declared) && model.adapterOf(property.type()) != null);
    }

    private boolean hasBehaviour(Property property, Object instance) {
        Object value = mayHaveBehaviour(property) ? property.get(instance) : null;
        return value != null
                && (!Containers.isContainer(value.getClass()) || Containers.hasBehaviour(property.type(), value));
    }

    private @Nullable Object attempt(Constructor<?> constructor, Supplier<Object> withBlanks) {
        try {
            Reflection.open(constructor, type);
            return withBlanks.get();
        } catch (RuntimeException refused) { // TeaVM does not wrap what a constructor throws.
            return null;
        }
    }

    /** @param isPicky whether the constructor refuses zeros and nulls */
    private Object callWithBlanks(Constructor<?> constructor, boolean isPicky) {
        Type[] generic = constructor.getGenericParameterTypes(); // TeaVM lists none, unless one of them is generic.
        @Nullable
        Object[] arguments = Arrays.stream(generic.length == 0 ? constructor.getParameterTypes() : generic)
                .map(JavaType::of)
                .map(parameter -> isPicky ? placeholderOf(parameter) : Blanks.emptyOf(parameter))
                .toArray();
        Object instance = call(constructor, arguments);
        for (Property property : isPicky ? properties : List.<Property>of()) {
            Object value = property.get(instance);
            if (!Containers.isContainer(property.type().raw())
                    && Arrays.stream(arguments).anyMatch(it -> it == value)) {
                property.set(instance, Blanks.zero(property.type()));
            }
        }
        return instance;
    }

    /** An object only for a class that travels: a texture or a native handle is not safe without its constructor. */
    @Nullable
    Object placeholderOf(JavaType parameter) {
        Class<?> raw = parameter.raw();
        boolean travels = raw.isPrimitive()
                || properties.stream().anyMatch(it -> it.type().raw() == raw);
        return travels ? Blanks.placeholderOf(parameter, model) : Blanks.emptyOf(parameter);
    }

    static Object call(Constructor<?> constructor, @Nullable Object[] arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            String name = constructor.getDeclaringClass().getSimpleName();
            throw new IllegalArgumentException("the constructor of " + name + " threw", e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(constructor + " was opened at registration but is closed", e);
        }
    }
}
