package dev.dimension.browser.internal.compiler;

import dev.dimension.browser.internal.jdk.ClassFacts;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.teavm.extension.introspect.IntrospectClass;
import org.teavm.extension.introspect.IntrospectField;
import org.teavm.extension.introspect.IntrospectMember;
import org.teavm.extension.introspect.IntrospectMethod;
import org.teavm.extension.spi.reflection.ReflectionPolicy;

/** Tells TeaVM which members the engine reaches by reflection. */
public final class Reflectable implements ReflectionPolicy {
    private static final Set<String> LOOKED_FOR = Set.of("hashCode", "serializeData", "deserializeData");

    /** In the order of their declaration, which is how a record's fields are matched to its constructor. */
    @Override
    public Collection<IntrospectMember> classAccessibleMembers(@Nullable IntrospectClass<?> type) {
        if (type == null) {
            return List.of(); // It is not on the class path. TeaVM says so, if the class is needed.
        }
        boolean travels = travels(type);
        boolean isOfTheJdk = type.name().startsWith("java.");
        List<IntrospectMember> members = new ArrayList<>();
        for (IntrospectField field : type.declaredFields()) {
            boolean isFact = field.name().startsWith(ClassFacts.SUPERTYPE)
                    || field.name().startsWith(ClassFacts.PERMITTED)
                    || field.name().startsWith(ClassFactsWriter.NAMED);
            boolean isState = !isOfTheJdk && !type.isEnum() && !Modifier.isStatic(field.modifiers());
            boolean isObject = KotlinMembers.holdsAnObject(field) && travels(field.type());
            if (isFact || isObject || (travels && (isState || field.isEnumConstant())) || EcsMembers.isReached(field)) {
                members.add(field);
            }
        }
        for (IntrospectMethod method : type.declaredMethods()) {
            if (method.parameters().stream().anyMatch(parameter -> parameter.type() == null)) {
                // It takes a class of an absent library, which TeaVM's JavaScript would name and fail to load.
                continue;
            }
            boolean isConstructor = method.isConstructor()
                    && !Modifier.isAbstract(type.modifiers())
                    && !type.isEnum()
                    && (!isOfTheJdk || isContainerConstructor(type, method));
            if ((travels && (isConstructor || KotlinMembers.isCalled(method)))
                    || EcsMembers.isReached(method)
                    || (LOOKED_FOR.contains(method.name()) && (isOfTheJdk ? type.superclass() == null : travels))) {
                members.add(method);
            }
        }
        return members;
    }

    private static boolean travels(@Nullable IntrospectClass<?> type) {
        return type != null && type.declaredField(ClassFactsWriter.MARK) != null;
    }

    private static boolean isContainerConstructor(IntrospectClass<?> type, IntrospectMethod constructor) {
        return type.name().startsWith("java.util.") && constructor.parameters().isEmpty();
    }
}
