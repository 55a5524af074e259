package dev.dimension.ecs.internal.dominion;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.WorldAdapter;
import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Scheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Dominion's API on a list of entities, for where its engine cannot start. It is for one thread at a time. */
public final class PlainDominion extends QueryableWorld {
    private final Set<PlainDominionEntity> entities = new LinkedHashSet<>();
    private boolean isClosed;

    @Override
    public String getName() {
        return "dimension";
    }

    @Override
    public Entity createEntity(Object... components) {
        checkOpen();
        var entity = new PlainDominionEntity();
        for (Object component : components) {
            entity.add(component);
        }
        entities.add(entity);
        return entity;
    }

    @Override
    public Entity createPreparedEntity(Composition.OfTypes withValues) {
        return createEntity(withValues.getComponents());
    }

    @Override
    public Entity createEntityAs(Entity prefab, Object... components) {
        List<Object> all = new ArrayList<>(List.of(components));
        all.addAll(((PlainDominionEntity) prefab).components);
        return createEntity(all.toArray());
    }

    @Override
    public boolean deleteEntity(Entity entity) {
        checkOpen();
        boolean deleted = entities.remove(entity);
        if (deleted) {
            ((PlainDominionEntity) entity).markDeleted();
        }
        return deleted;
    }

    @Override
    public boolean modifyEntity(Composition.Modifier modifier) {
        var change = (PlainComposition.Change) modifier;
        change.removed().forEach(change.entity()::removeType);
        change.added().forEach(change.entity()::add);
        return change.entity().isEnabled();
    }

    @Override
    public Composition composition() {
        return new PlainComposition();
    }

    @Override
    public Scheduler createScheduler() {
        return new PlainScheduler();
    }

    @Override
    <T> Results<T> query(Function<Cursor, Iterator<T>> results, Class<?>... selected) {
        return new PlainQuery<>(results, selected);
    }

    WorldAdapter<Entity> adapter() {
        return new DominionApiAdapter(this) {
            @Override
            public Entity create(List<Object> components) {
                return createEntity(components.toArray());
            }

            @Override
            public void put(Entity entity, Object component) {
                ((PlainDominionEntity) entity).replace(component);
            }

            @Override
            public void forEachComponent(Entity entity, Consumer<Object> action) {
                ((PlainDominionEntity) entity).components.forEach(action);
            }
        };
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public void close() {
        isClosed = true;
    }

    /** It notes the matches first, and checks each again at its turn, so that a loop may change any entity. */
    private final class PlainQuery<T> implements Results<T> {
        private final Function<Cursor, Iterator<T>> results;
        private final List<Class<?>> required;
        private final List<Class<?>> excluded = new ArrayList<>();
        private @Nullable Object state;

        PlainQuery(Function<Cursor, Iterator<T>> results, Class<?>[] selected) {
            this.results = results;
            required = new ArrayList<>(List.of(selected));
        }

        @Override
        public Iterator<T> iterator() {
            checkOpen();
            Queue<PlainDominionEntity> noted = new ArrayDeque<>();
            for (PlainDominionEntity entity : entities) {
                if (hasItsTypes(entity)) {
                    noted.add(entity);
                }
            }
            return results.apply(new Cursor() {
                private @Nullable Entity current;

                @Override
                public boolean hasNext() {
                    while (!noted.isEmpty() && !matches(noted.element())) {
                        noted.remove();
                    }
                    return !noted.isEmpty();
                }

                @Override
                public void advance() {
                    hasNext();
                    current = noted.remove();
                }

                @Override
                public Entity entity() {
                    return requireNonNull(current);
                }

                @Override
                public <C> C get(int index, Class<C> type) {
                    return entity().get(type);
                }
            });
        }

        private boolean matches(PlainDominionEntity entity) {
            return hasItsTypes(entity) && (state == null || state.equals(entity.state));
        }

        private boolean hasItsTypes(PlainDominionEntity entity) {
            boolean has = entity.isEnabled();
            for (int i = 0; has && i < required.size(); i++) {
                has = entity.has(required.get(i));
            }
            for (int i = 0; has && i < excluded.size(); i++) {
                has = !entity.has(excluded.get(i));
            }
            return has;
        }

        @Override
        public Stream<T> stream() {
            return StreamSupport.stream(Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED), false);
        }

        @Override
        public Stream<T> parallelStream() {
            return stream();
        }

        @Override
        public Results<T> without(Class<?>... types) {
            Collections.addAll(excluded, types);
            return this;
        }

        @Override
        public Results<T> withAlso(Class<?>... types) {
            Collections.addAll(required, types);
            return this;
        }

        @Override
        public <S extends Enum<S>> Results<T> withState(S wanted) {
            state = wanted;
            return this;
        }
    }
}
