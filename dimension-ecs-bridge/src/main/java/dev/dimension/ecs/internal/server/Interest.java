package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.identity.Reference;
import dev.dimension.ecs.internal.world.EntityHandle;
import dev.dimension.endpoint.Peer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** The room's rules for who sees what, how often, and what goes first when a budget is short. */
final class Interest {
    /** Any priority above zero adds up until it wins; the range bounds the wait. */
    private static final double MIN_PRIORITY = 0.01;

    private static final double MAX_PRIORITY = 100;

    @Nullable
    BiPredicate<Peer, EntityHandle> rule;

    @Nullable
    Grid<?> grid;

    @Nullable
    ToDoubleBiFunction<Peer, EntityHandle> priority;

    /** Whether everyone sees everything. */
    boolean isOpen() {
        return rule == null && grid == null;
    }

    /** Offers each entity that the grid leaves to this player, at least once. */
    void offer(EntityRegistry registry, long peerId, Consumer<ServerEntity> offer) {
        if (grid == null) {
            registry.entities().forEach(offer);
        } else {
            registry.ownedBy(peerId).forEach(offer);
            grid.offer(peerId, offer);
        }
    }

    /** Whether the client sees the entity at this send. A child goes by the last review of its parent. */
    boolean shows(ReplicationClient client, ServerEntity entity, boolean wasSeen) {
        ReplicationClient player = client.viewpoint;
        if (entity.isGone || entity.page == null) {
            return false;
        } else if (isOpen() || entity.owner == player.peerId || entity.owner == client.peerId) {
            return true;
        } else if (entity.parent != null) {
            ClientEntity parent = client.view.find(entity.parent);
            return parent != null && parent.isSeen;
        }
        return (grid == null || !grid.hasPlace(entity) || grid.review(player.peerId, entity, wasSeen))
                && (rule == null || rule.test(player.peer, entity.entity));
    }

    /**
     * Whether the watcher may not have the player's inputs. One input steers all that a player owns, so it would tell what
     * a hidden entity does. A shot that flies out of sight hides nothing, unless the player has only such spawns.
     */
    boolean hidesPlayer(EntityRegistry registry, long playerId, ReplicationClient watcher) {
        if (isOpen()) {
            return false;
        }
        boolean hasOwnEntity = false;
        boolean anySpawnHidden = false;
        for (ServerEntity owned : registry.ownedBy(playerId)) {
            if (owned.isPredictable || owned.isInterpolated) {
                boolean isSpawn = owned.spawnTick != ComponentHistory.NEVER;
                boolean isHidden = !watcher.sees(owned);
                if (isHidden && !isSpawn) {
                    return true;
                }
                hasOwnEntity |= !isSpawn;
                anySpawnHidden |= isHidden;
            }
        }
        return anySpawnHidden && !hasOwnEntity;
    }

    /** The answer for one entity between two sends. */
    boolean wouldShow(EntityRegistry registry, Peer peer, ServerEntity serverEntity) {
        ServerEntity root = serverEntity;
        for (int depth = 0; depth <= Hierarchy.MAX_DEPTH && !root.mark.isOwnedBy(peer.id()); depth++) {
            Object target = Reference.targetOf(root.mark.parent());
            ServerEntity parent = target == null ? null : registry.register(target);
            if (parent == null) {
                return (rule == null || rule.test(peer, root.entity))
                        && (grid == null || grid.wouldShow(root, registry.ownedBy(peer.id())));
            }
            root = parent;
        }
        return root.mark.isOwnedBy(peer.id());
    }

    /** The run's dirty entities, less those whose distance has them wait for a later send. A family goes by its root. */
    long dueOf(ReplicationClient client, HandleRun run, long tick, SendRates rates) {
        if (grid == null || !grid.hasBands()) {
            return run.dirty;
        }
        long due = run.dirty & (run.predicted | run.overdue);
        for (long left = run.dirty & ~due; left != 0; left &= left - 1) {
            ServerEntity entity = run.page.first(left);
            int perSecond = sendRateOf(client, entity);
            // Pages take turns, which spreads the load and keeps together what can share a baseline.
            due |= rates.isDue(perSecond, tick, entity.root.place / Page.SIZE) ? Long.lowestOneBit(left) : 0;
        }
        return due;
    }

    /** The most updates a second that its distance lets the client have of the entity. */
    int sendRateOf(ReplicationClient client, ServerEntity entity) {
        long peerId = client.viewpoint.peerId;
        return grid == null || !grid.hasBands() || entity.owner == peerId || entity.root.owner == peerId
                ? Integer.MAX_VALUE
                : grid.sendRateOf(peerId, entity.root);
    }

    float priorityOf(Peer peer, ClientEntity known) {
        if (known.isToPredict) {
            return (float) MAX_PRIORITY;
        }
        double wanted = priority == null ? 1 : priority.applyAsDouble(peer, known.entity.entity);
        return (float) (wanted > MIN_PRIORITY ? Math.min(wanted, MAX_PRIORITY) : MIN_PRIORITY);
    }
}
