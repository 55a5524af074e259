package dev.dimension.fleks;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.EntityCreateContext;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.Injectable;
import com.github.quillraven.fleks.IntervalSystem;
import com.github.quillraven.fleks.UniqueId;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.collection.BitArray;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.StepAware;
import dev.dimension.ecs.WorldAdapter;
import dev.dimension.ecs.WorldStep;
import dev.dimension.ecs.internal.world.ChangeLog;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import kotlin.Unit;
import org.jspecify.annotations.Nullable;

/**
 * A Fleks world as a replicated one. Entities with a {@link ReplicatedComponent} are sent. A schema may list components,
 * and tags that are Kotlin objects. Make one for a world, and use it on the thread that owns the world.
 *
 * <p>A rollback takes an entity that was not alive at its tick out of all families, and puts it back with its components,
 * so the families' hooks hear of both. This relies on members of Fleks 2.12 that only its inline functions use.
 */
public final class FleksWorld implements WorldAdapter<Entity> {
    private final World world;
    private final ChangeLog<Entity> changes = new ChangeLog<>();
    private final Map<Class<?>, Optional<FleksType>> types = new HashMap<>();
    private final Set<Entity> disabled = new HashSet<>();

    /** Disabled inside a family's loop. Their families follow when it ends, as they do for a removal. */
    private final Set<Entity> unsettled = new LinkedHashSet<>();

    /** Adds one injectable of its own to the world. */
    public FleksWorld(World world) {
        this.world = world;
        world.getInjectables().put(ReplicatedComponent.CHANGES, new Injectable(changes, true));
    }

    /**
     * Makes one of the world's systems a predicted one, for {@code onStep} on both sides. It is disabled, and ticks once
     * with each step instead of in {@code world.update}. If it is {@link StepAware}, it gets the step first.
     *
     * @throws IllegalArgumentException if the system is not one of this world's
     */
    @SuppressWarnings("unchecked")
    public Consumer<WorldStep<Entity>> predicted(IntervalSystem system) {
        if (!world.getSystems().contains(system)) {
            throw new IllegalArgumentException("Add the predicted system to this world's configuration first");
        }
        system.setEnabled(false);
        Field deltaTime = deltaTimeField();
        return step -> {
            system.setEnabled(false); // Again, for a game that ends a pause by starting all of its systems.
            if (system instanceof StepAware<?> aware) {
                ((StepAware<Entity>) aware).setStep(step);
            }
            float before = world.getDeltaTime();
            setDeltaTime(deltaTime, step.deltaSeconds());
            try {
                batch(system::onTick);
            } finally {
                setDeltaTime(deltaTime, before);
            }
        };
    }

    /** Only {@code world.update} sets it, and that runs every system. */
    private static Field deltaTimeField() {
        try {
            Field field = World.class.getDeclaredField("deltaTime");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException("Dimension needs Fleks 2.12 on the class path", e);
        }
    }

