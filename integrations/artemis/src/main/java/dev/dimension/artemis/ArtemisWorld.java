package dev.dimension.artemis;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.utils.Bag;
import com.artemis.utils.IntBag;
import dev.dimension.artemis.internal.EntityIds;
import dev.dimension.artemis.internal.EntityState;
import dev.dimension.artemis.internal.Subscriptions;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.StepAware;
import dev.dimension.ecs.WorldAdapter;
import dev.dimension.ecs.WorldStep;
import dev.dimension.ecs.internal.world.ChangeLog;
import dev.dimension.ecs.internal.world.Pools;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An Artemis-odb world as a replicated one, whose entities are their ids. Those with a {@link ReplicatedComponent} are
 * sent. Make one for a world, and use it on the thread that owns the world.
 *
 * <p>Go on calling {@code world.process()} in each tick or frame, since only that frees deleted entities. A pooled
 * component that you give to {@code spawn} or {@link #put} is copied into one of the pool's.
 */
public final class ArtemisWorld implements WorldAdapter<Integer> {
    private final World world;
    private final EntityIds ids;
    private final Subscriptions subscriptions;
    private final ComponentMapper<ReplicatedComponent> markers;
    private final ComponentMapper<EntityState> states;
    private final ChangeLog<Integer> changes = new ChangeLog<>();
    private final Map<Class<?>, ComponentMapper<?>> mappers = new HashMap<>();
    private final Map<Class<?>, Supplier<?>> constructors = new HashMap<>();
    private final Bag<Component> listed = new Bag<>();
    private int generations;
    private boolean isInBatch;

    /** Adds two subscription listeners of its own to the world. */
    public ArtemisWorld(World world) {
        this.world = world;
        ids = new EntityIds(world);
        subscriptions = new Subscriptions(world);
        markers = world.getMapper(ReplicatedComponent.class);
        states = world.getMapper(EntityState.class);
        world.getAspectSubscriptionManager()
                .get(Aspect.all(ReplicatedComponent.class))
                .addSubscriptionListener(new EntitySubscription.SubscriptionListener() {
                    @Override
                    public void inserted(IntBag entities) {
                        noteChanges(entities);
                    }

                    @Override
                    public void removed(IntBag entities) {
                        noteChanges(entities);
                    }
                });
    }

    /**
     * Makes one of the world's systems a predicted one, for {@code onStep} on both sides. It runs with each step instead of
     * in {@code world.process}. If it is {@link StepAware}, it gets the step first.
     *
     * @throws IllegalArgumentException if the system is not one of this world's
     */
    @SuppressWarnings("unchecked")
    public Consumer<WorldStep<Integer>> predicted(BaseSystem system) {
        // Null is what getSystem gives for a class that the world lacks.
        if (system == null || !world.getSystems().contains(system)) {
            throw new IllegalArgumentException("Add the predicted system to this world's configuration first");
        }
        system.setEnabled(false);
        return step -> {
            system.setEnabled(false); // Again, for a game that ends a pause by starting all of its systems.
            if (system instanceof StepAware<?> aware) {
                ((StepAware<Integer>) aware).setStep(step);
            }
            float delta = world.getDelta();
            world.setDelta(step.deltaSeconds());
            try {
                batch(system::process);
            } finally {
                world.setDelta(delta);
            }
        };
    }

    @Override
    public Integer create(List<Object> components) {
        Integer entity = world.create();
        components.forEach(component -> put(entity, component));
        return entity;
    }

    @Override
    public void delete(Integer entity) {
        world.delete(entity);
    }

    @Override
    public boolean exists(Integer entity) {
        return ids.exists(entity);
    }

    @Override
    public <T> @Nullable T get(Integer entity, Class<T> type) {
        if (type == Replicated.class) {
            return markers.has(entity) ? type.cast(markers.get(entity).marker()) : null;
        }
        ComponentMapper<?> mapper = Component.class.isAssignableFrom(type) ? mapperOf(type) : null;
        return mapper != null && mapper.has(entity) ? type.cast(mapper.get(entity)) : null;
    }

    @Override
    public void put(Integer entity, Object component) {
        if (component instanceof Replicated marker) {
            world.edit(entity).add(new ReplicatedComponent(marker));
            changes.add(entity, ids.limit());
        } else if (component instanceof PooledComponent) {
            Pools.copyFields(component, mapperOf(component.getClass()).create(entity));
        } else if (component instanceof Component added) {
            world.edit(entity).add(added);
        } else {
            throw new IllegalArgumentException(component.getClass().getName() + " must extend Artemis's Component");
        }
    }

    @Override
    public void remove(Integer entity, Class<?> type) {
        (type == Replicated.class ? markers : mapperOf(type)).remove(entity);
    }

    @Override
    public void forEachComponent(Integer entity, Consumer<Object> action) {
        listed.clear();
        world.getComponentManager().getComponentsFor(entity, listed);
        for (int i = 0; i < listed.size(); i++) {
            Component component = listed.get(i);
            if (!(component instanceof EntityState)) {
                action.accept(component instanceof ReplicatedComponent it ? it.marker() : component);
            }
        }
    }

    @Override
    public List<Integer> entities() {
        List<Integer> enabled = new ArrayList<>();
        for (int id = 0; id < ids.limit(); id++) {
            if (isEnabled(id)) {
                enabled.add(id);
            }
        }
        return enabled;
    }

    @Override
    public World nativeWorld() {
        return world;
    }

    @Override
    public void checkComponent(Class<?> type) {
        if (!Component.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException("make it a class that extends com.artemis.Component");
        }
        if (!Modifier.isPublic(type.getModifiers())
                || Arrays.stream(type.getConstructors()).allMatch(it -> it.getParameterCount() > 0)) {
            throw new IllegalArgumentException("make it public, with a public constructor without arguments");
        }
    }

    @Override
    public int generation(Integer entity) {
        return exists(entity) ? stateOf(entity).generation : 0;
    }

    /** Artemis's pools are closed to us, so these are new instances, which {@link #put} copies. */
    @Override
    @SuppressWarnings("unchecked")
    public <T> @Nullable Supplier<T> pool(Class<T> type) {
        return PooledComponent.class.isAssignableFrom(type)
                ? (Supplier<T>) constructors.computeIfAbsent(type, Pools::constructorOf)
                : null;
    }

    @Override
    public boolean canDisable() {
        return true;
    }

    @Override
    public boolean isEnabled(Integer entity) {
        return exists(entity) && !(states.has(entity) && states.get(entity).isDisabled);
    }

    /** Call it from a predicted system, or outside {@code world.process}. */
    @Override
    public void setEnabled(Integer entity, boolean enabled) {
        if (!enabled && markers.has(entity)) {
            markers.get(entity).marker().respawn();
        }
        stateOf(entity).isDisabled = !enabled;
        changes.add(entity, ids.limit());
        subscriptions.setHidden(entity, !enabled);
        if (!isInBatch) {
            subscriptions.update();
        }
    }

    @Override
    public void batch(Runnable changes) {
        if (isInBatch) {
            changes.run();
            return;
        }
        subscriptions.update();
        isInBatch = true;
        try {
            changes.run();
        } finally {
            isInBatch = false;
            subscriptions.update();
        }
    }

    @Override
    public boolean pollChanges(Consumer<Integer> action) {
        subscriptions.update();
        return changes.poll(action);
    }

    private EntityState stateOf(int entity) {
        if (!states.has(entity)) {
            states.create(entity).generation = ++generations;
        }
        return states.get(entity);
    }

    private ComponentMapper<?> mapperOf(Class<?> type) {
        return mappers.computeIfAbsent(type, key -> world.getMapper(key.asSubclass(Component.class)));
    }

    private void noteChanges(IntBag entities) {
        for (int i = 0; i < entities.size(); i++) {
            changes.add(entities.get(i), ids.limit());
        }
    }
}
