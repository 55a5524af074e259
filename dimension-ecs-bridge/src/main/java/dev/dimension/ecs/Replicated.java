package dev.dimension.ecs;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.internal.identity.ReplicatedAccess;
import dev.dimension.ecs.internal.world.NamedComponents;
import dev.dimension.endpoint.Peer;
import dev.dimension.packets.DynamicPacket;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The component that makes an entity visible to clients. Replicas carry it too. Each entity needs its own instance. Use
 * it on the thread that owns the world.
 */
public final class Replicated {
    /** The {@link #owner()} of an entity that the server alone controls. */
    public static final long NO_OWNER = -1;

    static {
        ReplicatedAccess.install(new Accessor());
        NamedComponents.install(new NamedComponents.Access(mark -> mark.named, Replicated::setNamed));
    }

    private long owner = NO_OWNER;
    private @Nullable String absentOwner;
    private int networkId;
    private boolean teleported;
    private boolean isShared;
    private boolean isDormant;
    private EntityRef parent = EntityRef.NONE;
    private boolean despawnsWithParent;
    private @Nullable Object record;
    private @Nullable NamedComponents named;

    /** A marker with no owner. */
    public Replicated() {}

    /** A marker for an entity that takes this peer's input. */
    public static Replicated ownedBy(Peer peer) {
        var mark = new Replicated();
        mark.setOwner(peer);
        return mark;
    }

    /** The owner's peer id, for {@code room.peer(id)}, or {@link #NO_OWNER}. */
    public long owner() {
        return owner;
    }

    /** Whether the peer with this id owns the entity. */
    public boolean isOwnedBy(long peerId) {
        return peerId != NO_OWNER && owner() == peerId;
    }

    /** On the server, hands the entity to a peer, or with null to nobody. It takes the new input from the next tick. */
    public void setOwner(@Nullable Peer peer) {
        owner = peer == null ? NO_OWNER : peer.id();
        absentOwner = null;
        noteChange();
    }

    /**
     * On the server, the identity of the player who owned the entity when it left, or when the room was saved. In a room that
     * {@link dev.dimension.endpoint.RoomSaves} has saved or loaded, that player gets it back before {@code onJoin}, unless the
     * identity is an empty text. {@link #setOwner} clears it.
     */
    public Optional<String> absentOwner() {
        return Optional.ofNullable(absentOwner);
    }

    /** On the server, whether {@link #setShared} is on. */
    public boolean isShared() {
        return isShared;
    }

    /**
     * On the server, has every client that sees the entity predict it, as for a ball. If it has an owner, they get that
     * player's inputs too. It needs a {@link Sync#PREDICTED} component.
     */
    public Replicated setShared(boolean shared) {
        isShared = shared;
        noteChange();
        return this;
    }

    /** The entity that carries this one, or {@link EntityRef#NONE}. */
    public EntityRef parent() {
        return parent;
    }

    /**
     * Makes this a child of another replicated entity, or with {@link EntityRef#NONE} of none. A client sees a child when
     * it sees the parent, and shows both at the same tick. Placing the child is the game's job. Call it on the server, or
     * in a predicted system. An entity that would be its own ancestor, or have more than 32, is left with no parent after
     * the tick.
     */
    public Replicated setParent(EntityRef newParent) {
        parent = requireNonNull(newParent, "parent");
        noteChange();
        return this;
    }

    /** On the server, whether {@link #setDespawnWithParent} is on. */
    public boolean despawnsWithParent() {
        return despawnsWithParent;
    }

    /** On the server, has the entity deleted after the tick in which its parent goes. Otherwise it stays, with no parent. */
    public Replicated setDespawnWithParent(boolean on) {
        despawnsWithParent = on;
        return this;
    }

    private void noteChange() {
        if (record instanceof ReplicatedAccess.Observer observer) {
            observer.onMarkerChanged();
        }
    }

    /** The entity's name on every side. It is 0 until the server's next send, and in a spawn that is only predicted. */
    public int networkId() {
        return networkId;
    }

    /** On the server, says that this tick's move is a jump: clients snap to it instead of gliding. */
    public void teleport() {
        teleported = true;
        noteChange();
    }

    /** On the server, whether {@link #setDormant} is on. */
    public boolean isDormant() {
        return isDormant;
    }

    /**
     * On the server, promises that after the next send the entity changes only with a {@link #wake}. The room then spends
     * no time on looking at it. Clients see it as before. In the simulator, a broken promise fails the room and names
     * the entity.
     */
    public Replicated setDormant(boolean dormant) {
        if (dormant != isDormant) {
            isDormant = dormant;
            noteChange();
        }
        return this;
    }

    /**
     * On the server, has the next send look at a dormant entity, which then sleeps on. Call it in any tick in which you
     * change the entity's fields or components, before or after. For one that keeps changing, end its dormancy instead.
     */
    public void wake() {
        if (isDormant) {
            noteChange();
        }
    }

    /**
     * On the server, says that a pooled entity is being used again: clients see the old one despawn, and a new one spawn
     * with a new id. Disabling an entity does this by itself.
     */
    public void respawn() {
        if (record instanceof ReplicatedAccess.Observer observer) {
            observer.onRespawn();
        }
    }

    /** The entity's component of that name that has no class, such as one that a script defines. */
    public Optional<DynamicPacket> component(String name) {
        return Optional.ofNullable(named == null ? null : named.get(name));
    }

    /** A new list of the names of the entity's components that have no class, in alphabetical order. */
    public List<String> componentNames() {
        return named == null ? List.of() : List.copyOf(named.names());
    }

    /**
     * On the server, gives the entity a component that has no class, in the place of any of its schema's name. Clients get it
     * with its schema, and then each change that is made to it.
     */
    public void putComponent(DynamicPacket component) {
        NamedComponents all = named == null ? new NamedComponents() : named;
        all.put(component);
        setNamed(all);
    }

    /** On the server, removes the component of that name that has no class, if there is one. */
    public void removeComponent(String name) {
        if (named != null && named.names().remove(name) && named.names().isEmpty()) {
            setNamed(null);
        }
    }

    private void setNamed(@Nullable NamedComponents all) {
        named = all;
        noteChange();
    }

    @Override
    public String toString() {
        return "Replicated[networkId=" + networkId() + ", owner=" + owner() + "]";
    }

    private static final class Accessor implements ReplicatedAccess.Access {
        @Override
        public void setOwner(Replicated mark, long owner) {
            mark.owner = owner;
        }

        @Override
        public void setAbsentOwner(Replicated mark, @Nullable String identity) {
            mark.absentOwner = identity;
        }

        @Override
        public void setNetworkId(Replicated mark, int networkId) {
            mark.networkId = networkId;
        }

        @Override
        public boolean takeTeleport(Replicated mark) {
            boolean teleported = mark.teleported;
            mark.teleported = false;
            return teleported;
        }

        @Override
        public @Nullable Object record(Replicated mark) {
            return mark.record;
        }

        @Override
        public void setRecord(Replicated mark, @Nullable Object record) {
            mark.record = record;
        }
    }
}
