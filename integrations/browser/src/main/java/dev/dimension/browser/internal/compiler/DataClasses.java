package dev.dimension.browser.internal.compiler;

import dev.dimension.packets.APacket;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.teavm.asm.ClassReader;
import org.teavm.asm.ClassVisitor;
import org.teavm.asm.MethodVisitor;
import org.teavm.asm.Opcodes;
import org.teavm.asm.commons.ClassRemapper;
import org.teavm.asm.commons.Remapper;

/**
 * Finds the classes that may travel: those that the game names as {@code Some.class}, and all that their fields, supertypes
 * and permitted subclasses lead to. To keep reflection for every class instead would compile all their constructors.
 */
final class DataClasses {
    /** Libraries that name no class for the wire. */
    private static final String NOT_SEARCHED =
            "(javax?|jdk|sun|kotlinx?|io\\.netty|org\\.(teavm|slf4j|bouncycastle|objenesis)|com\\.(artemis|badlogic|esotericsoftware|github\\.quillraven)|dev\\.dominion)\\..*";

    /** Of the classes that the engine names, only packets and records travel. */
    private static final String ENGINE =
            "dev\\.dimension\\.(core|packets|endpoint|ecs|gateway|gdx|kotlin|artemis|ashley|fleks|browser\\.internal)\\..*";

    /** These have an encoding of their own, or never travel. */
    private static final String OPAQUE =
            "dev\\.dimension\\.(packets\\.(APacket|DataObject|DynamicPacket|PlainPacket)|ecs\\.(EntityRef|Replicated))";

    /** A game may name these, or what holds them, to have them injected. Their fields lead to the whole engine. */
    private static final String SERVICES =
            "dev\\.dimension\\.\\w+\\.(\\w*(Client|World|Replication|Replay)|PacketFactory)"
                    + "|com\\.artemis\\.World|com\\.badlogic\\.ashley\\.core\\.\\w*Engine|com\\.github\\.quillraven\\.fleks\\.World";

    /** The engine makes it by reflection, and describes its fields by hand. */
    private static final String NAMED_COMPONENTS = "dev.dimension.ecs.internal.world.NamedComponents";

    /** A service, so no game's code names it. Some of libGDX's types travel as its records. */
    private static final String GDX_TYPES = "dev.dimension.gdx.GdxTypes";
    /** A class that is only given to one of these is not data. */
    private static final Set<String> OTHER_USES =
            Set.of("getLogger", "desiredAssertionStatus", "getClassLoader", "getName");

    /** Kotlin compiles {@code client::poll} and each delegated property to one of these, which is given the owner's class. */
    private static final String KOTLIN_REFERENCE = "kotlin/jvm/internal/\\w*Reference\\w*";

    private final ClassLoader loader;
    private final Set<String> searched = new HashSet<>();
    private final Deque<String> unsearched = new ArrayDeque<>();
    private final Map<String, Class<?>> found = new HashMap<>();

    DataClasses(ClassLoader loader) {
        this.loader = loader;
        unsearched.add(GDX_TYPES);
    }

    /** The class of that name as this JDK sees it, if it may travel. The first call that has a main class searches. */
    @Nullable
    Class<?> find(String name, @Nullable String mainClass) {
        for (String next = mainClass; next != null; next = unsearched.poll()) {
            if (searched.add(next) && !next.matches(NOT_SEARCHED)) {
                search(next);
            }
        }
        return found.get(name);
    }

    private void search(String name) {
        try (InputStream bytes = loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (bytes == null) {
                return; // TeaVM says so, if the class is needed.
            }
            var literals = new ClassVisitor(Opcodes.ASM9) {
                @Override
                public MethodVisitor visitMethod(
                        int access, String method, String descriptor, String signature, String[] thrown) {
                    return new LiteralFinder(name.matches(ENGINE));
                }
            };
            var references = new Remapper(Opcodes.ASM9) {
                @Override
                public String map(String internalName) {
                    unsearched.add(internalName.replace('/', '.'));
                    return internalName;
                }
            };
            new ClassReader(bytes).accept(new ClassRemapper(literals, references), ClassReader.SKIP_DEBUG);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the class " + name, e);
        }
    }

    private final class LiteralFinder extends MethodVisitor {
        private final boolean isInEngine;
        private final Deque<String> literals = new ArrayDeque<>();
        private boolean followsLiteral;

        LiteralFinder(boolean isInEngine) {
            super(Opcodes.ASM9);
            this.isInEngine = isInEngine;
        }

        @Override
        public void visitLdcInsn(Object constant) {
            followsLiteral = false;
            if (constant instanceof org.teavm.asm.Type type && type.getSort() == org.teavm.asm.Type.OBJECT) {
                literals.push(type.getClassName());
                followsLiteral = true;
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String method, String descriptor, boolean isInterface) {
            if (followsLiteral && OTHER_USES.contains(method) && owner.matches("java/lang/Class|org/slf4j/.*")) {
                literals.pop();
            } else if (owner.matches(KOTLIN_REFERENCE) && descriptor.contains("Ljava/lang/Class;")) {
                literals.poll();
            }
            followsLiteral = false;
        }

        @Override
        public void visitEnd() {
            for (String name : literals) {
                try {
                    Class<?> type = Class.forName(name, false, loader);
                    if (!isInEngine || type.isRecord() || APacket.class.isAssignableFrom(type)) {
                        add(type);
                    } else if (name.equals(NAMED_COMPONENTS)) {
                        found.put(name, type);
                    }
                } catch (ClassNotFoundException | LinkageError absent) {
                    // TeaVM says so, if the class is needed.
                }
            }
        }
    }

    private void add(@Nullable Type type) {
        if (type instanceof ParameterizedType generic) {
            add(generic.getRawType());
            addAll(generic.getActualTypeArguments());
        } else if (type instanceof GenericArrayType array) {
            add(array.getGenericComponentType());
        } else if (type instanceof WildcardType wildcard) {
            addAll(wildcard.getUpperBounds());
        } else if (type instanceof Class<?> plain) {
            if (plain.isArray()) {
                add(plain.getComponentType());
            } else if (!plain.getName().matches(OPAQUE)
                    && !plain.getName().matches(SERVICES)
                    && !EcsMembers.isSystem(plain)
                    && found.put(plain.getName(), plain) == null
                    && !plain.getName().startsWith("java.")) {
                addParts(plain);
            }
        }
    }

    private void addParts(Class<?> type) {
        add(type.getGenericSuperclass());
        addAll(type.getGenericInterfaces());
        Arrays.stream(type.getTypeParameters()).forEach(variable -> addAll(variable.getBounds()));
        if (type.isSealed()) {
            addAll(type.getPermittedSubclasses());
        }
        KotlinMembers.namedBy(type).forEach(this::add);
        for (Field field : type.isEnum() ? new Field[0] : type.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && !field.isSynthetic()) {
                add(field.getGenericType());
                KotlinMembers.delegatedBy(field).forEach(this::add);
            }
        }
    }

    private void addAll(Type[] types) {
        Arrays.stream(types).forEach(this::add);
    }
}
