package dev.dimension.kotlin;

import static java.util.Objects.requireNonNull;

import dev.dimension.packets.internal.model.ClassModel;
import dev.dimension.packets.internal.model.JavaType;
import dev.dimension.packets.internal.model.Property;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kotlin.metadata.Attributes;
import kotlin.metadata.KmClass;
import kotlin.metadata.KmClassifier;
import kotlin.metadata.KmProperty;
import kotlin.metadata.KmType;
import kotlin.metadata.Visibility;
import kotlin.metadata.jvm.JvmExtensionsKt;
import kotlin.metadata.jvm.JvmFieldSignature;
import org.jspecify.annotations.Nullable;

/** The properties of a class and its superclasses that travel, matched with what Kotlin declares for each. */
final class Members {
    /**
     * @param declared null for a field of Java's
     * @param bare the value class whose bare value it holds
     */
    record Member(
            Property property,
            @Nullable KmProperty declared,
            @Nullable ValueClass bare) {
        /** Runs the {@code init} blocks of its value class. */
        void check(@Nullable Object value) {
            if (bare != null
                    && (value != null
                            || !Attributes.isNullable(requireNonNull(declared).getReturnType()))) {
                bare.check(value);
            }
        }
    }

    private static final String DELEGATE = "$delegate";

    private final List<Member> all = new ArrayList<>();
    private boolean hasDelegates;
    private boolean hasHiddenState;

    Members(ClassModel reflected) {
        for (Property property : reflected.properties()) {
            Field field = property.field();
            KmProperty declared = field == null ? null : declarationOf(field);
            if (field == null || declared == null) {
                all.add(new Member(property, null, null));
            } else {
                add(property, declared, asSuperclass(reflected.type(), field.getDeclaringClass()));
            }
        }
        for (Class<?> type = reflected.type().raw(); type != null; type = type.getSuperclass()) {
            hasHiddenState |= KotlinClasses.metadataOf(type) != null
                    && Arrays.stream(type.getDeclaredFields())
                            .anyMatch(field -> field.getName().startsWith("$$delegate_"));
        }
    }

    List<Member> all() {
        return all;
    }

    List<Property> properties() {
        List<Property> properties = new ArrayList<>();
        all.forEach(member -> properties.add(member.property()));
        return properties;
    }

    boolean areAllJavas() {
        return !hasDelegates && all.stream().allMatch(member -> member.declared() == null);
    }

    /** Whether an instance works only if a constructor has run. */
    boolean hasDelegates() {
        return hasDelegates || hasHiddenState;
    }

    /** Whether it has a delegate that does not travel, and that may have captured a parameter of the constructor. */
    boolean hasHiddenState() {
        return hasHiddenState;
    }

    private static @Nullable KmProperty declarationOf(Field field) {
        KmClass owner = KotlinClasses.metadataOf(field.getDeclaringClass());
        for (KmProperty property : owner == null ? List.<KmProperty>of() : owner.getProperties()) {
            JvmFieldSignature signature = JvmExtensionsKt.getFieldSignature(property);
            if (signature != null && signature.getName().equals(field.getName())) {
                return property;
            }
        }
        return null;
    }

    /** As {@link JavaType#as}, and with what each class on the way says of null in its superclass's arguments. */
    private static JavaType asSuperclass(JavaType type, Class<?> wanted) {
        if (type.raw() == wanted) {
            return type;
        }
        JavaType parent = type.as(type.raw().getSuperclass());
        KmClass metadata = KotlinClasses.metadataOf(type.raw());
        for (KmType supertype : metadata == null ? List.<KmType>of() : metadata.getSupertypes()) {
            if (supertype.getClassifier() instanceof KmClassifier.Class named
                    && KotlinClasses.load(named.getName(), type.raw()) == parent.raw()) {
                parent = Nullability.apply(supertype, parent);
            }
        }
        return asSuperclass(parent, wanted);
    }

    private void add(Property reflected, KmProperty declared, JavaType owner) {
        all.removeIf(inherited -> inherited.declared() != null
                && inherited.declared().getName().equals(declared.getName())
                && Attributes.getVisibility(inherited.declared()) != Visibility.PRIVATE); // This one overrides it.
        Field field = requireNonNull(reflected.field());
        if (!Attributes.isDelegated(declared)) {
            all.add(typed(reflected, declared, owner, owner.resolve(field.getGenericType()), field.getType()));
        } else if (Attributes.isVar(declared)) {
            hasDelegates = true;
            all.add(delegated(reflected, declared, owner));
        } else {
            hasDelegates = true;
            hasHiddenState = true;
        }
    }

    private static Member delegated(Property reflected, KmProperty declared, JavaType owner) {
        Method getter = KotlinClasses.method(
                owner.raw(),
                requireNonNull(JvmExtensionsKt.getGetterSignature(declared)).getName());
        Method setter = KotlinClasses.method(
                owner.raw(),
                requireNonNull(JvmExtensionsKt.getSetterSignature(declared)).getName(),
                getter.getReturnType());
        Property property = reflected
                .withName(reflected.name().endsWith(DELEGATE) ? declared.getName() : reflected.name())
                .withAccessors(
                        instance -> read(getter, instance),
                        (instance, value) -> KotlinClasses.call(setter, instance, value));
        return typed(property, declared, owner, owner.resolve(getter.getGenericReturnType()), getter.getReturnType());
    }

    /** A property of {@code Delegates.notNull} throws until it is set. It reads as null until then, as a lateinit one does. */
    private static @Nullable Object read(Method getter, Object instance) {
        try {
            return KotlinClasses.call(getter, instance);
        } catch (IllegalArgumentException e) {
            if (e.getCause() instanceof IllegalStateException
                    && !getter.getReturnType().isPrimitive()) {
                return null;
            }
            throw e;
        }
    }

    private static Member typed(
            Property property, KmProperty declared, JavaType owner, JavaType type, Class<?> erased) {
        KmType kotlin = declared.getReturnType();
        ValueClass bare = ValueClass.bareIn(kotlin, erased, owner.raw());
        if (bare == null) {
            return new Member(property.withType(Nullability.apply(kotlin, type)), declared, null);
        }
        JavaType inside = bare.bareType(type);
        var unchecked = new Member(property, declared, bare);
        Property checked = property.withType(Attributes.isNullable(kotlin) ? inside.withNonNull(false) : inside)
                .withAccessors(property::get, (instance, value) -> {
                    unchecked.check(value);
                    property.set(instance, value);
                });
        return new Member(checked, declared, bare);
    }
}
