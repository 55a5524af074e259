package dev.dimension.ecs.internal.server;

import dev.dimension.core.IdFactory;
import dev.dimension.ecs.EntityRef;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.WorldAdapter;
import dev.dimension.ecs.internal.identity.Naming;
import dev.dimension.ecs.internal.identity.Reference;
import dev.dimension.ecs.internal.identity.ReplicatedAccess;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.schema.RowContext;
import dev.dimension.ecs.internal.world.ArchetypeStorage;
import dev.dimension.ecs.internal.world.EntityHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows the world's replicated entities as they come and go, and gives them network ids. */
final class EntityRegistry {
    private static final Comparator<ServerEntity> OLDEST_FIRST = Comparator.comparingLong(known -> known.serial);

    final WorldAdapter<Object> world;
    final Catalog catalog;
    final RowContext context;

    /** Gives an id to a new entity that an event names. */
    final RowContext eventContext;

    /** In the replay of a recording of release 0.1.0, whose checksums hold only under that release's rules. */
    final boolean replaysFirstFormat;

    /** Whether any entity has been dormant. */
    boolean hasHadDormant;
    /** Whether any has had a parent. */
    boolean hasHadChildren;

    /** It may hold some that are gone: taking each out at once would cost a pass. */
    private final List<ServerEntity> entities = new ArrayList<>();

    private final List<ServerEntity> owned = new ArrayList<>();
    private final List<ServerEntity> toLink = new ArrayList<>();
    private final Map<Object, ServerEntity> byEntity = new HashMap<>();

    /** By the peer id of their owner, or the identity of an absent one. */
    private final Map<Object, Set<ServerEntity>> byOwner = new HashMap<>();

    /** The ECS's entities that the world has reported since the last refresh. */
    private final List<Object> changed = new ArrayList<>();

    /** Records for the next refresh to check. */
    private final List<ServerEntity> toCheck = new ArrayList<>();

    private final Consumer<Object> addChanged = changed::add;
    private final ArrayList<ServerEntity> touched = new ArrayList<>();
    private final ArrayList<ServerEntity> gone = new ArrayList<>();
    private @Nullable ServerEntity[] byIndex = new ServerEntity[16];
    private IdFactory ids = new IdFactory();
    private long refreshes;
    private long serials;
    private long referencesRead;
    private int goneInList;
    private boolean mustSearch = true;

    EntityRegistry(WorldAdapter<?> world, Catalog catalog, boolean replaysFirstFormat) {
        this.replaysFirstFormat = replaysFirstFormat;
        this.world = EntityHandle.erase(world);
        this.catalog = catalog;
        context = new RowContext(Naming.byNetworkId(this::find, this::readReference, id -> {}), catalog.maxSlots());
        eventContext = new RowContext(Naming.byNetworkId(this::find, this::registeredIdOf, id -> {}), 0);
    }

    private int readReference(EntityRef ref) {
        int networkId = Reference.networkIdOf(ref);
        referencesRead += ref.equals(EntityRef.NONE) ? 0 : 1;
        return networkId;
    }

    /** How many references to entities have been read from components. */
    long referencesRead() {
        return referencesRead;
    }

    @SuppressWarnings("unchecked")
    private int compareInQuery(Object first, Object second) {
        return world instanceof ArchetypeStorage<?> storage
                ? ((ArchetypeStorage<Object>) storage).compareInQuery(first, second)
                : 0;
    }

    /** As of the last {@link #refresh}, oldest first. */
    List<ServerEntity> entities() {
        if (goneInList > 0) {
            entities.removeIf(known -> known.isGone);
            goneInList = 0;
        }
        return entities;
    }

    /** The size of {@link #entities}, without its pass over the world. */
    int size() {
        return entities.size() - goneInList;
    }

    /** Those whose components or marker may have changed since the last send. Some may be gone. */
    List<ServerEntity> touched() {
        return touched;
    }

    /** Those that have gone since the last send. */
    List<ServerEntity> gone() {
        return gone;
    }

    void touch(ServerEntity known) {
        if (!known.isTouched) {
            known.isTouched = true;
            touched.add(known);
        }
    }

    void clearTouchedAndGone() {
        for (int i = 0; i < touched.size(); i++) {
            touched.get(i).isTouched = false;
            touched.get(i).isRevised = false;
        }
        touched.clear();
        gone.clear();
    }

    /** One peer's, as of the last {@link #refresh}. */
    Collection<ServerEntity> ownedBy(long peerId) {
        return byOwner.getOrDefault(peerId, Set.of());
    }

    /**
     * A new list of the ECS's entities that the peer owns now. It takes what has changed since the last refresh into
     * account, but hands out no ids: those count in a recording, where nobody may have asked.
     */
    List<Object> findOwnedBy(long peerId) {
        return findNow(ownedBy(peerId), mark -> mark.isOwnedBy(peerId));
    }

