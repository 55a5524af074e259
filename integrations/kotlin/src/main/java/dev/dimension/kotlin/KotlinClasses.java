package dev.dimension.kotlin;

import dev.dimension.packets.internal.model.UnsendableTypeException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import kotlin.Metadata;
import kotlin.metadata.KmClass;
import kotlin.metadata.jvm.KotlinClassMetadata;
import org.jspecify.annotations.Nullable;

/** Reads a class's Kotlin metadata, and reaches the members that it names. Any thread may call. */
final class KotlinClasses {
    private static final Map<Class<?>, KmClass> READ = Collections.synchronizedMap(new WeakHashMap<>());

    private KotlinClasses() {}

    /** Null for a class that was not written in Kotlin. */
    static @Nullable KmClass metadataOf(Class<?> type) {
        Metadata annotation = type.getDeclaredAnnotation(Metadata.class);
        if (annotation == null || annotation.k() != KotlinClassMetadata.CLASS_KIND) {
            return null;
        }
        // Leniently, so that a game may use a later compiler than this library knows.
        return READ.computeIfAbsent(
                type, absent -> ((KotlinClassMetadata.Class) KotlinClassMetadata.readLenient(annotation)).getKmClass());
    }

    /** The class of a name in {@code user}'s metadata; null for one such as {@code kotlin/Int}, which has none. */
    static @Nullable Class<?> load(String name, Class<?> user) {
        String binaryName = (name.startsWith(".") ? name.substring(1) : name.replace('.', '$')).replace('/', '.');
        try {
            return Class.forName(binaryName, false, user.getClassLoader());
        } catch (ClassNotFoundException builtIn) {
            return null;
        }
    }

    static Method method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            Method method = owner.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException | RuntimeException e) {
            throw unreachable(owner, name);
        }
    }

    static Object constant(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field.get(null);
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw unreachable(owner, name);
        }
    }

    static UnsendableTypeException unreachable(Class<?> owner, String member) {
        return new UnsendableTypeException(
                owner, "hides or has lost " + member + "; open its package, and keep its members when you obfuscate");
    }

    /** What the game's code throws comes out as an {@link IllegalArgumentException}. */
    static @Nullable Object call(Executable code, @Nullable Object owner, @Nullable Object... arguments) {
        try {
            return code instanceof Method method
                    ? method.invoke(owner, arguments)
                    : ((Constructor<?>) code).newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException(code + " threw", e.getCause());
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(code + " threw", e); // TeaVM does not wrap it.
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(code + " was opened at registration but is closed", e);
        }
    }
}