    private void setDeltaTime(Field field, float seconds) {
        try {
            field.setFloat(world, seconds);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Entity create(List<Object> components) {
        return world.entity((context, entity) -> {
            components.forEach(component -> add(context, entity, component));
            return Unit.INSTANCE;
        });
    }

    @Override
    public void delete(Entity entity) {
        disabled.remove(entity);
        world.minusAssign(entity);
    }

    @Override
    public boolean exists(Entity entity) {
        return world.contains(entity) && !(isLooping() && world.isMarkedForRemoval(entity));
    }

    @Override
    public <T> @Nullable T get(Entity entity, Class<T> type) {
        FleksType known = typeOf(type == Replicated.class ? ReplicatedComponent.class : type);
        if (known == null || !world.has(entity, known.id())) {
            return null;
        }
        Object standIn = known.standIn();
        return type.cast(
                standIn != null
                        ? standIn
                        : unwrap(world.getComponentService()
                                .wildcardHolder(known.id())
                                .getOrNull(entity)));
    }

    @Override
    public void put(Entity entity, Object component) {
        world.configure(entity, (context, it) -> {
            add(context, entity, component);
            return Unit.INSTANCE;
        });
    }

    @SuppressWarnings("unchecked")
    private void add(EntityCreateContext context, Entity entity, Object component) {
        Object held = component instanceof Replicated marker ? new ReplicatedComponent(marker) : component;
        if (held instanceof Component<?> added) {
            context.plusAssign(entity, List.of(added));
        } else if (held instanceof UniqueId<?> tag) {
            FleksType known = typeOf(tag.getClass());
            context.plusAssign(entity, (UniqueId<Object>) (known == null ? tag : known.id()));
        } else {
            throw new IllegalArgumentException(held.getClass().getName() + " must implement Fleks's Component");
        }
    }

    @Override
    public void remove(Entity entity, Class<?> type) {
        FleksType known = typeOf(type == Replicated.class ? ReplicatedComponent.class : type);
        if (known == null || !world.has(entity, known.id())) {
            return;
        }
        world.configure(entity, (context, it) -> {
            context.minusAssign(entity, (UniqueId<?>) known.id());
            if (known.standIn() == null) {
                world.getComponentService().wildcardHolder(known.id()).minusAssign(entity);
            }
            return Unit.INSTANCE;
        });
    }

    @Override
    public void forEachComponent(Entity entity, Consumer<Object> action) {
        BitArray mask = maskOf(entity);
        for (int id = mask.length() - 1; id >= 0; id--) {
            Object component = mask.get(id) ? componentAt(entity, id) : null;
            if (component != null) {
                action.accept(component);
            }
        }
    }

    private @Nullable Object componentAt(Entity entity, int id) {
        var holder = world.getComponentService().getHoldersBag().getOrNull(id);
        if (holder != null) {
            return unwrap(holder.getOrNull(entity));
        }
        UniqueId<?> tag = world.getTagCache().get(id);
        FleksType known = tag == null ? null : typeOf(tag.getClass());
        return known == null ? tag : known.standIn();
    }

    @Override
    public List<Entity> entities() {
        List<Entity> enabled = new ArrayList<>();
        world.forEach((ignored, entity) -> {
            if (isEnabled(entity)) {
                enabled.add(entity);
            }
            return Unit.INSTANCE;
        });
        return enabled;
    }

    @Override
    public World nativeWorld() {
        return world;
    }

    @Override
    public void checkComponent(Class<?> type) {
        if (typeOf(type) == null) {
            throw new IllegalArgumentException("let it implement Fleks's Component, with a type() that is the same for"
                    + " every instance, or make it an object that extends EntityTag");
        }
    }

    @Override
    public boolean canDisable() {
        return true;
    }

    @Override
    public boolean isEnabled(Entity entity) {
        return exists(entity) && !disabled.contains(entity);
    }

    @Override
    public void setEnabled(Entity entity, boolean enabled) {
        Replicated marker = get(entity, Replicated.class);
        if (enabled) {
            disabled.remove(entity);
        } else if (disabled.add(entity) && marker != null) {
            marker.respawn();
        }
        changes.add(entity, world.getNumEntities());
        if (isLooping() && !enabled) {
            unsettled.add(entity);
        } else {
            settle(entity);
        }
    }

    @Override
    public void batch(Runnable changes) {
        settleAll();
        try {
            changes.run();
        } finally {
            settleAll();
        }
    }

    @Override
    public boolean pollChanges(Consumer<Entity> action) {
        settleAll();
        return changes.poll(action);
    }

    private void settleAll() {
        while (!unsettled.isEmpty()) {
            Entity entity = unsettled.iterator().next();
            unsettled.remove(entity);
            settle(entity);
        }
    }

    private void settle(Entity entity) {
        for (Family family : world.getAllFamilies()) {
            if (disabled.contains(entity) && world.contains(entity)) {
                family.onEntityRemoved$Fleks(entity);
            } else if (world.contains(entity)) {
                family.onEntityCfgChanged(entity, maskOf(entity));
            }
        }
    }

    private boolean isLooping() {
        return world.getEntityService().getDelayRemoval();
    }

    private BitArray maskOf(Entity entity) {
        return world.getEntityService().getCompMasks().get(entity.getId());
    }

    private @Nullable FleksType typeOf(Class<?> type) {
        return types.computeIfAbsent(type, FleksType::of).orElse(null);
    }

    private static @Nullable Object unwrap(@Nullable Object component) {
        return component instanceof ReplicatedComponent it ? it.marker() : component;
    }
}
