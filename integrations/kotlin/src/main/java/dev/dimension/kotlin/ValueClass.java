package dev.dimension.kotlin;

import static java.util.Objects.requireNonNull;

import dev.dimension.packets.internal.model.JavaType;
import dev.dimension.packets.internal.model.TypeAdapter;
import dev.dimension.packets.internal.model.TypeModel;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import kotlin.metadata.Attributes;
import kotlin.metadata.KmClass;
import kotlin.metadata.KmClassifier;
import kotlin.metadata.KmType;
import org.jspecify.annotations.Nullable;

/**
 * A value class, which travels as the value inside it. The compiler leaves that bare in most fields, and boxes it in a
 * collection. Either way its {@code init} blocks run on what arrives.
 */
final class ValueClass {
    private final Class<?> type;
    private final KmType inside;
    private final Method unbox;
    private final Method box;
    private final Method init;
    /** Set if the value inside is the bare value of another. */
    private final @Nullable ValueClass nested;

    private ValueClass(Class<?> type, KmType inside) {
        this.type = type;
        this.inside = inside;
        unbox = KotlinClasses.method(type, "unbox-impl");
        box = KotlinClasses.method(type, "box-impl", unbox.getReturnType());
        init = KotlinClasses.method(type, "constructor-impl", unbox.getReturnType());
        nested = bareIn(inside, unbox.getReturnType(), type);
    }

    static @Nullable ValueClass of(Class<?> type) {
        KmClass metadata = KotlinClasses.metadataOf(type);
        KmType inside = metadata == null ? null : metadata.getInlineClassUnderlyingType();
        return inside == null ? null : new ValueClass(type, inside);
    }

    /** The value class whose bare value stands where Kotlin declares a type; null if there is none, or it is boxed. */
    static @Nullable ValueClass bareIn(KmType declared, Class<?> compiled, Class<?> user) {
        Class<?> named = declared.getClassifier() instanceof KmClassifier.Class classifier
                ? KotlinClasses.load(classifier.getName(), user)
                : null;
        return named == null || named == compiled ? null : of(named);
    }

    /** The compiled type of the bare value, with what Kotlin says of null. */
    JavaType bareType(JavaType compiled) {
        if (nested == null) {
            return Nullability.apply(inside, compiled);
        }
        JavaType bare = nested.bareType(compiled);
        return Attributes.isNullable(inside) ? bare.withNonNull(false) : bare;
    }

    /** Runs the {@code init} blocks. */
    void check(@Nullable Object bare) {
        if (nested != null && (bare != null || !Attributes.isNullable(inside))) {
            nested.check(bare);
        }
        KotlinClasses.call(init, null, bare);
    }

    Object box(@Nullable Object bare) {
        check(bare);
        return requireNonNull(KotlinClasses.call(box, null, bare));
    }

    TypeAdapter<Object, Object> adapterFor(JavaType boxed) {
        JavaType bare = bareType(boxed.resolve(TypeModel.fieldsOf(type).get(0).getGenericType()));
        // Null stands for no value at all, so a null inside one needs a list around it.
        boolean needsList = !bare.isNonNull() && !bare.raw().isPrimitive();
        return new TypeAdapter<>() {
            @Override
            public JavaType standIn() {
                if (needsList) {
                    return JavaType.of(List.class, bare);
                }
                return bare.raw().isPrimitive()
                        ? JavaType.of(
                                Array.get(Array.newInstance(bare.raw(), 1), 0).getClass())
                        : bare.withNonNull(false);
            }

            @Override
            public Object toStandIn(Object value) {
                Object inner = KotlinClasses.call(unbox, value);
                return needsList ? Collections.singletonList(inner) : requireNonNull(inner);
            }

            @Override
            public Object fromStandIn(Object standIn, @Nullable Object initial, LongConsumer charge) {
                if (needsList && ((List<?>) standIn).size() != 1) {
                    throw new IllegalArgumentException("a " + type.getSimpleName() + " holds exactly one value");
                }
                return box(needsList ? ((List<?>) standIn).get(0) : standIn);
            }
        };
    }
}
