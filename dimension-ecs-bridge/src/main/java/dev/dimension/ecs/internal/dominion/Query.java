package dev.dimension.ecs.internal.dominion;

import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A query that is safe against structural changes. Dominion walks its live arrays, so an entity that changes archetype
 * in the loop can come twice, and deleting another gives a null. This takes the members of the matching chunks
 * first, and checks each again at its turn.
 */
final class Query<T> implements Results<T> {
    private static final Class<?>[] NO_TYPES = {};
    private static final SafeEntity[] NO_ENTITIES = {};
    private static final SafeEntity[][] NO_CHUNKS = {};

    private final SafeWorld world;
    private final Class<?>[] selected;
    private final Function<QueryableWorld.Cursor, Iterator<T>> results;
    private Class<?>[] required;
    private Class<?>[] excluded = NO_TYPES;
    private @Nullable Object state;

    Query(SafeWorld world, Function<QueryableWorld.Cursor, Iterator<T>> results, Class<?>... selected) {
        this.world = world;
        this.results = results;
        this.selected = selected;
        this.required = selected;
    }

    @Override
    public Iterator<T> iterator() {
        return results.apply(new Cursor(collect()));
    }

    @Override
    public Stream<T> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED), false);
    }

    @Override
    public Stream<T> parallelStream() {
        return stream().parallel();
    }

    @Override
    public Results<T> without(Class<?>... types) {
        excluded = join(excluded, types);
        return this;
    }

    @Override
    public Results<T> withAlso(Class<?>... types) {
        required = join(required, types);
        return this;
    }

    @Override
    public <S extends Enum<S>> Results<T> withState(S wanted) {
        state = wanted;
        return this;
    }

    /** The members of each chunk that matches, and then perhaps nulls. */
    private SafeEntity[][] collect() {
        EntityTable.Chunks chunks = world.chunks();
        long[] signatures = chunks.signatures();
        long wanted = Chunk.signatureOf(required);
        SafeEntity[][] found = NO_CHUNKS;
        int count = 0;
        for (int i = 0; i < signatures.length; i++) {
            if ((signatures[i] & wanted) == wanted) {
                Chunk chunk = chunks.all()[i];
                SafeEntity[] members = chunk.members();
                if (members.length > 0 && matches(chunk.types)) {
                    if (count == found.length) {
                        found = count == 0 ? new SafeEntity[4][] : Arrays.copyOf(found, 2 * count);
                    }
                    found[count++] = members;
                }
            }
        }
        return found;
    }

    private boolean matches(Class<?>[] archetype) {
        for (Class<?> type : required) {
            if (Entities.columnOf(archetype, type) < 0) {
                return false;
            }
        }
        for (Class<?> type : excluded) {
            if (Entities.columnOf(archetype, type) >= 0) {
                return false;
            }
        }
        return true;
    }

    private static Class<?>[] join(Class<?>[] first, Class<?>[] second) {
        Class<?>[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    private final class Cursor implements QueryableWorld.Cursor {
        private final int[] columns = new int[selected.length];
        private final SafeEntity[][] chunks;
        private int nextChunk;
        private SafeEntity[] members = NO_ENTITIES;
        private int position;
        private Object[] current = NO_TYPES;

        /** The archetype that {@link #columns} are for. */
        private Class<?> @Nullable [] archetype;

        Cursor(SafeEntity[][] chunks) {
            this.chunks = chunks;
        }

        @Override
        public boolean hasNext() {
            while (position < members.length || enterNextChunk()) {
                if (stillMatches(members[position])) {
                    return true;
                }
                position++;
            }
            return false;
        }

        @Override
        public void advance() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            position++;
        }

        @Override
        public Entity entity() {
            return members[position - 1];
        }

        @Override
        @SuppressWarnings("unchecked") // A checked cast would fetch a component that the loop may never read.
        public <C> C get(int index, Class<C> type) {
            return (C) SafeEntity.componentIn(current, columns[index]);
        }

        private boolean enterNextChunk() {
            SafeEntity[] next = nextChunk < chunks.length ? chunks[nextChunk] : null;
            if (next == null) {
                return false;
            }
            nextChunk++;
            members = next;
            position = 0;
            return true;
        }

        private boolean stillMatches(SafeEntity entity) {
            current = entity.row();
            Class<?>[] types = SafeEntity.typesIn(current);
            return entity.isEnabled()
                    && (types == archetype || findColumns(types))
                    && (state == null || entity.isInState(state));
        }

        private boolean findColumns(Class<?>[] types) {
            if (!matches(types)) {
                return false;
            }
            archetype = types;
            for (int i = 0; i < columns.length; i++) {
                columns[i] = Entities.columnOf(types, selected[i]);
            }
            return true;
        }
    }
}
