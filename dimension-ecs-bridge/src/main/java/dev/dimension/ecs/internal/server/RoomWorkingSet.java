package dev.dimension.ecs.internal.server;

import dev.dimension.core.internal.memory.WorkingSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists a small room's objects at each send, and reads them ahead of the next tick. {@link WorkingSet} gives the reason. */
final class RoomWorkingSet {
    // A server has few rooms that are larger, and one would push its own objects out of the cache.
    private static final int MAX_ENTITIES = 128;
    private static final int MAX_CLIENTS = 16;

    private final EntityRegistry registry;
    private final ReplicationClients clients;
    private final @Nullable Object world;
    private final WorkingSet set = new WorkingSet();
    private final List<ComponentHistory> live = new ArrayList<>();
    private boolean isDue;
    /** Kept so that the JIT does not drop the reads. */
    private long sum;

    RoomWorkingSet(EntityRegistry registry, ReplicationClients clients) {
        this.registry = registry;
        this.clients = clients;
        world = registry.world.nativeWorld();
    }

    void list() {
        set.clear();
        live.clear();
        isDue = registry.size() <= MAX_ENTITIES && clients.all().size() <= MAX_CLIENTS;
        if (isDue) {
            if (world instanceof WorkingSet.Member member) {
                member.addTo(set);
            }
            registry.entities().forEach(this::add);
            clients.all().forEach(this::add);
        }
    }

    /** Does nothing for the later calls before the next send. */
    void load(long tick) {
        if (!isDue) {
            return;
        }
        isDue = false;
        set.load();
        // A set reads only the start of each object, and these are larger than a cache line.
        long read = sum;
        for (ServerEntity entity : registry.entities()) {
            read += entity.loadForTurn();
        }
        for (int i = 0; i < live.size(); i++) {
            read += live.get(i).loadForTurn();
        }
        for (ReplicationClient client : clients.all()) {
            read += client.inputs == null ? 0 : client.inputs.loadForTurn(tick);
        }
        sum = read;
    }

    private void add(ServerEntity entity) {
        set.add(entity).add(entity.mark).add(entity.entity).add(entity.histories);
        if (entity.entity.unwrap() instanceof WorkingSet.Member member) {
            member.addTo(set);
        }
        for (ComponentHistory history : entity.histories) {
            history.addTo(set);
            if (history.isLive()) {
                live.add(history);
            }
        }
    }

    private void add(ReplicationClient client) {
        set.add(client).add(client.view).add(client.peer);
        set.add(client.view.predicted).add(client.view.dirtyRuns).add(client.view.toReview);
        if (client.inputs != null) {
            client.inputs.addTo(set);
        }
        for (ClientEntity known : client.view.predicted) {
            set.add(known).add(known.run);
        }
    }
}
