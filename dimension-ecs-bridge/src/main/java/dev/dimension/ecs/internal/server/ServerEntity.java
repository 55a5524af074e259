package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.EntityRef;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.internal.identity.ReplicatedAccess;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.world.EntityHandle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The server's record of one replicated entity. */
final class ServerEntity implements ReplicatedAccess.Observer {
    private static final int FULL_STATE_HEAD_BITS = 64;
    private static final ComponentHistory[] NO_HISTORIES = {};

    final EntityRegistry registry;
    final EntityHandle entity;
    final Replicated mark;
    final int networkId;
    /** Counts the entities in the order in which they came. */
    final long serial;

    /** In the order of the types' indices. */
    ComponentHistory[] histories = NO_HISTORIES;
    /** As of the last capture. */
    long owner = Replicated.NO_OWNER;
    /** Grows when clients need a new full state: other components, another owner or parent, or a teleport. */
    int revision;

    /** The revision for which it got its place. */
    int placedRevision = -1;

    @Nullable
    Page page;
    /** Its page's number times 64, plus its bit's. */
    long place;

    /** The first of the records of the clients that see it. */
    @Nullable
    ClientEntity watchers;

    long reviewedInPass;
    int placeInUnreported = -1;
    /** The owner under which the registry lists it. */
    @Nullable
    Object listedOwner;

    long firstTick = ComponentHistory.NEVER;
    long teleportTick = ComponentHistory.NEVER;

    boolean hasOwnerOnly;
    boolean isPredictable;
    boolean isInterpolated;
    /** What its marker said at the last send. */
    boolean isShared;

    boolean isDormant;
    /** The next send must look at its components and its marker. */
    boolean isTouched;
    /** In this send, who sees or predicts it may have changed, or they need a new full state. */
    boolean isRevised;

    boolean needsExact;
    boolean hasInput;
    boolean isGone;
    boolean isToCheck;
    boolean isListedAsOwned;
    boolean isListedForRewind;
    final long addedInRefresh;

    /** For a predicted spawn, what a client knows it by. */
    long spawnTick = ComponentHistory.NEVER;

    int spawnOrdinal;
    /** What spawned it, until its first send is over. */
    @Nullable
    ServerEntity spawner;

    @Nullable
    ServerEntity parent;
    /** The marker's reference from which {@link #parent} was found. */
    EntityRef parentRef = EntityRef.NONE;
    /** Its furthest ancestor, or itself. */
    ServerEntity root = this;

    Set<ServerEntity> children = Set.of();

    private boolean isRespawned;

    ServerEntity(
            EntityRegistry registry,
            EntityHandle entity,
            Replicated mark,
            int networkId,
            long serial,
            long addedInRefresh) {
        this.serial = serial;
        this.addedInRefresh = addedInRefresh;
        this.registry = registry;
        this.entity = entity;
        this.mark = mark;
        this.networkId = networkId;
    }

    @Override
    public void onMarkerChanged() {
        registry.check(this);
    }

    @Override
    public void onRespawn() {
        isRespawned = !registry.replaysFirstFormat; // That release noticed only an entity that stayed away.
        registry.check(this);
    }

    /** Whether the entity that clients know by this record is still in the world. */
    boolean isPresent() {
        return !hasEnded() && entity.isEnabled();
    }

    /** Whether its life is known to be over. The ECS's entity may have begun another. */
    boolean hasEnded() {
        return isGone || isRespawned;
    }

    /** The same, and it still has this marker. */
    boolean isCurrent() {
        return isPresent() && entity.get(Replicated.class) == mark;
    }

    boolean hasOwnerOrInput() {
        return hasInput || mark.owner() != Replicated.NO_OWNER;
    }

    @SuppressWarnings("ReferenceEquality") // An equal reference that the game has set anew means the new entity.
    boolean hasNewParent() {
        return mark.parent() != parentRef;
    }