    /** The same, for those that wait for a player with this identity. */
    List<Object> findLeftBy(String identity) {
        return findNow(
                byOwner.getOrDefault(identity, Set.of()),
                mark -> identity.equals(mark.absentOwner().orElse(null)));
    }

    private List<Object> findNow(Collection<ServerEntity> listed, Predicate<Replicated> wanted) {
        Set<Object> candidates = new LinkedHashSet<>();
        if (poll()) {
            listed.forEach(known -> candidates.add(known.entity.unwrap()));
            toCheck.forEach(known -> candidates.add(known.entity.unwrap()));
            candidates.addAll(changed);
        } else {
            candidates.addAll(world.entitiesWith(Replicated.class));
        }
        List<Object> found = new ArrayList<>();
        for (Object entity : candidates) {
            Replicated mark = markOf(entity);
            if (mark != null && wanted.test(mark)) {
                found.add(entity);
            }
        }
        found.sort(this::compareInQuery);
        return found;
    }

    /** Whether such an entity is among those with other components than at the last send. True if the world cannot tell. */
    boolean mayHaveChanged(Predicate<ServerEntity> such) {
        boolean isFound = !world.reportsComponents() || !poll();
        for (int i = 0; !isFound && i < touched.size(); i++) {
            isFound = such.test(touched.get(i));
        }
        for (int i = 0; !isFound && i < changed.size(); i++) {
            ServerEntity known = byEntity.get(changed.get(i));
            isFound = known != null && such.test(known);
        }
        return isFound;
    }

    /** Returns whether {@link #changed} is complete. */
    private boolean poll() {
        mustSearch |= !world.pollChanges(addChanged);
        return !mustSearch;
    }

    /** Those that have an owner, or still carry a former owner's input. */
    List<ServerEntity> owned() {
        return owned;
    }

    /** Those whose marker names another parent, or whose parent is gone. {@link Hierarchy} empties it. */
    List<ServerEntity> toLink() {
        return toLink;
    }

    IdFactory ids() {
        return ids;
    }

    @Nullable
    EntityHandle find(int networkId) {
        ServerEntity known = record(networkId);
        return known == null ? null : known.entity;
    }

    @Nullable
    ServerEntity record(int networkId) {
        int index = IdFactory.indexOf(networkId);
        ServerEntity known = index < byIndex.length ? byIndex[index] : null;
        return known != null && known.networkId == networkId && known.isPresent() ? known : null;
    }

    /** The marker of one of the ECS's entities, if it is enabled and has one. */
    @Nullable
    Replicated markOf(Object entity) {
        return ReplicatedAccess.find(world, entity);
    }

    @Nullable
    ServerEntity recordOf(Object entity) {
        Replicated mark = markOf(entity);
        ServerEntity known = mark == null ? null : holderOf(mark);
        return known != null && known.entity.unwrap().equals(entity) ? known : null;
    }

    /** The entity's record, made now if it is new. Null if it is not replicated. */
    @Nullable
    ServerEntity register(Object entity) {
        Replicated mark = markOf(entity);
        if (mark == null) {
            return null;
        }
        ServerEntity known = holderOf(mark);
        if (known != null && !known.entity.unwrap().equals(entity)) {
            throw new IllegalStateException("Two entities share one Replicated; give each a new Replicated()");
        }
        return known != null ? known : add(entity, mark, ids.next());
    }

    private int registeredIdOf(EntityRef ref) {
        Object target = Reference.targetOf(ref);
        ServerEntity known = target == null ? null : register(target);
        return known == null ? 0 : known.networkId;
    }

    private @Nullable ServerEntity holderOf(Replicated mark) {
        return ReplicatedAccess.record(mark) instanceof ServerEntity known
                        && known.registry == this
                        && known.isCurrent()
                ? known
                : null;
    }

    /** Has the next refresh look at the entity. Parallel systems may call, through their markers. */
    synchronized void check(ServerEntity entity) {
        if (!entity.isToCheck && !entity.isGone) {
            entity.isToCheck = true;
            toCheck.add(entity);
        }
    }

    /** Notices entities that came and went. It costs what has changed, if the world can tell that. */
    void refresh() {
        refreshes++;
        if (!poll()) {
            changed.clear();
            changed.addAll(world.entitiesWith(Replicated.class));
            entities.forEach(this::check);
        }
        if (changed.isEmpty() && toCheck.isEmpty()) {
            mustSearch = false;
            return;
        }
        mustSearch = true; // Until the end: after an exception, the changes that were polled are lost.
        for (int i = 0; i < changed.size(); i++) {
            ServerEntity known = byEntity.get(changed.get(i));
            if (known != null) {
                check(known);
            }
        }
        checkKnown();
        changed.removeIf(entity -> byEntity.containsKey(entity) || markOf(entity) == null);
        // Ids count in a recording's checksums, so they go by the world's order, however its changes were found.
        changed.sort(this::compareInQuery);
        changed.forEach(this::register);
        changed.clear();
        mustSearch = false;
    }

