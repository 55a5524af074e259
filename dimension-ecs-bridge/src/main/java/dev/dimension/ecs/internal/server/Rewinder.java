package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.schema.FieldSwapper;
import dev.dimension.ecs.internal.schema.Row;
import dev.dimension.ecs.internal.wire.Wire;
import dev.dimension.ecs.internal.world.EntityHandle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts interpolated fields back to what a client showed, for the length of a query. */
final class Rewinder {
    private final EntityRegistry registry;
    private final Interest interest;
    private final PredictionPolicy policy;
    private final SendRates rates;
    private final Row past;
    private final Row scratch;
    private final RewindLog log;
    /** By the index of each listed type; null where it must be read and written the ordinary way. */
    private final @Nullable FieldSwapper[] swappers;

    private final BitSet listedTypes = new BitSet();
    /** The interpolated components that a rewind moves. */
    private final List<ComponentHistory> subjects = new ArrayList<>();

    private Class<?>[] only = {};
    private boolean isListed;
    private boolean wasUsedSinceCapture;
    private boolean isRewound;

    Rewinder(EntityRegistry registry, Interest interest, PredictionPolicy policy, SendRates rates) {
        this.interest = interest;
        this.policy = policy;
        this.registry = registry;
        this.rates = rates;
        log = new RewindLog(registry);
        swappers = new FieldSwapper[registry.catalog.components().size()];
        past = new Row(registry.catalog.maxSlots());
        scratch = new Row(registry.catalog.maxSlots());
    }

    void limitTo(Class<?>[] types) {
        only = types.clone();
        isListed = false;
    }

    /** Follows what a send has found. A room that has stopped rewinding pays nothing for the list. */
    void onCaptured() {
        isListed &= wasUsedSinceCapture;
        wasUsedSinceCapture = false;
        if (!isListed) {
            subjects.clear();
        } else if (!registry.touched().isEmpty() || !registry.gone().isEmpty()) {
            subjects.removeIf(history -> history.entity.isGone || history.entity.isTouched);
            list(registry.touched());
        }
    }

    void rewind(ReplicationClient client, long tick, Runnable query) {
        if (isRewound) {
            throw new IllegalStateException("The world is rewound already; rewind for one peer after another");
        }
        isRewound = true;
        try {
            moveBack(client, tick);
            query.run();
        } finally {
            try {
                log.moveForward();
            } finally {
                isRewound = false;
            }
        }
    }

    @Nullable
    Object seenBy(ReplicationClient client, long tick, Object entity, ComponentType type) {
        ServerEntity serverEntity = registry.recordOf(entity);
        Object component = serverEntity == null ? null : serverEntity.entity.get(type.type());
        if (serverEntity == null || component == null) {
            return null;
        }
        ComponentHistory history = serverEntity.historyOf(type);
        double time = shownTime(client, tick);
        if (isPredictedBy(client, serverEntity, type)) {
            type.read(component, past, 0, registry.context);
        } else if (history == null || time < serverEntity.firstTick) {
            return null;
        } else {
            readShown(client, history, time, rates.sendInterval());
        }
        return type.write(null, past, 0, type.all(), registry.context);
    }

    /** Only the client knows what it showed, so its word is taken, up to the limit. */
    private double shownTime(ReplicationClient client, long tick) {
        double claimed = client.inputs == null ? 0 : client.inputs.lagTicks();
        return (double) tick - Math.min(claimed, rates.maxRewindSeconds * rates.tickRate);
    }

    /** Fills {@link #past}. A client draws a family that is updated less often later than the rest of its picture. */
    private void readShown(ReplicationClient client, ComponentHistory history, double time, int sendInterval) {
        ServerEntity entity = history.entity;
        if (client.format == Wire.FIRST_FORMAT || (rates.longestGapSeconds == 0 && !rates.hasRatesByType())) {
            history.shownAt(time, sendInterval, entity.teleportTick, past, scratch);
            return;
        }
        ServerEntity root = entity.root;
        int gap = Math.max(gapOfChanges(client, root, time), rates.intervalAt(interest.sendRateOf(client, root)));
        boolean isOnTime = client.predicts(entity) || client.predicts(root);
        double lag = isOnTime ? 0 : Wire.lagOfSparseUpdates(gap, sendInterval, rates.tickRate);
        history.shownAt(time - lag, gapOfChanges(client, entity, time), entity.teleportTick, past, scratch);
    }

    /** Ticks between two changes of the entity, going by the most frequent type that is changing at that time. */
    private int gapOfChanges(ReplicationClient client, ServerEntity entity, double time) {
        int gap = Integer.MAX_VALUE;
        for (ComponentHistory history : entity.histories) {
            int interval = rates.intervalOf(history.type);
            if (history.isFor(entity.owner == client.viewpoint.peerId) && history.changedTick() > time - 2 * interval) {
                gap = Math.min(gap, interval);
            }
        }
        return gap == Integer.MAX_VALUE ? rates.sendInterval() : gap;
    }

    private boolean isPredictedBy(ReplicationClient client, ServerEntity serverEntity, ComponentType type) {
        return serverEntity.mark.isOwnedBy(client.peerId)
                ? serverEntity.isPredictable
                : type.isPredicted() && !policy.excludesForAll(serverEntity) && client.predicts(serverEntity);
    }

    private void list(List<ServerEntity> entities) {
        for (int i = 0; i < entities.size(); i++) {
            ServerEntity entity = entities.get(i);
            entity.isListedForRewind = isSubject(entity);
            if (entity.isListedForRewind) {
                for (ComponentHistory history : entity.histories) {
                    if (history.isSmooth) {
                        add(history);
                    }
                }
            }
        }
    }

    private void add(ComponentHistory history) {
        subjects.add(history);
        if (!listedTypes.get(history.type.index())) {
            listedTypes.set(history.type.index());
            swappers[history.type.index()] = registry.catalog.swapperOf(history.type);
        }
    }

    private boolean isSubject(ServerEntity entity) {
        return entity.isInterpolated && !entity.isGone && isWanted(entity.entity);
    }

    private boolean isWanted(EntityHandle entity) {
        for (Class<?> type : only) {
            if (entity.get(type) != null) {
                return true;
            }
        }
        return only.length == 0;
    }

    /** A game may mark what can be hit just before it rewinds, and take the marks off again before the send. */
    private boolean hasChoiceChanged() {
        return only.length > 0 && registry.mayHaveChanged(entity -> entity.isListedForRewind != isSubject(entity));
    }

    private void moveBack(ReplicationClient client, long tick) {
        if (!isListed || (!wasUsedSinceCapture && hasChoiceChanged())) {
            subjects.clear();
            list(registry.entities());
            isListed = true;
        }
        wasUsedSinceCapture = true;
        for (int i = 0; i < subjects.size(); i++) {
            ComponentHistory history = subjects.get(i);
            ServerEntity serverEntity = history.entity;
            ComponentType type = history.type;
            Object component = serverEntity.hasEnded() || isPredictedBy(client, serverEntity, type)
                    ? null
                    : serverEntity.entity.get(type.type());
            if (component != null) {
                log.add(history, component, swappers[type.index()]);
            }
        }
        double time = shownTime(client, tick);
        int sendInterval = rates.sendInterval();
        for (int i = 0; i < log.size(); i++) {
            readShown(client, log.historyAt(i), time, sendInterval);
            log.moveBack(i, past);
        }
    }
}
