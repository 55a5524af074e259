package dev.dimension.ecs;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import java.util.function.Consumer;

/** The engine's step, as the type that a {@link PredictedSystem} takes. */
record DominionStep(WorldStep<Entity> step) implements Step {
    static Consumer<WorldStep<Entity>> running(PredictedSystem system, Dominion world) {
        return step -> system.run(world, new DominionStep(step));
    }

    @Override
    public long tick() {
        return step.tick();
    }

    @Override
    public float deltaSeconds() {
        return step.deltaSeconds();
    }

    @Override
    public boolean isServer() {
        return step.isServer();
    }

    @Override
    public boolean isRollback() {
        return step.isRollback();
    }

    @Override
    public boolean simulates(Entity entity) {
        return step.simulates(entity);
    }

    @Override
    public void emit(Object event, Entity where) {
        step.emit(event, where);
    }

    @Override
    public WorldStep<Entity> asWorldStep() {
        return step;
    }

    @Override
    public Entity spawn(Entity spawner, Object... components) {
        return step.spawn(spawner, components);
    }

    @Override
    public void despawn(Entity entity) {
        step.despawn(entity);
    }

    @Override
    public void asSeenBy(Entity owned, Runnable query) {
        step.asSeenBy(owned, query);
    }
}
