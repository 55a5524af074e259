package dev.dimension.kotlin;

import static java.util.Objects.requireNonNull;

import dev.dimension.kotlin.Members.Member;
import dev.dimension.packets.internal.model.ClassModel;
import dev.dimension.packets.internal.model.Property;
import dev.dimension.packets.internal.model.UnsendableTypeException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import kotlin.jvm.internal.DefaultConstructorMarker;
import kotlin.metadata.Attributes;
import kotlin.metadata.KmClass;
import kotlin.metadata.KmConstructor;
import kotlin.metadata.KmValueParameter;
import kotlin.metadata.jvm.JvmExtensionsKt;
import org.jspecify.annotations.Nullable;

/** Makes instances as Kotlin code does, so that default arguments, {@code init} blocks and delegates all take effect. */
final class PrimaryConstructor {
    /** @param member the property of its name and type, if there is one */
    private record Parameter(
            String name, Class<?> type, @Nullable Member member, boolean hasDefault) {}

    private static final List<Class<?>> PRIMITIVES = List.of(
            boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class);
    private static final String PRIMITIVE_CODES = "ZBCSIJFD";

    private final List<Parameter> parameters = new ArrayList<>();
    private final boolean isData;
    private final Constructor<?> plain;
    /** Takes the same, then a bit for each argument that is left out, and a marker. */
    private final @Nullable Constructor<?> withDefaults;

    private PrimaryConstructor(Class<?> type, KmConstructor declared, Members members, boolean isData) {
        this.isData = isData;
        String descriptor =
                requireNonNull(JvmExtensionsKt.getSignature(declared)).getDescriptor();
        plain = Arrays.stream(type.getDeclaredConstructors())
                .filter(each -> descriptorOf(each).equals(descriptor))
                .findFirst()
                .orElseThrow(() -> KotlinClasses.unreachable(type, "its constructor"));
        for (KmValueParameter parameter : declared.getValueParameters()) {
            Member member = members.all().stream()
                    .filter(each -> each.declared() != null
                            && each.declared().getName().equals(parameter.getName())
                            && each.declared().getReturnType().equals(parameter.getType()))
                    .findFirst()
                    .orElse(null);
            parameters.add(new Parameter(
                    parameter.getName(),
                    plain.getParameterTypes()[parameters.size()],
                    member,
                    Attributes.getDeclaresDefaultValue(parameter)));
        }
        withDefaults = parameters.stream().noneMatch(Parameter::hasDefault)
                ? null
                : Arrays.stream(type.getDeclaredConstructors())
                        .filter(this::takesDefaults)
                        .findFirst()
                        .orElseThrow(() -> KotlinClasses.unreachable(type, "its constructor"));
        plain.setAccessible(true);
        if (withDefaults != null) {
            withDefaults.setAccessible(true);
        }
    }

    /** The model with instances made by the primary constructor, unless that needs what does not travel. */
    static ClassModel use(ClassModel model, KmClass metadata, Members members) {
        Class<?> type = model.type().raw();
        KmConstructor declared = metadata.getConstructors().stream()
                .filter(each -> !Attributes.isSecondary(each))
                .findFirst()
                .orElse(null);
        boolean takesValues = declared != null && !declared.getValueParameters().isEmpty();
        // A subclass of a collection has a way of its own to be made.
        boolean hasElements = model.properties().stream().anyMatch(property -> property.field() == null);
        if (declared == null || !takesValues || hasElements) {
            return model;
        }
        var constructor = new PrimaryConstructor(type, declared, members, Attributes.isData(metadata));
        return constructor.isUsable(members) ? constructor.applyTo(model, members) : model;
    }

    /** Not by {@code MethodType} or {@code descriptorString}, which a browser lacks. */
    private static String descriptorOf(Constructor<?> constructor) {
        var descriptor = new StringBuilder("(");
        Arrays.stream(constructor.getParameterTypes()).forEach(type -> descriptor.append(descriptorOf(type)));
        return descriptor.append(")V").toString();
    }

    private static String descriptorOf(Class<?> type) {
        if (type.isArray()) {
            return "[" + descriptorOf(type.getComponentType());
        }
        return type.isPrimitive()
                ? PRIMITIVE_CODES.substring(PRIMITIVES.indexOf(type), PRIMITIVES.indexOf(type) + 1)
                : "L" + type.getName().replace('.', '/') + ";";
    }

