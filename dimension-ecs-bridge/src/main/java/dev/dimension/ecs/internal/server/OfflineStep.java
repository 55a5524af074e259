package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.WorldAdapter;
import dev.dimension.ecs.WorldStep;
import dev.dimension.ecs.internal.identity.ReplicatedAccess;
import dev.dimension.ecs.internal.world.Pools;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** See {@link WorldStep#offline}. */
public record OfflineStep<E>(
        WorldAdapter<E> world, @Nullable Class<?> inputClass, int tickRate, long tick) implements ServerStep<E> {
    public OfflineStep {
        if (tickRate < 1) {
            throw new IllegalArgumentException("The tick rate must be 1 or more, but is " + tickRate);
        }
    }

    @Override
    public float deltaSeconds() {
        return 1f / tickRate;
    }

    /** There is no client to hear it. */
    @Override
    public void emit(Object event, E where) {}

    @Override
    public E spawn(E spawner, Object... components) {
        Replicated origin = ReplicatedAccess.of(world, spawner);
        var mark = new Replicated().setShared(origin.isShared());
        ReplicatedAccess.setOwner(mark, origin.owner());
        List<Object> all = new ArrayList<>(List.of(components));
        all.add(mark);
        Object input = inputClass == null ? null : world.get(spawner, inputClass);
        if (input != null) {
            Object pooled = Pools.obtain(world, input.getClass());
            all.add(pooled == null ? input : Pools.copyFields(input, pooled));
        }
        return world.create(all);
    }

    @Override
    public void asSeenBy(E owned, Runnable query) {
        query.run();
    }
}
