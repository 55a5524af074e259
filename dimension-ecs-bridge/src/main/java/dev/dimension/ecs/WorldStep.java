package dev.dimension.ecs;

import dev.dimension.ecs.internal.server.OfflineStep;

/**
 * One tick of the predicted systems. Valid only while a system runs, on its thread. Only the engine
 * implements this interface, which may gain methods.
 *
 * @param <E> the ECS's entity
 */
public interface WorldStep<E> {
    /**
     * A step with no network, for a single-player mode or a system's unit test. It has the server's authority and never
     * rewinds. Nothing hands out inputs, so put them on the entities yourself; a spawned entity gets its spawner's.
     *
     * @param schema names the class of the input
     * @throws IllegalArgumentException if the rate is below 1
     */
    static <E> WorldStep<E> offline(WorldAdapter<E> world, ReplicationSchema schema, int tickRate, long tick) {
        return new OfflineStep<>(world, schema.inputClass(), tickRate, tick);
    }

    /** The room's tick that is being run. */
    long tick();

    /** The length of a tick. */
    float deltaSeconds();

    /** True on the server. */
    boolean isServer();

    /** True while a client runs this tick again in a rollback: what is not rolled back should not repeat. */
    boolean isRollback();

    /**
     * Whether this side runs the entity: always on the server, and on a client if it predicts it. A system that moves
     * entities which have no input, such as a ball, skips the others.
     */
    boolean simulates(E entity);

    /**
     * Emits an event of the schema at an entity. A client that predicts the entity fires this very object at once, and not
     * again in a rollback or when the server agrees. The others that see the entity get the server's. Offline it does nothing.
     */
    void emit(Object event, E where);

    /**
     * Creates a replicated entity that belongs to the spawner's owner, and is shared if the spawner is. A client shows it
     * at once, and it becomes the server's entity when that arrives, or vanishes if the server never made it. It is no
     * {@linkplain Replicated#setParent child} of the spawner.
     *
     * @param components without {@link Replicated}, which is added
     */
    E spawn(E spawner, Object... components);

    /** Removes an entity in a way that a client can take back. A client ignores this for entities that it does not predict. */
    void despawn(E entity);

    /**
     * Runs a query on the world as the entity's owner saw it: rewound on the server, as it stands on a client. Change what
     * it finds only if {@link #isServer}: a client never takes back a write to an entity that it does not predict.
     */
    void asSeenBy(E owned, Runnable query);
}
