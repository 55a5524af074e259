package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.internal.wire.Wire;
import dev.dimension.ecs.internal.world.EntityHandle;
import dev.dimension.endpoint.Peer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The room's rules for which of the entities that a client sees it also predicts. */
final class PredictionPolicy {
    @Nullable
    BiPredicate<Peer, EntityHandle> rule;

    @Nullable
    Grid<?> grid;

    /** Whether no client predicts the entity, as far as that is plain without a look at any. */
    boolean excludesForAll(ServerEntity entity) {
        return entity.owner == Replicated.NO_OWNER
                && entity.parent == null
                && !entity.isShared
                && grid == null
                && rule == null;
    }

    boolean includes(ReplicationClient client, ClientEntity known) {
        ServerEntity entity = known.entity;
        if (!entity.isPredictable || entity.owner == client.peerId) {
            return entity.isPredictable;
        }
        if (client.format == Wire.FIRST_FORMAT || client.peer.isSpectator()) {
            return false;
        }
        if (entity.parent != null) {
            ClientEntity parent = client.view.find(entity.parent);
            return parent != null && parent.isSeen && parent.isToPredict;
        }
        return entity.isShared
                || (grid != null && grid.review(client.peerId, entity, known.isToPredict))
                || (rule != null && rule.test(client.peer, entity.entity));
    }
}
