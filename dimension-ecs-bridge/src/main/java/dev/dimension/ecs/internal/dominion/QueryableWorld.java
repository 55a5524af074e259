package dev.dimension.ecs.internal.dominion;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Results.With1;
import dev.dominion.ecs.api.Results.With2;
import dev.dominion.ecs.api.Results.With3;
import dev.dominion.ecs.api.Results.With4;
import dev.dominion.ecs.api.Results.With5;
import dev.dominion.ecs.api.Results.With6;
import java.util.Iterator;
import java.util.function.Function;

/** Dominion's thirteen ways to find entities, as one. */
abstract class QueryableWorld implements Dominion {
    /** Walks the entities that match a query. */
    interface Cursor {
        boolean hasNext();

        /** Moves to the next entity. */
        void advance();

        Entity entity();

        /** Its component of the selected type with that index. */
        <C> C get(int index, Class<C> type);
    }

    /**
     * A cursor as an iterator. Each form of result has its own subclass, and not a function: a game's loop then meets one
     * class, so the JIT inlines {@code next} and allocates no result.
     */
    private abstract static class Rows<T> implements Iterator<T> {
        final Cursor at;

        Rows(Cursor at) {
            this.at = at;
        }

        @Override
        public final boolean hasNext() {
            return at.hasNext();
        }
    }

    abstract <T> Results<T> query(Function<Cursor, Iterator<T>> results, Class<?>... selected);

    final void checkOpen() {
        if (isClosed()) {
            throw new IllegalStateException("This world is closed");
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T extends Entity> Results<T> findAllEntities() {
        return query(cursor -> new Rows<>(cursor) {
            @Override
            public T next() {
                at.advance();
                return (T) at.entity();
            }
        });
    }

    @Override
    public <A> Results<A> findCompositionsWith(Class<A> a) {
        return query(
                cursor -> new Rows<>(cursor) {
                    @Override
                    public A next() {
                        at.advance();
                        return at.get(0, a);
                    }
                },
                a);
    }

    @Override
    public <A> Results<With1<A>> findEntitiesWith(Class<A> a) {
        return query(
                cursor -> new Rows<>(cursor) {
                    @Override
                    public With1<A> next() {
                        at.advance();
                        return new With1<>(at.get(0, a), at.entity());
                    }
                },
                a);
    }

    @Override
    public <A, B> Results<With2<A, B>> findEntitiesWith(Class<A> a, Class<B> b) {
        return query(
                cursor -> new Rows<>(cursor) {
                    @Override
                    public With2<A, B> next() {
                        at.advance();
                        return new With2<>(at.get(0, a), at.get(1, b), at.entity());
                    }
                },
                a,
                b);
    }

    @Override
    public <A, B> Results<With2<A, B>> findCompositionsWith(Class<A> a, Class<B> b) {
        return findEntitiesWith(a, b);
    }

    @Override
    public <A, B, C> Results<With3<A, B, C>> findEntitiesWith(Class<A> a, Class<B> b, Class<C> c) {
        return query(
                cursor -> new Rows<>(cursor) {
                    @Override
                    public With3<A, B, C> next() {
                        at.advance();
                        return new With3<>(at.get(0, a), at.get(1, b), at.get(2, c), at.entity());
                    }
                },
                a,
                b,
                c);
    }

    @Override
    public <A, B, C> Results<With3<A, B, C>> findCompositionsWith(Class<A> a, Class<B> b, Class<C> c) {
        return findEntitiesWith(a, b, c);
    }

    @Override
    public <A, B, C, D> Results<With4<A, B, C, D>> findEntitiesWith(Class<A> a, Class<B> b, Class<C> c, Class<D> d) {
        return query(
                cursor -> new Rows<>(cursor) {
                    @Override
                    public With4<A, B, C, D> next() {
                        at.advance();
                        return new With4<>(at.get(0, a), at.get(1, b), at.get(2, c), at.get(3, d), at.entity());
                    }
                },
                a,
                b,
                c,
                d);
    }

    @Override
    public <A, B, C, D> Results<With4<A, B, C, D>> findCompositionsWith(
            Class<A> a, Class<B> b, Class<C> c, Class<D> d) {
        return findEntitiesWith(a, b, c, d);
    }

    @Override
    public <A, B, C, D, E> Results<With5<A, B, C, D, E>> findEntitiesWith(
            Class<A> a, Class<B> b, Class<C> c, Class<D> d, Class<E> e) {
        return query(
                cursor -> new Rows<>(cursor) {
                    @Override
                    public With5<A, B, C, D, E> next() {
                        at.advance();
                        return new With5<>(
                                at.get(0, a), at.get(1, b), at.get(2, c), at.get(3, d), at.get(4, e), at.entity());
                    }
                },
                a,
                b,
                c,
                d,
                e);
    }

    @Override
    public <A, B, C, D, E> Results<With5<A, B, C, D, E>> findCompositionsWith(
            Class<A> a, Class<B> b, Class<C> c, Class<D> d, Class<E> e) {
        return findEntitiesWith(a, b, c, d, e);
    }

    @Override
    public <A, B, C, D, E, F> Results<With6<A, B, C, D, E, F>> findEntitiesWith(
            Class<A> a, Class<B> b, Class<C> c, Class<D> d, Class<E> e, Class<F> f) {
        return query(
                cursor -> new Rows<>(cursor) {
                    @Override
                    public With6<A, B, C, D, E, F> next() {
                        at.advance();
                        return new With6<>(
                                at.get(0, a),
                                at.get(1, b),
                                at.get(2, c),
                                at.get(3, d),
                                at.get(4, e),
                                at.get(5, f),
                                at.entity());
                    }
                },
                a,
                b,
                c,
                d,
                e,
                f);
    }

    @Override
    public <A, B, C, D, E, F> Results<With6<A, B, C, D, E, F>> findCompositionsWith(
            Class<A> a, Class<B> b, Class<C> c, Class<D> d, Class<E> e, Class<F> f) {
        return findEntitiesWith(a, b, c, d, e, f);
    }
}
