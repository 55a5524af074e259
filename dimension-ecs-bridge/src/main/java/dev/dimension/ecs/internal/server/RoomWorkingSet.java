package dev.dimension.ecs.internal.server;

import dev.dimension.core.internal.memory.WorkingSet;

/** Lists a small room's objects at each send, and reads them ahead of the next tick. {@link WorkingSet} gives the reason. */
final class RoomWorkingSet {
    // A server has few rooms that are larger, and one would push its own objects out of the cache.
    private static final int MAX_ENTITIES = 128;
    private static final int MAX_CLIENTS = 16;

    private final EntityRegistry registry;
    private final ReplicationClients clients;
    private final WorkingSet set = new WorkingSet();
    private boolean isDue;

    RoomWorkingSet(EntityRegistry registry, ReplicationClients clients) {
        this.registry = registry;
        this.clients = clients;
    }

    void list() {
        set.clear();
        isDue = registry.size() <= MAX_ENTITIES && clients.all().size() <= MAX_CLIENTS;
        if (isDue) {
            registry.entities().forEach(this::add);
            clients.all().forEach(this::add);
        }
    }

    /** Does nothing for the later ticks before the next send. */
    void load() {
        if (isDue) {
            isDue = false;
            set.load();
        }
    }

    private void add(ServerEntity entity) {
        set.add(entity).add(entity.mark).add(entity.entity).add(entity.histories);
        if (entity.entity.unwrap() instanceof WorkingSet.Member member) {
            member.addTo(set);
        }
        for (ComponentHistory history : entity.histories) {
            history.addTo(set);
        }
    }

    private void add(ReplicationClient client) {
        set.add(client).add(client.view);
        if (client.inputs != null) {
            client.inputs.addTo(set);
        }
        for (ClientEntity known : client.view.predicted) {
            set.add(known).add(known.run);
        }
    }
}
