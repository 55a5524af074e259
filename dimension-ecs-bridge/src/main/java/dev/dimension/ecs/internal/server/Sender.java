package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.server.ClientEntity.Stage;
import dev.dimension.ecs.internal.wire.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A send, in three steps: find what changed, once for the room; find who is interested; and write each client's messages from
 * what is encoded once for each baseline. Nothing is visited for a client unless it changed or crossed a border.
 */
final class Sender {
    /** Unused budget is kept for this long, so a quiet room can afford a burst. */
    private static final double BURST_SECONDS = 0.1;

    private static final double RESYNC_PAUSE_SECONDS = 0.5;
    private static final Comparator<ClientEntity> BY_HANDLE = Comparator.comparingLong(known -> known.handle);

    int defaultBytesPerSecond = 64 * 1024;

    private final ReplicationClients clients;
    private final ChangeFinder changes;
    private final ViewUpdater views;
    private final PredictionWriter prediction;
    private final SendRates rates;
    private final DeltaCache cache;
    private final FullStateWriter fullStates;
    private final Scheduler scheduler;
    private final UpdateWriter updates;
    private final NoticeWriter notices;
    private final Prefetcher prefetcher = new Prefetcher();
    /** The client's predicted set: the entities that it has, and those that are new to it. */
    private final List<ClientEntity> predicted = new ArrayList<>();

    private final List<ClientEntity> newlyPredicted = new ArrayList<>();

    Sender(
            EntityRegistry registry,
            ChangeFinder changes,
            ReplicationClients clients,
            Interest interest,
            PredictionPolicy policy,
            SendRates rates,
            Traffic traffic,
            NoticeWriter notices) {
        this.clients = clients;
        this.changes = changes;
        this.rates = rates;
        this.notices = notices;
        views = new ViewUpdater(registry, clients, interest, policy);
        prediction = new PredictionWriter(registry, clients, interest, rates);
        var deltas = new DeltaWriter(registry.catalog, rates, traffic);
        cache = new DeltaCache(deltas);
        fullStates = new FullStateWriter(rates, traffic, prediction);
        scheduler = new Scheduler(interest, rates, cache, fullStates);
        updates = new UpdateWriter(cache, deltas, prediction);
    }

    /** Follows {@link ChangeFinder#find}. */
    void send(long tick) {
        views.update();
        changes.announce();
        notices.addressEvents();
        cache.begin(tick);
        try {
            List<ReplicationClient> all = clients.all();
            for (int i = 0; i < all.size(); i++) {
                if (i % Prefetcher.CLIENTS == 0 && all.size() >= Prefetcher.CLIENTS) {
                    prefetcher.loadClients(all, i);
                }
                if (!all.get(i).isAway) {
                    send(all.get(i), tick);
                }
            }
        } finally {
            updates.finish();
            cache.finish();
            changes.finish();
            notices.clearEvents();
        }
    }

    private void send(ReplicationClient client, long tick) {
        double share = refill(client);
        double credit = client.creditBytes;
        notices.writeRates(client, tick);
        if (client.wantsResync && tick - client.resyncTick >= RESYNC_PAUSE_SECONDS * rates.tickRate) {
            client.resyncTick = tick;
            client.dropBaselines();
        }
        notices.writeEvents(client, tick, false);
        if (!client.view.leaving.isEmpty()) {
            despawn(client, tick);
        }
        boolean takesFullStates = client.view.isWaiting() && client.takesFullStates();
        if (!client.view.predicted.isEmpty()) {
            gatherPredictedSet(client, tick, takesFullStates);
        }
        boolean hasChosen = scheduler.spend(client, tick, takesFullStates, credit > 0);
        notices.writeEvents(client, tick, true);
        if (!client.isComplete && client.view.hasInitialWorld()) {
            notices.writeComplete(client, tick);
        }
        updates.write(client, tick);
        if (credit <= 0 || (client.savingBytes > 0 && !hasChosen)) {
            // Events, despawns and reports cannot wait. Charged in full they could keep a client in debt for good.
            client.creditBytes = Math.max(client.creditBytes, credit - share / 2);
        }
    }

    /** Returns what one send adds to the credit. More than the link takes would leave the transport to choose what is dropped. */
    private double refill(ReplicationClient client) {
        int budget = client.bytesPerSecond > 0 ? client.bytesPerSecond : defaultBytesPerSecond;
        long rate = Math.min(budget, client.peer.sendRateBytesPerSecond());
        double share = (double) rate * rates.sendInterval() / rates.tickRate;
        double most = Math.max(client.savingBytes + share, rate * BURST_SECONDS);
        client.creditBytes = client.isWelcomed ? Math.min(client.creditBytes + share, most) : share;
        return share;
    }

    private void despawn(ReplicationClient client, long tick) {
        List<ClientEntity> leaving = client.view.leaving;
        leaving.sort(BY_HANDLE);
        for (int i = 0; i < leaving.size(); i++) {
            ClientEntity known = leaving.get(i);
            if (!known.isSeen && known.stage != Stage.FORGOTTEN) {
                if (known.handle != 0) {
                    fullStates.despawn(client, known, tick);
                }
                client.view.forget(known);
            }
        }
        leaving.clear();
        fullStates.flushDespawns(client);
        client.view.shrink();
    }

    /** Makes the whole set due if any of it is, since the client can use only a whole one. */
    private void gatherPredictedSet(ReplicationClient client, long tick, boolean takesFullStates) {
        client.view.predicted.removeIf(known -> {
            known.isListedAsPredicted = known.isSeen && known.isToPredict;
            return !known.isListedAsPredicted;
        });
        // A predicting client must hear that its entities did not move, or it would never learn that it guessed wrong.
        boolean isDue = client.inputs != null && client.inputs.hasReport();
        for (int i = 0; i < client.view.predicted.size(); i++) {
            ClientEntity known = client.view.predicted.get(i);
            if (known.handle == 0) {
                newlyPredicted.add(known);
            } else if (known.run != null || takesFullStates) {
                predicted.add(known);
                isDue |= known.run == null || (known.run.dirty & known.bit) != 0;
            }
        }
        for (int i = 0; isDue && i < predicted.size(); i++) {
            ClientEntity known = predicted.get(i);
            if (known.run != null) {
                known.run.markDirty(known.bit);
            }
        }
        try {
            if (client.format > Wire.FIRST_FORMAT && (isDue || !newlyPredicted.isEmpty())) {
                prediction.prepare(client, predicted, newlyPredicted, tick);
            }
        } finally {
            predicted.clear();
            newlyPredicted.clear();
        }
    }
}
