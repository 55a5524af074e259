package dev.dimension.ecs.internal.server;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Keeps each client's view in line with the room's rules. Whatever could change an answer names the entity to the clients
 * that it may concern, and only those pairs are reviewed. A game's own rule can change its mind unseen, so it is asked anew.
 */
final class ViewUpdater {
    private final EntityRegistry registry;
    private final ReplicationClients clients;
    private final Interest interest;
    private final PredictionPolicy policy;
    private final Grid.Listener forInterest = new Borders(known -> known.isSeen, this::nameToAll);
    private final Grid.Listener forPrediction = new Borders(known -> known.isToPredict, ViewUpdater::nameToWatchers);
    private final List<ClientEntity> reviewed = new ArrayList<>();
    private long passes;

    ViewUpdater(EntityRegistry registry, ReplicationClients clients, Interest interest, PredictionPolicy policy) {
        this.registry = registry;
        this.clients = clients;
        this.interest = interest;
        this.policy = policy;
    }

    private final class Borders implements Grid.Listener {
        private final Predicate<ClientEntity> isIn;
        private final Consumer<ServerEntity> onPlacement;

        Borders(Predicate<ClientEntity> isIn, Consumer<ServerEntity> onPlacement) {
            this.isIn = isIn;
            this.onPlacement = onPlacement;
        }

        @Override
        public boolean heeds(long peerId, ServerEntity entity, boolean isEntering) {
            ReplicationClient player = clients.find(peerId);
            if (player == null) {
                return true;
            }
            ClientEntity known = player.view.find(entity);
            return isEntering != (known != null && isIn.test(known)) || !player.followers.isEmpty();
        }

        @Override
        public void onBorder(long peerId, ServerEntity entity, boolean isEntering) {
            // A mover that goes to and fro crosses again and again, which the hysteresis absorbs.
            if (heeds(peerId, entity, isEntering)) {
                nameToPlayer(peerId, entity);
            }
        }

        @Override
        public void onPlacement(ServerEntity entity) {
            onPlacement.accept(entity);
        }
    }

    void update() {
        if (interest.grid != null) {
            interest.grid.update(registry, forInterest);
        }
        if (policy.grid != null) {
            policy.grid.update(registry, forPrediction);
        }
        List<ServerEntity> gone = registry.gone();
        for (int i = 0; i < gone.size(); i++) {
            nameToWatchers(gone.get(i));
        }
        List<ServerEntity> touched = registry.touched();
        for (int i = 0; i < touched.size(); i++) {
            if (touched.get(i).isRevised && !touched.get(i).isGone) {
                nameRevised(touched.get(i));
            }
        }
        List<ReplicationClient> all = clients.all();
        for (int i = 0; i < all.size(); i++) {
            ReplicationClient client = all.get(i);
            boolean isAsked = interest.rule != null || policy.rule != null;
            if (!client.isAway && (isAsked || client.view.mustReviewAll || !client.view.toReview.isEmpty())) {
                update(client);
            }
        }
    }

    private void nameRevised(ServerEntity entity) {
        if (interest.isOpen() && entity.watchers == null) {
            nameToAll(entity);
        } else {
            nameToWatchers(entity);
            nameToPlayer(entity.owner, entity);
        }
        for (ClientEntity it = entity.parent == null ? null : entity.parent.watchers; it != null; it = it.next) {
            it.client.review(it.entity); // If it waits behind other spawns, it must now go with its child.
            it.client.review(entity);
        }
    }

    private void nameToAll(ServerEntity entity) {
        List<ReplicationClient> all = clients.all();
        for (int i = 0; i < all.size(); i++) {
            all.get(i).review(entity);
        }
    }

    private static void nameToWatchers(ServerEntity entity) {
        for (ClientEntity known = entity.watchers; known != null; known = known.next) {
            known.client.review(entity);
        }
    }

    private void nameToPlayer(long peerId, ServerEntity entity) {
        ReplicationClient player = clients.find(peerId);
        if (player != null) {
            player.review(entity);
            for (int i = 0; i < player.followers.size(); i++) {
                player.followers.get(i).review(entity);
            }
        }
    }

    private void update(ReplicationClient client) {
        ClientView view = client.view;
        passes++;
        try {
            if (view.mustReviewAll || interest.rule != null) {
                interest.offer(registry, client.viewpoint.peerId, entity -> reviewOnce(client, entity));
            }
            if (view.mustReviewAll) {
                registry.ownedBy(client.peerId).forEach(entity -> reviewOnce(client, entity)); // A follower's own.
                view.all().forEach(known -> reviewOnce(client, known.entity));
            }
            for (int i = 0; i < view.toReview.size(); i++) {
                reviewOnce(client, view.toReview.get(i));
            }
            if (!view.predictable.isEmpty()) {
                reviewPredictable(client);
            }
            view.toReview.clear();
            view.mustReviewAll = false;
        } finally {
            // Filed only now: a child may be reviewed again after its parent. The order lets clients share their runs.
            reviewed.sort(ClientView.BY_PLACE);
            reviewed.forEach(view::file);
            reviewed.clear();
        }
    }

    private void reviewPredictable(ReplicationClient client) {
        List<ClientEntity> predictable = client.view.predictable;
        predictable.removeIf(known -> {
            known.isListedAsPredictable = known.isSeen && known.entity.isPredictable && policy.rule != null;
            return !known.isListedAsPredictable;
        });
        for (int i = 0; i < predictable.size(); i++) {
            reviewOnce(client, predictable.get(i).entity);
        }
    }

    private void reviewOnce(ReplicationClient client, ServerEntity entity) {
        if (entity.reviewedInPass != passes) {
            review(client, entity);
        }
    }

    private void review(ReplicationClient client, ServerEntity entity) {
        entity.reviewedInPass = passes;
        ClientEntity known = client.view.find(entity);
        boolean wasSeen = known != null && known.isSeen;
        boolean isSeen = interest.shows(client, entity, wasSeen);
        boolean hasFlipped = isSeen != wasSeen;
        if (known == null && isSeen) {
            known = client.view.add(entity);
        }
        if (known != null) {
            known.isSeen = isSeen;
            if (isSeen) {
                hasFlipped |= reviewPrediction(client, known);
            }
            if (hasFlipped || known.isOutdated()) {
                reviewed.add(known);
            }
        }
        if ((hasFlipped || client.view.mustReviewAll) && !entity.children.isEmpty()) {
            entity.children.forEach(child -> review(client, child));
        }
    }

    /** Returns whether the entity has entered or left the predicted set. */
    private boolean reviewPrediction(ReplicationClient client, ClientEntity known) {
        boolean wasToPredict = known.isToPredict;
        known.isToPredict = policy.includes(client, known);
        if (policy.rule != null && known.entity.isPredictable && !known.isListedAsPredictable) {
            known.isListedAsPredictable = true;
            client.view.predictable.add(known);
        }
        return known.isToPredict != wasToPredict;
    }
}
