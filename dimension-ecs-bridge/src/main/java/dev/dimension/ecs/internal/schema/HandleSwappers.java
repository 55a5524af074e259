package dev.dimension.ecs.internal.schema;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Joins the reading of a type's fields into one method handle, and their writing into another, for the reasons that
 * {@link HandleScanners} gives.
 */
public final class HandleSwappers implements FieldSwapper.Factory {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    private static final MethodType COPY = methodType(void.class, Object.class, long[].class, int.class);

    /** Makes the handle that copies one number, to its slot or from it. */
    private interface Copier {
        MethodHandle of(Field field, int slot) throws ReflectiveOperationException;
    }

    @Override
    public @Nullable FieldSwapper swapperOf(ComponentType type) {
        Struct struct = type.struct();
        boolean[] left = type.smoothing().mask().clone();
        MethodHandle read;
        MethodHandle write;
        try {
            write = join(struct, 0, struct.size(), left.clone(), HandleSwappers::writer);
            read = join(struct, 0, struct.size(), left, HandleSwappers::reader);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(type.name() + " was opened at registration but is closed", e);
        }
        if (read == null || write == null || !Arrays.equals(left, new boolean[left.length])) {
            return null;
        }
        return new FieldSwapper() {
            @Override
            public void read(Object component, long[] values, int at) {
                copy(read, component, values, at);
            }

            @Override
            public void write(Object component, long[] values, int at) {
                copy(write, component, values, at);
            }
        };
    }

    private static void copy(MethodHandle copy, Object component, long[] values, int at) {
        try {
            copy.invokeExact(component, values, at);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    /** Copies those of the slots that are left which it can reach, and strikes them off. Null if that is none. */
    private static @Nullable MethodHandle join(Struct struct, int from, int to, boolean[] left, Copier copier)
            throws ReflectiveOperationException {
        if (to - from <= 1) {
            Field field = to == from || struct.isMadeAnew() ? null : struct.directField(from);
            return field == null ? null : member(struct.member(from), field, left, copier);
        }
        MethodHandle first = join(struct, from, (from + to) / 2, left, copier);
        MethodHandle second = join(struct, (from + to) / 2, to, left, copier);
        return first == null ? second : second == null ? first : MethodHandles.foldArguments(second, first);
    }

    private static @Nullable MethodHandle member(Member member, Field field, boolean[] left, Copier copier)
            throws ReflectiveOperationException {
        if (member instanceof PrimitiveField && left[member.slot]) {
            left[member.slot] = false;
            return copier.of(field, member.slot);
        }
        MethodHandle inner = member instanceof NestedMember nested && nested.isInPlace()
                ? join(nested.struct(), 0, nested.struct().size(), left, copier)
                : null;
        if (inner == null) {
            return null;
        }
        MethodHandle isThere =
                LOOKUP.findStatic(HandleSwappers.class, "isThere", methodType(boolean.class, Object.class));
        return MethodHandles.filterArguments(
                MethodHandles.guardWithTest(isThere, inner, MethodHandles.empty(COPY)),
                0,
                LOOKUP.unreflectGetter(field).asType(methodType(Object.class, Object.class)));
    }

    private static MethodHandle reader(Field field, int slot) throws ReflectiveOperationException {
        MethodType store = methodType(void.class, int.class, double.class, long[].class, int.class);
        return MethodHandles.filterArguments(
                MethodHandles.insertArguments(LOOKUP.findStatic(HandleSwappers.class, "store", store), 0, slot),
                0,
                LOOKUP.unreflectGetter(field).asType(methodType(double.class, Object.class)));
    }

    private static MethodHandle writer(Field field, int slot) throws ReflectiveOperationException {
        MethodType load = methodType(double.class, int.class, long[].class, int.class);
        return MethodHandles.collectArguments(
                MethodHandles.explicitCastArguments(
                        LOOKUP.unreflectSetter(field), methodType(void.class, Object.class, double.class)),
                1,
                MethodHandles.insertArguments(LOOKUP.findStatic(HandleSwappers.class, "load", load), 0, slot));
    }

    static boolean isThere(@Nullable Object value) {
        return value != null;
    }

    static void store(int slot, double value, long[] plain, int at) {
        plain[at + slot] = Double.doubleToRawLongBits(value);
    }

    static double load(int slot, long[] plain, int at) {
        return Double.longBitsToDouble(plain[at + slot]);
    }
}
