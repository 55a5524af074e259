package dev.dimension.ecs.internal.dominion;

import static java.util.Objects.requireNonNull;

import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.ecs.Replicated;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.engine.IntEntity;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An entity of a {@link SafeWorld}. Dominion's own tells nobody when it changes, and while it is disabled it answers with
 * the components of the neighbour that took its slot. It also reaches a component through six other objects, each a cache
 * miss on a server with many rooms. So this one keeps a copy of its row.
 */
final class SafeEntity implements Entity, WorkingSet.Member {
    private static final Object[] DELETED = {new Class<?>[0]};

    final IntEntity stored;
    private final EntityTable table;

    /** Its types, and then its components. As one array, a parallel system never sees one without the other. */
    private volatile Object[] row = DELETED;

    /** Null unless it is enabled. */
    private volatile @Nullable Chunk chunk;

    private @Nullable Object state;

    SafeEntity(EntityTable table, IntEntity stored) {
        this.table = table;
        this.stored = stored;
    }

    static Class<?>[] typesIn(Object[] row) {
        return (Class<?>[]) row[0];
    }

    /** The component at that position of {@link #typesIn}. */
    static Object componentIn(Object[] row, int column) {
        return row[column + 1];
    }

    Object[] row() {
        return row;
    }

    /** Catches up with a change of the stored entity. The caller has held the table's monitor since before that. */
    void refile() {
        if (chunk != null) {
            chunk.noteOtherMembers();
        }
        if (stored.isEnabled()) {
            Chunk now = table.chunkOf(stored);
            now.noteOtherMembers();
            var copy = new Object[now.types.length + 1];
            copy[0] = now.types;
            for (int column = 0; column < now.types.length; column++) {
                copy[column + 1] = Entities.componentAt(stored, column);
            }
            row = copy;
            chunk = now;
        } else {
            chunk = null;
            row = stored.isDeleted() ? DELETED : row;
        }
        table.noteChange(this);
    }

    /** Both must be enabled. An entity's id is its chunk and then its slot. */
    int compareInQuery(SafeEntity other) {
        return chunk == other.chunk
                ? Integer.compare(stored.getId(), other.stored.getId())
                : Long.compare(requireNonNull(chunk).order, requireNonNull(other.chunk).order);
    }

    void forEachComponent(Consumer<Object> action) {
        Object[] now = row;
        for (int i = 1; i < now.length; i++) {
            action.accept(now[i]);
        }
    }

    boolean delete(Dominion engine) {
        synchronized (table) {
            boolean deleted = Entities.delete(engine, stored);
            if (deleted) {
                table.remove(this);
                refile();
            }
            return deleted;
        }
    }

    @Override
    public @Nullable String getName() {
        return stored.getName();
    }

    @Override
    public Entity add(Object component) {
        synchronized (table) {
            stored.add(component);
            refile();
        }
        return this;
    }

    void replace(Object component) {
        synchronized (table) {
            int column = Entities.columnOf(typesIn(row), component.getClass());
            if (column < 0) {
                add(component);
            } else if (chunk != null) {
                chunk.put(stored, column, component);
                row[column + 1] = component;
                table.noteChange(this);
            }
        }
    }

    @Override
    public boolean remove(Object component) {
        return removeType(component.getClass());
    }

    @Override
    public boolean removeType(Class<?> type) {
        synchronized (table) {
            boolean removed = stored.removeType(type);
            if (removed) {
                refile();
            }
            return removed;
        }
    }

    @Override
    public boolean has(Class<?> type) {
        return Entities.columnOf(typesIn(row), type) >= 0;
    }

    @Override
    public boolean contains(Object component) {
        return component.equals(get(component.getClass()));
    }

    @Override
    public <T> @Nullable T get(Class<T> type) {
        Object[] now = row;
        int column = Entities.columnOf(typesIn(now), type);
        return column < 0 ? null : type.cast(componentIn(now, column));
    }

    @Override
    public <S extends Enum<S>> Entity setState(@Nullable S newState) {
        if (isEnabled()) {
            state = newState;
        }
        return this;
    }

    boolean isInState(Object wanted) {
        return wanted.equals(state);
    }

    @Override
    public boolean isEnabled() {
        return chunk != null;
    }

    @Override
    public Entity setEnabled(boolean enabled) {
        synchronized (table) {
            if (enabled == isEnabled() || isDeleted()) {
                return this;
            }
            stored.setEnabled(enabled);
            refile();
        }
        Replicated mark = enabled ? null : get(Replicated.class);
        if (mark != null) {
            mark.respawn();
        }
        return this;
    }

    @Override
    public boolean isDeleted() {
        return row == DELETED;
    }

    @Override
    public String toString() {
        Object[] now = row;
        return now == DELETED
                ? "Entity[deleted]"
                : "Entity" + Arrays.asList(now).subList(1, now.length);
    }

    @Override
    public void addTo(WorkingSet set) {
        set.add(this).add(row);
        for (Object part : row) {
            set.add(part);
        }
    }
}
