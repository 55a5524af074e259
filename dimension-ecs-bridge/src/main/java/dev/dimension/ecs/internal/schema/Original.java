package dev.dimension.ecs.internal.schema;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An object of a component as a rewind found it, with those nested in it. A record, or an object that may be a shared
 * constant, goes back in time as a copy. The game may hold the original and go on using it, so this puts it back.
 */
public final class Original {
    private final Struct struct;
    private final Object object;
    private final @Nullable Object[] values;
    private final @Nullable Original[] nested;

    /** What has its place during the query, which may be itself. Null once the query has put something else there. */
    private @Nullable Object standIn;

    Original(Struct struct, Object object) {
        this.struct = struct;
        this.object = object;
        values = new Object[struct.size()];
        nested = new Original[values.length];
        for (int i = 0; i < values.length; i++) {
            Object value = struct.get(object, i);
            Struct inner = value == null ? null : struct.member(i).structOf(value);
            values[i] = value;
            nested[i] = value == null || inner == null ? null : new Original(inner, value);
        }
    }

    /** Call it with what has the object's place as the query begins. */
    public void noteStandIns(@Nullable Object current) {
        standIn = current;
        for (int i = 0; i < nested.length; i++) {
            if (nested[i] != null) {
                nested[i].noteStandIns(valueOf(current, i));
            }
        }
    }

    /** Call it with what has the object's place as the query ends. */
    public void forgetReplaced(@Nullable Object current) {
        standIn = current == standIn ? current : null;
        for (int i = 0; i < nested.length; i++) {
            if (nested[i] != null) {
                nested[i].forgetReplaced(valueOf(current, i));
            }
        }
    }

    /**
     * Returns what belongs in the object's place. An original takes over what the query has changed in its copy.
     *
     * @param current what is there now, which has returned to the present
     * @param mask the slots that were rewound
     */
    public Object putBack(Object current, boolean[] mask) {
        if (current.getClass() != struct.type()) {
            return current;
        }
        var wanted = new @Nullable Object[values.length];
        boolean isAsFound = standIn != null;
        boolean isAsItIs = true;
        for (int i = 0; i < wanted.length; i++) {
            Object value = struct.get(current, i);
            wanted[i] = value == null || nested[i] == null ? value : nested[i].putBack(value, mask);
            isAsFound &= isSame(i, wanted[i], values[i]);
            isAsItIs &= wanted[i] == value;
        }
        if (struct.isMadeAnew()) {
            return isAsFound ? object : isAsItIs ? current : struct.newInstance(wanted);
        }
        Object holder = standIn == null ? current : object;
        for (int i = 0; i < wanted.length; i++) {
            // Where a copy has not changed, the query may have written to the original.
            boolean isNews = holder == current || mask[struct.member(i).slot] || !isSame(i, wanted[i], values[i]);
            if (isNews && !isSame(i, wanted[i], struct.get(holder, i))) {
                struct.set(holder, i, wanted[i]);
            }
        }
        return holder;
    }

    private @Nullable Object valueOf(@Nullable Object holder, int index) {
        return holder != null && holder.getClass() == struct.type() ? struct.get(holder, index) : null;
    }

    private boolean isSame(int index, @Nullable Object one, @Nullable Object other) {
        return struct.member(index) instanceof PrimitiveMember ? Objects.equals(one, other) : one == other;
    }
}