    void setParent(@Nullable ServerEntity newParent) {
        if (newParent == parent) {
            return;
        }
        if (parent != null) {
            parent.children.remove(this);
        }
        if (newParent != null) {
            newParent.children = newParent.children.isEmpty() ? new LinkedHashSet<>() : newParent.children;
            newParent.children.add(this);
        }
        parent = newParent;
        revise();
    }

    boolean isInFamily() {
        return parent != null || !children.isEmpty();
    }

    private void revise() {
        revision++;
        isRevised = true;
        registry.touch(this);
    }

    /** Its bit in the masks of its page. */
    long bit() {
        return 1L << (int) (place % Page.SIZE);
    }

    long changedTick(boolean forOwner) {
        long latest = ComponentHistory.NEVER;
        for (ComponentHistory history : histories) {
            latest = history.isFor(forOwner) ? Math.max(latest, history.changedTick()) : latest;
        }
        return latest;
    }

    void addWatcher(ClientEntity known) {
        known.next = watchers;
        if (watchers != null) {
            watchers.previous = known;
        }
        watchers = known;
    }

    void removeWatcher(ClientEntity known) {
        if (known.previous == null) {
            watchers = known.next;
        } else {
            known.previous.next = known.next;
        }
        if (known.next != null) {
            known.next.previous = known.previous;
        }
        known.previous = null;
        known.next = null;
    }

    void readMarker(long tick) {
        if (firstTick == ComponentHistory.NEVER || owner != mark.owner()) {
            firstTick = firstTick == ComponentHistory.NEVER ? tick : firstTick;
            owner = mark.owner();
            revise();
        }
        if (ReplicatedAccess.takeTeleport(mark)) {
            teleportTick = tick;
            revise();
        }
        isRevised |= isShared != mark.isShared();
        isShared = mark.isShared();
        isDormant = mark.isDormant();
        registry.hasHadDormant |= isDormant;
    }

    /** About the most that its full state takes. */
    long fullStateBits() {
        long bits = FULL_STATE_HEAD_BITS;
        for (ComponentHistory history : histories) {
            bits += history.wholeBits();
        }
        return bits;
    }

    /** Takes the entity's components, of which any may have been added, removed or swapped. False if its marker is. */
    boolean setComponents(List<Object> components, Catalog catalog) {
        int replicated = 0;
        int known = 0;
        boolean hasMark = false;
        for (int i = 0; i < components.size(); i++) {
            Object component = components.get(i);
            hasMark |= component == mark;
            ComponentType type = catalog.find(component.getClass());
            ComponentHistory history = type == null ? null : historyOf(type);
            replicated += type == null ? 0 : 1;
            if (history != null) {
                history.component = component;
                known++;
            }
        }
        if (!hasMark) {
            registry.check(this); // The marker was swapped, which the world need not report.
        } else if (known != replicated || known != histories.length) {
            restructure(components, catalog);
        }
        return hasMark;
    }

    private void restructure(List<Object> components, Catalog catalog) {
        List<ComponentHistory> found = new ArrayList<>(components.size());
        for (Object component : components) {
            ComponentType type = catalog.find(component.getClass());
            if (type != null) {
                ComponentHistory history = historyOf(type);
                found.add(history == null ? new ComponentHistory(this, type, component) : history);
            }
        }
        found.sort(Comparator.comparingInt(history -> history.type.index()));
        histories = found.toArray(NO_HISTORIES);
        revise();
        isInterpolated = false;
        isPredictable = false;
        needsExact = false;
        hasOwnerOnly = false;
        for (ComponentHistory history : histories) {
            isPredictable |= history.type.isPredicted();
            isInterpolated |= history.isSmooth;
            needsExact |= history.needsExact();
            hasOwnerOnly |= history.type.isOwnerOnly();
        }
    }

    @Nullable
    ComponentHistory historyOf(ComponentType type) {
        for (ComponentHistory history : histories) {
            if (history.type == type) {
                return history;
            }
        }
        return null;
    }

    /** Reads a field in each of its later cache lines. The result means nothing. */
    long loadForTurn() {
        return teleportTick + (isGone ? 1 : 0) + histories.length + children.size();
    }
}
