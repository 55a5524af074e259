package dev.dimension.browser.internal.jdk;

import dev.dimension.browser.internal.platform.BrowserPlatform;
import dev.dimension.endpoint.platform.Platform;
import dev.dimension.packets.internal.value.JdkValue;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Single methods for classes that TeaVM has. */
public final class Methods {
    /** A page is not told. It is what the smaller of today's phones give one. */
    private static final long HEAP_BYTES = 512 << 20;

    private Methods() {}

    @MethodOf(value = Platform.class, isStatic = true)
    public static Platform system() {
        return BrowserPlatform.system();
    }

    @MethodOf(value = Files.class, isStatic = true)
    public static Path setLastModifiedTime(Path file, FileTime time) {
        file.toFile().setLastModified(time.toMillis());
        return file;
    }

    /** TeaVM's rounds a negative half down, and the JVM's rounds it up. */
    @MethodOf(value = Math.class, isStatic = true)
    public static long round(double value) {
        double floor = Math.floor(value);
        return (long) (value - floor >= 0.5 ? floor + 1 : floor);
    }

    @MethodOf(value = Math.class, isStatic = true)
    public static int round(float value) {
        return (int) Math.floor(value + 0.5d);
    }

    @MethodOf(Duration.class)
    @SuppressWarnings("JavaDurationGetSecondsToToSeconds") // This is that method.
    public static long toSeconds(Duration duration) {
        return duration.getSeconds();
    }

    @MethodOf(Runtime.class)
    public static long maxMemory(Runtime runtime) {
        return HEAP_BYTES;
    }

    @MethodOf(ByteArrayOutputStream.class)
    public static void writeBytes(ByteArrayOutputStream out, byte[] bytes) {
        out.write(bytes, 0, bytes.length);
    }

    /** TeaVM's Wasm can take one interface for a subtype of another that it does not extend. */
    @MethodOf(Class.class)
    public static boolean isAssignableFrom(Class<?> type, Class<?> other) {
        if (type == other || type == Object.class) {
            return type == other || !other.isPrimitive();
        }
        if (type.isArray()) {
            return other.isArray() && isAssignableFrom(type.getComponentType(), other.getComponentType());
        }
        if (type.isInterface()) {
            for (Class<?> implemented : other.getInterfaces()) {
                if (isAssignableFrom(type, implemented)) {
                    return true;
                }
            }
        }
        Class<?> parent = other.getSuperclass();
        return parent != null && isAssignableFrom(type, parent);
    }

    /** TeaVM's finds the method that is overridden, so Artemis would take a system's listeners for absent. */
    @MethodOf(Class.class)
    public static Method getMethod(Class<?> type, String name, Class<?> @Nullable [] parameters)
            throws NoSuchMethodException {
        for (Method method : type.getMethods()) {
            if (method.getName().equals(name) && takes(method.getParameterTypes(), parameters)) {
                return method;
            }
        }
        throw new NoSuchMethodException(name);
    }

    /** TeaVM's does not take null for no parameters, which is how libGDX's pools ask. */
    @MethodOf(Class.class)
    public static Constructor<?> getDeclaredConstructor(Class<?> type, Class<?> @Nullable [] parameters)
            throws NoSuchMethodException {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (takes(constructor.getParameterTypes(), parameters)) {
                return constructor;
            }
        }
        throw new NoSuchMethodException(type.getName());
    }

    private static boolean takes(Class<?>[] declared, Class<?> @Nullable [] wanted) {
        return wanted == null ? declared.length == 0 : Arrays.equals(declared, wanted);
    }

    @MethodOf(Class.class)
    public static boolean isAnonymousClass(Class<?> type) {
        String name = type.getName();
        int dollar = name.lastIndexOf('$');
        return dollar > 0 && name.substring(dollar + 1).chars().allMatch(c -> c >= '0' && c <= '9');
    }

    @MethodOf(Class.class)
    public static @Nullable Type getGenericSuperclass(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return parent == null ? null : ClassFacts.asInheritedBy(type, parent);
    }

    @MethodOf(Class.class)
    public static Type[] getGenericInterfaces(Class<?> type) {
        Class<?>[] raw = type.getInterfaces();
        Type[] generic = new Type[raw.length];
        for (int i = 0; i < raw.length; i++) {
            generic[i] = ClassFacts.asInheritedBy(type, raw[i]);
        }
        return generic;
    }

    /** TeaVM's UUID is its text. */
    @MethodOf(value = UUID.class, isStatic = true)
    public static String init(long high, long low) {
        String hex = THexFormat.of()
                .formatHex(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
        return String.join(
                "-",
                hex.substring(0, 8),
                hex.substring(8, 12),
                hex.substring(12, 16),
                hex.substring(16, 20),
                hex.substring(20));
    }

    @MethodOf(UUID.class)
    public static long getMostSignificantBits(UUID uuid) {
        return bytesOf(uuid).getLong(0);
    }

    @MethodOf(UUID.class)
    public static long getLeastSignificantBits(UUID uuid) {
        return bytesOf(uuid).getLong(8);
    }

    /** The rules of the world's time zones would be a tenth of a page's download. */
    @MethodOf(
            value = JdkValue.class,
            isStatic = true,
            unlessSent = {ZoneId.class, ZonedDateTime.class})
    @SuppressWarnings("DoNotCallSuggester")
    public static ZoneId zone(byte[] id) {
        throw new IllegalArgumentException("this page was built without time zones; name ZoneId.class in its code");
    }

    private static ByteBuffer bytesOf(UUID uuid) {
        return ByteBuffer.wrap(THexFormat.of().parseHex(uuid.toString().replace("-", "")));
    }
}
