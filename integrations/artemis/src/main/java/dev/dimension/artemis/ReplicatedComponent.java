package dev.dimension.artemis;

import static java.util.Objects.requireNonNull;

import com.artemis.Component;
import dev.dimension.ecs.Replicated;
import dev.dimension.endpoint.Peer;

/**
 * The component that makes an Artemis entity visible to clients. Replicas carry it too. Create it as any other, or from an
 * archetype. Use it on the thread that owns the world.
 */
public final class ReplicatedComponent extends Component {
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
}
