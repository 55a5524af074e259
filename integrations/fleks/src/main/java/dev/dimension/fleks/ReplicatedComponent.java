package dev.dimension.fleks;

import static java.util.Objects.requireNonNull;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.Injectable;
import com.github.quillraven.fleks.World;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.internal.world.ChangeLog;
import dev.dimension.endpoint.Peer;

/**
 * The component that makes a Fleks entity visible to clients. Replicas carry it too. Each entity needs its own instance.
 * Use it on the thread that owns the world.
 */
public final class ReplicatedComponent implements Component<ReplicatedComponent> {
    /** For families, and for {@code entity[ReplicatedComponent.TYPE]}. */
    public static final ComponentType<ReplicatedComponent> TYPE = new ComponentType<>() {};

    /** The name under which a world's injectables hold the log of its markers' changes. */
    static final String CHANGES = ReplicatedComponent.class.getName();

    private final Replicated marker;

    /** For an entity with no owner. */
    public ReplicatedComponent() {
        this(new Replicated());
    }

    /** For a marker that you have set up, such as {@code new Replicated().setShared(true)}. */
    public ReplicatedComponent(Replicated marker) {
        this.marker = requireNonNull(marker, "marker");
    }

    /** For an entity that takes this peer's input. */
    public static ReplicatedComponent ownedBy(Peer peer) {
        return new ReplicatedComponent(Replicated.ownedBy(peer));
    }

    /** The entity's owner, parent, network id and the like. */
    public Replicated marker() {
        return marker;
    }

    @Override
    public ComponentType<ReplicatedComponent> type() {
        return TYPE;
    }

    @Override
    public void onAdd(World world, Entity entity) {
        noteChange(world, entity);
    }

    @Override
    public void onRemove(World world, Entity entity) {
        noteChange(world, entity);
    }

    @SuppressWarnings("unchecked")
    private static void noteChange(World world, Entity entity) {
        Injectable changes = world.getInjectables().get(CHANGES);
        if (changes != null) {
            ((ChangeLog<Entity>) changes.getInjObj()).add(entity, world.getNumEntities());
        }
    }
}
