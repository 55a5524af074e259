package dev.dimension.browser.internal.compiler;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.teavm.extension.introspect.IntrospectField;
import org.teavm.extension.introspect.IntrospectMethod;

/** What {@code dimension-kotlin} reaches by reflection, beyond a class's fields and constructors. */
final class KotlinMembers {
    static final String METADATA = "kotlin.Metadata";

    private static final String DELEGATE = "$delegate";
    private static final List<String> OF_A_VALUE_CLASS = List.of("box-impl", "unbox-impl", "constructor-impl");

    private KotlinMembers() {}

    /** The value classes and sealed cases of a class, which Java's reflection does not show. Its metadata names them. */
    static List<Class<?>> namedBy(Class<?> type) {
        List<Class<?>> named = new ArrayList<>();
        for (String text : stringsOfMetadata(type)) {
            if (text.matches("L[^;]+;")) {
                try {
                    String name = text.substring(1, text.length() - 1).replace('/', '.');
                    Class<?> other = Class.forName(name, false, type.getClassLoader());
                    if (other != type
                            && (type.isAssignableFrom(other) || hasAnnotation(other, "kotlin.jvm.JvmInline"))) {
                        named.add(other);
                    }
                } catch (ClassNotFoundException builtIn) {
                    // Such as kotlin/Int.
                }
            }
        }
        return named;
    }

    private static boolean hasAnnotation(Class<?> type, String name) {
        return Arrays.stream(type.getDeclaredAnnotations())
                .anyMatch(annotation -> annotation.annotationType().getName().equals(name));
    }

    private static String[] stringsOfMetadata(Class<?> type) {
        for (Annotation annotation : type.getDeclaredAnnotations()) {
            if (annotation.annotationType().getName().equals(METADATA)) {
                try {
                    return (String[])
                            annotation.annotationType().getMethod("d2").invoke(annotation);
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException("Cannot read Kotlin's metadata of " + type.getName(), e);
                }
            }
        }
        return new String[0];
    }

    /** The type of the property that a field holds the delegate of. Any other field gives none. */
    static List<Type> delegatedBy(Field field) {
        return !field.getName().endsWith(DELEGATE)
                ? List.of()
                : Arrays.stream(field.getDeclaringClass().getDeclaredMethods())
                        .filter(method -> isAccessor(method.getName(), field.getName()))
                        .filter(method -> method.getParameterCount() == 1)
                        .sorted(Comparator.comparing(Method::toString))
                        .map(setter -> setter.getGenericParameterTypes()[0])
                        .toList();
    }

    /** Whether it holds the instance of an object, or of a companion. */
    static boolean holdsAnObject(IntrospectField field) {
        return Modifier.isStatic(field.modifiers())
                && field.type() != null
                && (field.name().equals("INSTANCE")
                        || field.type().name().equals(field.declaringClass().name() + "$" + field.name()));
    }

    static boolean isCalled(IntrospectMethod method) {
        return OF_A_VALUE_CLASS.contains(method.name())
                || method.declaringClass().declaredFields().stream()
                        .anyMatch(field -> isAccessor(method.name(), field.name()));
    }

    /** The compiler adds a suffix for a value class, and for an internal property. */
    private static boolean isAccessor(String method, String field) {
        if (!field.endsWith(DELEGATE)) {
            return false;
        }
        String property = field.substring(0, field.length() - DELEGATE.length());
        return method.matches("(?i)(get|set|is)(is)?" + Pattern.quote(property.replaceFirst("^is", "")) + "([-$].*)?");
    }
}
