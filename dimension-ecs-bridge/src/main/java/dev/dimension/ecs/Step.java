package dev.dimension.ecs;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;

/**
 * The {@link WorldStep} of a Dominion world. Valid only during {@link PredictedSystem#run}, on its thread. Only the
 * engine implements this interface, which may gain methods.
 */
public interface Step {
    /**
     * A step with no network, for a single-player mode or a system's unit test. It has the server's authority and never
     * rewinds. Nothing hands out inputs, so put them on the entities yourself; a spawned entity gets its spawner's.
     *
     * @param schema names the class of the input
     * @throws IllegalArgumentException if the rate is below 1
     */
    static Step offline(Dominion world, ReplicationSchema schema, int tickRate, long tick) {
        return new DominionStep(WorldStep.offline(Worlds.adapter(world), schema, tickRate, tick));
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
    default boolean simulates(Entity entity) {
        return isServer();
    }

    /**
     * Emits an event of the schema at an entity. A client that predicts the entity fires this very object at once, and not
     * again in a rollback or when the server agrees. The others that see the entity get the server's. Offline it does nothing.
     */
    default void emit(Object event, Entity where) {
        throw new UnsupportedOperationException("Only the engine's steps can emit");
    }

    /** The same step for any ECS, as {@link PhysicsBodies} takes it. */
    default WorldStep<Entity> asWorldStep() {
        throw new UnsupportedOperationException("Only the engine's steps are those of a world");
    }

    /**
     * Creates a replicated entity that belongs to the spawner's owner, and is shared if the spawner is. A client shows it
     * at once, and it becomes the server's entity when that arrives, or vanishes if the server never made it. It is no
     * {@linkplain Replicated#setParent child} of the spawner.
     *
     * @param components without {@link Replicated}, which is added
     */
    Entity spawn(Entity spawner, Object... components);

    /** Removes an entity in a way that a client can take back. A client ignores this for entities that it does not predict. */
    void despawn(Entity entity);

    /**
     * Runs a query on the world as the entity's owner saw it: rewound on the server, as it stands on a client. Change what
     * it finds only if {@link #isServer}: a client never takes back a write to an entity that it does not predict.
     */
    void asSeenBy(Entity owned, Runnable query);
}
