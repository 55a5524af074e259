package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.internal.server.ClientEntity.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entities that one client sees, with lists of those that a send must attend to. It looks at no others. */
final class ClientView {
    static final Comparator<ClientEntity> BY_PLACE = Comparator.comparingLong(known -> known.entity.place);

    /** Below this size, giving back a collection's spare room is not worth a copy. */
    private static final int SMALL = 128;

    /** Entities that may have come into view, left it or changed their form. One may be named twice. */
    final ArrayList<ServerEntity> toReview = new ArrayList<>(0);

    final ArrayList<ClientEntity> leaving = new ArrayList<>(0);
    /** These three may hold entities that have moved on; whoever passes over one drops them. */
    final ArrayList<ClientEntity> pending = new ArrayList<>(0);

    final ArrayList<ClientEntity> predicted = new ArrayList<>(0);
    /** Kept only while the room has a rule for prediction. */
    final ArrayList<ClientEntity> predictable = new ArrayList<>(0);

    /** The runs that are dirty, or were at the last send. */
    final ArrayList<HandleRun> dirtyRuns = new ArrayList<>(0);

    boolean mustReviewAll = true;
    /** The last send that carried all that was due, after which every priority starts from zero. */
    long unrankedTick = ComponentHistory.NEVER;

    private final ReplicationClient client;
    private IdentityHashMap<ServerEntity, ClientEntity> entities = new IdentityHashMap<>();
    private Deque<ClientEntity> backlog = new ArrayDeque<>(0);
    private int backlogSize;
    private int peakSize;
    private int initialCount;
    private @Nullable HandleRun lastRun;

    ClientView(ReplicationClient client) {
        this.client = client;
    }

    @Nullable
    ClientEntity find(ServerEntity entity) {
        return entities.get(entity);
    }

    /** The record of the entity at the mask's lowest bit, which is live in the run. */
    ClientEntity first(HandleRun run, long mask) {
        return requireNonNull(entities.get(run.page.first(mask)));
    }

    /** A new list, in an order that is the same in every run. */
    List<ClientEntity> all() {
        List<ClientEntity> all = new ArrayList<>(entities.values());
        all.sort(BY_PLACE);
        return all;
    }

    /** Whether all that the client could see when it came has been spawned. */
    boolean hasInitialWorld() {
        return initialCount == 0;
    }

    ClientEntity add(ServerEntity entity) {
        var known = new ClientEntity(client, entity);
        known.isInitial = !client.isWelcomed;
        initialCount += known.isInitial ? 1 : 0;
        entities.put(entity, known);
        peakSize = Math.max(peakSize, entities.size());
        entity.addWatcher(known);
        return known;
    }

    /** Puts a reviewed entity on the lists that it now belongs on. */
    void file(ClientEntity known) {
        if (!known.isSeen) {
            known.endUpdates();
            leaving.add(known);
            return;
        }
        if (known.isToPredict && !known.isListedAsPredicted) {
            known.isListedAsPredicted = true;
            predicted.add(known);
        }
        if (known.handle == 0 && known.stage != Stage.PENDING && canQueue(known)) {
            if (known.stage == Stage.NEW) {
                known.stage = Stage.BACKLOG;
                backlog.add(known);
                backlogSize++;
            }
        } else if (known.isOutdated()) {
            requireFullState(known);
        }
    }

    private boolean canQueue(ClientEntity known) {
        ServerEntity entity = known.entity;
        return !known.isToPredict && entity.spawnTick == ComponentHistory.NEVER && !entity.isInFamily();
    }

    void requireFullState(ClientEntity known) {
        if (known.stage != Stage.PENDING) {
            known.endUpdates();
            known.stage = Stage.PENDING;
            pending.add(known);
        }
    }

    /** Whether any entity waits for a full state. */
    boolean isWaiting() {
        return backlogSize > 0 || !pending.isEmpty();
    }

    /** Lets spawns compete until there are so many. Ranking a large world at each send of a join would be quadratic. */
    void admit(int limit) {
        dropSettled();
        while (backlogSize > 0 && pending.size() < limit) {
            ClientEntity known = backlog.remove();
            backlogSize--;
            if (known.stage == Stage.BACKLOG) {
                requireFullState(known);
            }
        }
        if (backlogSize > 2 * entities.size()) {
            backlog.removeIf(known -> known.stage != Stage.BACKLOG);
            backlogSize = backlog.size();
        }
        pending.sort(BY_PLACE);
    }

    void dropSettled() {
        pending.removeIf(known -> known.stage != Stage.PENDING);
    }

    /** Gives the entity the client's next handle. */
    void onFullState(ClientEntity known, long tick) {
        ServerEntity entity = known.entity;
        known.handle = client.nextHandle++;
        known.stage = Stage.SENT;
        known.revision = entity.revision;
        known.forOwner = known.isSeenAsOwner();
        known.isPredicted = known.isToPredict;
        known.fullStateTick = tick;
        known.bit = entity.bit();
        endInitial(known);
        if (lastRun == null || !lastRun.canTake(entity)) {
            lastRun = new HandleRun(requireNonNull(entity.page), this, known.handle);
        }
        known.run = lastRun;
        lastRun.add(known, tick);
    }

    void forget(ClientEntity known) {
        known.endUpdates();
        known.stage = Stage.FORGOTTEN;
        known.isSeen = false;
        known.entity.removeWatcher(known);
        entities.remove(known.entity);
        endInitial(known);
    }

    private void endInitial(ClientEntity known) {
        initialCount -= known.isInitial ? 1 : 0;
        known.isInitial = false;
    }

    void restorePriority(ServerEntity entity, long lostTick) {
        ClientEntity known = lostTick > unrankedTick ? find(entity) : null;
        if (known != null && known.chosenTick == lostTick) {
            known.priority += known.chosenPriority;
        }
    }

    void dropBaselines() {
        for (ClientEntity known : all()) {
            if (known.run != null) {
                known.run.dropBaseline(known.bit);
            }
        }
    }

    void clear() {
        all().forEach(this::forget);
        dirtyRuns.forEach(run -> run.isQueued = false);
        lists().forEach(List::clear);
        backlog.clear();
        backlogSize = 0;
        lastRun = null;
        mustReviewAll = true;
        shrink();
    }

    /** Gives back the room of a view that was once much larger. */
    void shrink() {
        if (peakSize > SMALL && entities.size() < peakSize / 4) {
            peakSize = entities.size();
            entities = new IdentityHashMap<>(entities);
            backlog = new ArrayDeque<>(backlog);
            lists().forEach(ArrayList::trimToSize);
        }
    }

    @SuppressWarnings("NonApiType") // Only that class can give room back.
    private List<ArrayList<?>> lists() {
        return List.of(toReview, leaving, pending, predicted, predictable, dirtyRuns);
    }
}
