package dev.dimension.browser.internal.compiler;

import java.lang.reflect.Modifier;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.teavm.extension.introspect.IntrospectClass;
import org.teavm.extension.introspect.IntrospectField;
import org.teavm.extension.introspect.IntrospectMethod;

/** What Artemis-odb, Ashley, Fleks and their adapters reach by reflection, in their own classes and in a game's. */
final class EcsMembers {
    private static final String ARTEMIS_SYSTEM = "com.artemis.BaseSystem";
    private static final Set<String> SYSTEMS = Set.of(
            ARTEMIS_SYSTEM, "com.badlogic.ashley.core.EntitySystem", "com.github.quillraven.fleks.IntervalSystem");

    /** Artemis makes these from their classes, and so does Ashley. */
    private static final Set<String> CONSTRUCTED = Set.of(
            "com.artemis.Component", ARTEMIS_SYSTEM, "com.artemis.ArtemisPlugin", "com.badlogic.ashley.core.Component");

    /** Artemis fills in a field of such a type, in any object that it is given. */
    private static final Set<String> INJECTED =
            Set.of("com.artemis.BaseComponentMapper", ARTEMIS_SYSTEM, "com.artemis.World");

    /** Artemis calls these only if it finds that a system overrides them. */
    private static final Set<String> OBSERVERS = Set.of("inserted", "removed", "added", "deleted");

    private static final Set<String> READ_BY_ADAPTERS = Set.of(
            "com.artemis.World.batchProcessor",
            "com.artemis.EntityManager.entities",
            "com.artemis.BatchChangeProcessor.pendingPurge",
            "com.badlogic.ashley.core.Engine.updating",
            "com.github.quillraven.fleks.World.deltaTime");

    private EcsMembers() {}

    /** A game names a system's class to find it in its world. It never travels, and its fields lead to the whole game. */
    static boolean isSystem(Class<?> type) {
        return SYSTEMS.contains(type.getName()) || (type.getSuperclass() != null && isSystem(type.getSuperclass()));
    }

    static boolean isReached(IntrospectField field) {
        IntrospectClass<?> owner = field.declaringClass();
        return !Modifier.isStatic(field.modifiers())
                && (READ_BY_ADAPTERS.contains(owner.name() + "." + field.name())
                        || isA(owner, Set.of("com.artemis.Component"))
                        || isA(field.type(), INJECTED)
                        || field.allAnnotations().stream()
                                .anyMatch(annotation -> annotation.type().name().startsWith("com.artemis.")));
    }

    static boolean isReached(IntrospectMethod method) {
        return method.isConstructor()
                ? method.parameters().isEmpty() && isA(method.declaringClass(), CONSTRUCTED)
                : OBSERVERS.contains(method.name()) && isA(method.declaringClass(), Set.of(ARTEMIS_SYSTEM));
    }

    /** TeaVM gives null for a class that is not on the class path. */
    private static boolean isA(@Nullable IntrospectClass<?> type, Set<String> names) {
        return type != null
                && (names.contains(type.name())
                        || isA(type.superclass(), names)
                        || type.interfaces().stream().anyMatch(implemented -> isA(implemented, names)));
    }
}
