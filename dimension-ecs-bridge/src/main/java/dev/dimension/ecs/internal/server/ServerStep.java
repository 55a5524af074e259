package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.WorldAdapter;
import dev.dimension.ecs.WorldStep;

/** A step with the server's authority, in a room or offline: it runs every entity, and takes nothing back. */
interface ServerStep<E> extends WorldStep<E> {
    WorldAdapter<E> world();

    @Override
    default boolean isServer() {
        return true;
    }

    @Override
    default boolean isRollback() {
        return false;
    }

    @Override
    default boolean simulates(E entity) {
        return true;
    }

    @Override
    default void despawn(E entity) {
        if (world().exists(entity)) {
            world().delete(entity);
        }
    }
}