    /**
     * Drops what the world has logged since a refresh just before, in between which the engine has only swapped components
     * that are not replicated. Another ECS than Dominion may have told the game's listeners, which may have changed more.
     */
    void ignoreOwnChanges() {
        if (world instanceof ArchetypeStorage<?>) {
            mustSearch |= !world.pollChanges(entity -> {});
        }
    }

    private void checkKnown() {
        int goneBefore = gone.size();
        boolean anyDisowned = false;
        for (int i = 0; i < toCheck.size(); i++) {
            ServerEntity known = toCheck.get(i);
            known.isToCheck = false;
            if (known.isCurrent()) {
                touch(known);
                noteOwnerAndParent(known);
            } else {
                known.isGone = true;
                gone.add(known);
                byEntity.remove(known.entity.unwrap(), known);
                changed.add(known.entity.unwrap()); // It may live on as a new entity.
            }
            anyDisowned |= known.isListedAsOwned && (known.isGone || known.mark.owner() == Replicated.NO_OWNER);
        }
        toCheck.clear();
        if (anyDisowned) {
            owned.removeIf(known -> {
                known.isListedAsOwned = !known.isGone && known.hasOwnerOrInput();
                return !known.isListedAsOwned;
            });
        }
        if (gone.size() > goneBefore) {
            release(gone.subList(goneBefore, gone.size()));
        }
    }

    private void release(List<ServerEntity> justGone) {
        justGone.sort(OLDEST_FIRST); // The order decides which ids come next, and those count in a recording.
        for (ServerEntity known : justGone) {
            byIndex[IdFactory.indexOf(known.networkId)] = null;
            ids.release(known.networkId);
            known.setParent(null);
            toLink.addAll(known.children);
            listUnder(known, null);
        }
        goneInList += justGone.size();
        if (goneInList > entities.size() / 2) {
            entities();
        }
    }

    private void listUnder(ServerEntity known, @Nullable Object owner) {
        if (Objects.equals(owner, known.listedOwner)) {
            return;
        }
        Set<ServerEntity> former = byOwner.get(known.listedOwner);
        if (former != null && former.remove(known) && former.isEmpty()) {
            byOwner.remove(known.listedOwner);
        }
        if (owner != null) {
            byOwner.computeIfAbsent(owner, id -> new LinkedHashSet<>()).add(known);
        }
        known.listedOwner = owner;
    }

    /** Sorts as a search of the world finds them: first those that the last refresh knew, and then the new ones. */
    void sortAsFound(List<ServerEntity> some) {
        some.sort(Comparator.comparing((ServerEntity known) -> known.addedInRefresh == refreshes)
                .thenComparing(known -> known.entity.unwrap(), this::compareInQuery));
    }

    ServerEntity add(Object entity, Replicated mark, int networkId) {
        var added = new ServerEntity(this, new EntityHandle(world, entity), mark, networkId, serials++, refreshes);
        ReplicatedAccess.setRecord(mark, added);
        ReplicatedAccess.setNetworkId(mark, networkId);
        int index = IdFactory.indexOf(networkId);
        if (index >= byIndex.length) {
            byIndex = Arrays.copyOf(byIndex, 2 * index);
        }
        byIndex[index] = added;
        entities.add(added);
        ServerEntity former = byEntity.put(entity, added);
        if (former != null) {
            check(former);
        }
        check(added); // A world need not report an entity that came and went between two polls.
        touch(added);
        noteOwnerAndParent(added);
        return added;
    }

    private void noteOwnerAndParent(ServerEntity known) {
        long owner = known.mark.owner();
        listUnder(known, owner == Replicated.NO_OWNER ? known.mark.absentOwner().orElse(null) : (Object) owner);
        if (!known.isListedAsOwned && known.hasOwnerOrInput()) {
            known.isListedAsOwned = true;
            owned.add(known);
        }
        if (known.hasNewParent()) {
            hasHadChildren = true;
            toLink.add(known);
        }
    }

    /** Forgets every entity, and goes on with another process's ids. */
    void reset(IdFactory restored) {
        gone.addAll(entities());
        entities.forEach(known -> known.isGone = true);
        byOwner.clear();
        entities.clear();
        owned.clear();
        toLink.clear();
        byEntity.clear();
        toCheck.clear();
        Arrays.fill(byIndex, null);
        ids = restored;
        mustSearch = true;
    }
}
