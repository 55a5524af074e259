package dev.dimension.ashley;

import static java.util.Objects.requireNonNull;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.gdx.utils.Pool;
import dev.dimension.ecs.Replicated;
import dev.dimension.endpoint.Peer;

/**
 * The component that makes an Ashley entity visible to clients. Replicas carry it too. Each entity needs its own
 * instance. Use it on the thread that owns the engine.
 */
public final class ReplicatedComponent implements Component, Pool.Poolable {
    static final ComponentMapper<ReplicatedComponent> MAPPER = AshleyWorld.newMapper(ReplicatedComponent.class);

    /** Whether its entity has been removed from the engine, as opposed to not added yet. */
    boolean hasLeft;

    private Replicated marker;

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
    public void reset() {
        marker = new Replicated();
        hasLeft = false;
    }
}