    private boolean takesDefaults(Constructor<?> candidate) {
        Class<?>[] types = candidate.getParameterTypes();
        int count = parameters.size();
        if (types.length != count + masks() + 1 || types[types.length - 1] != DefaultConstructorMarker.class) {
            return false;
        }
        for (int i = 0; i < types.length - 1; i++) {
            if (i < count
                    ? types[i] != parameters.get(i).type && ValueClass.of(types[i]) == null
                    : types[i] != int.class) {
                return false;
            }
        }
        return true;
    }

    private int masks() {
        return (parameters.size() + Integer.SIZE - 1) / Integer.SIZE;
    }

    private boolean isUsable(Members members) {
        Class<?>[] types = plain.getParameterTypes();
        if (types.length > parameters.size() && types[parameters.size()] != DefaultConstructorMarker.class) {
            return false; // A local class, which takes what it has captured.
        }
        for (Parameter parameter : parameters) {
            if (parameter.member != null || (parameter.hasDefault && !members.hasHiddenState())) {
                continue;
            }
            if (!members.hasDelegates()) {
                return false;
            }
            if (members.hasHiddenState() || blank(parameter.type) == null) {
                throw new UnsendableTypeException(
                        plain.getDeclaringClass(),
                        "has a delegate that may need the parameter " + parameter.name
                                + ", which does not travel; make that a val, or mark the delegate @delegate:Transient");
            }
        }
        return true;
    }

    private static @Nullable Object blank(Class<?> type) {
        return type == String.class ? "" : Array.get(Array.newInstance(type, 1), 0);
    }

    private ClassModel applyTo(ClassModel model, Members members) {
        List<Property> properties = new ArrayList<>(members.properties());
        List<String> names = new ArrayList<>();
        for (Parameter parameter : parameters) {
            if (parameter.member != null) {
                Property property = parameter.member.property();
                names.add(property.name());
                properties.set(properties.indexOf(property), parameter.hasDefault ? property.withDefault() : property);
            }
        }
        ClassModel made = model.withProperties(properties).withConstructor(names, this::create);
        boolean isValue = isData
                && members.all().stream()
                        .allMatch(member -> member.declared() != null && !Attributes.isVar(member.declared()));
        return isValue ? made.asImmutable() : made;
    }

    private Object create(@Nullable Object[] values) {
        int count = parameters.size();
        var given = new @Nullable Object[count];
        boolean isWhole = true;
        for (int i = 0, next = 0; i < count; i++) {
            Parameter parameter = parameters.get(i);
            if (parameter.member == null) {
                given[i] = parameter.hasDefault ? ClassModel.ABSENT : blank(parameter.type);
            } else {
                given[i] = values[next++];
                if (given[i] != ClassModel.ABSENT) {
                    parameter.member.check(given[i]);
                }
            }
            isWhole &= given[i] != ClassModel.ABSENT;
        }
        Object instance = requireNonNull(
                isWhole
                        ? KotlinClasses.call(plain, null, Arrays.copyOf(given, plain.getParameterTypes().length))
                        : KotlinClasses.call(requireNonNull(withDefaults), null, withMasks(given)));
        if (!isData) {
            restore(instance, given);
        }
        return instance;
    }

    private @Nullable Object[] withMasks(@Nullable Object[] given) {
        Class<?>[] types = requireNonNull(withDefaults).getParameterTypes();
        var arguments = new @Nullable Object[types.length];
        int[] masks = new int[masks()];
        for (int i = 0; i < given.length; i++) {
            if (given[i] == ClassModel.ABSENT) {
                masks[i / Integer.SIZE] |= 1 << (i % Integer.SIZE);
                arguments[i] = blank(types[i]);
            } else {
                boolean isBoxedHere = types[i] != parameters.get(i).type;
                arguments[i] =
                        isBoxedHere ? requireNonNull(ValueClass.of(types[i])).box(given[i]) : given[i];
            }
        }
        for (int i = 0; i < masks.length; i++) {
            arguments[given.length + i] = masks[i];
        }
        return arguments;
    }

    /** Outside a data class, a property may be computed from the parameter of its name, which must not happen twice. */
    private void restore(Object instance, @Nullable Object[] given) {
        for (int i = 0; i < given.length; i++) {
            Member member = parameters.get(i).member;
            if (member != null
                    && given[i] != ClassModel.ABSENT
                    && !Objects.equals(member.property().get(instance), given[i])) {
                member.property().set(instance, given[i]);
            }
        }
    }
}
