package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.schema.InputType;
import dev.dimension.ecs.internal.wire.Wire;
import dev.dimension.endpoint.Peer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The room's clients, in the order in which they came. */
final class ReplicationClients {
    private final EntityRegistry registry;
    private final Traffic traffic;
    private final List<ReplicationClient> all = new ArrayList<>();
    /** Sorted by peer id, so that finding an entity's owner boxes nothing. */
    private ReplicationClient[] byId = {};

    private long[] ids = {};

    ReplicationClients(EntityRegistry registry, Traffic traffic) {
        this.registry = registry;
        this.traffic = traffic;
    }

    List<ReplicationClient> all() {
        return all;
    }

    boolean anyHasFirstFormat() {
        for (ReplicationClient client : byId) {
            if (client.format == Wire.FIRST_FORMAT) {
                return true;
            }
        }
        return false;
    }

    /** Adds the peer, unless it is here. */
    ReplicationClient add(Peer peer) {
        ReplicationClient known = find(peer.id());
        if (known != null) {
            return known;
        }
        InputType input = registry.catalog.input();
        var client =
                new ReplicationClient(peer, input == null ? null : new InputQueue(input, registry.context), traffic);
        all.add(client);
        index();
        return client;
    }

    void remove(Peer peer) {
        ReplicationClient client = find(peer.id());
        if (client != null) {
            client.startOver();
            client.setViewpoint(client);
            List.copyOf(client.followers).forEach(follower -> follower.setViewpoint(follower));
            all.remove(client);
            index();
        }
    }

    ReplicationClient get(Peer peer) {
        ReplicationClient client = find(peer.id());
        if (client == null) {
            throw new IllegalArgumentException("Peer " + peer.id() + " is not in this room");
        }
        return client;
    }

    @Nullable
    ReplicationClient find(long peerId) {
        int place = Arrays.binarySearch(ids, peerId);
        return place < 0 ? null : byId[place];
    }

    private void index() {
        byId = all.toArray(new ReplicationClient[0]);
        Arrays.sort(byId, Comparator.comparingLong(client -> client.peerId));
        ids = Arrays.stream(byId).mapToLong(client -> client.peerId).toArray();
    }
}
