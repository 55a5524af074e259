package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.WorldAdapter;
import dev.dimension.ecs.WorldStep;
import dev.dimension.ecs.internal.identity.ReplicatedAccess;
import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.schema.InputType;
import dev.dimension.ecs.internal.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts each peer's input on its entities, and runs the predicted systems with the server's authority. */
final class Simulation implements ServerStep<Object> {
    private final EntityRegistry registry;
    private final ReplicationClients clients;
    private final Interest interest;
    private final boolean inputHasReferences;
    private final boolean isInputReplicated;
    private final Rewinder rewinder;
    private final SendRates rates;
    private final NoticeWriter notices;
    private final SpawnOrdinals unownedOrdinals = new SpawnOrdinals();
    private final List<Runnable> systems = new ArrayList<>();
    private final List<ServerEntity> changingHands = new ArrayList<>();
    private long tick;

    Simulation(
            EntityRegistry registry,
            ReplicationClients clients,
            Interest interest,
            Rewinder rewinder,
            SendRates rates,
            NoticeWriter notices) {
        this.notices = notices;
        this.registry = registry;
        this.clients = clients;
        this.interest = interest;
        InputType input = registry.catalog.input();
        inputHasReferences = input != null && input.type().hasReferences();
        isInputReplicated = input != null && registry.catalog.find(input.type().type()) != null;
        this.rewinder = rewinder;
        this.rates = rates;
    }

    void add(Consumer<WorldStep<Object>> system) {
        systems.add(() -> system.accept(this));
    }

    void run(long tickToRun) {
        tick = tickToRun;
        InputType input = registry.catalog.input();
        if (input != null) {
            // Ids are dense, so a client could guess those of hidden entities.
            boolean isGuarded = inputHasReferences && !interest.isOpen();
            for (ReplicationClient client : clients.all()) {
                requireNonNull(client.inputs)
                        .advance(
                                tick,
                                rates.tickRate,
                                isGuarded && !client.peer.isBot() ? id -> client.sees(registry.record(id)) : null);
            }
            registry.refresh();
            giveInputs(input);
        }
        for (int i = 0; i < systems.size(); i++) {
            registry.world.batch(systems.get(i));
        }
    }

    private void giveInputs(InputType input) {
        List<ServerEntity> owned = registry.owned();
        for (int i = 0; i < owned.size(); i++) {
            ServerEntity serverEntity = owned.get(i);
            ReplicationClient owner = clients.find(serverEntity.mark.owner());
            if (serverEntity.hasInput == (owner != null)) {
                giveInput(serverEntity, owner, input);
            } else {
                changingHands.add(serverEntity);
            }
        }
        if (!isInputReplicated) {
            registry.ignoreOwnChanges();
        }
        // Gaining or losing the input moves an entity in the game's queries, so the order counts in a recording.
        if (!changingHands.isEmpty()) {
            registry.sortAsFound(changingHands);
            changingHands.forEach(
                    serverEntity -> giveInput(serverEntity, clients.find(serverEntity.mark.owner()), input));
            changingHands.clear();
        }
    }

    private void giveInput(ServerEntity serverEntity, @Nullable ReplicationClient owner, InputType input) {
        serverEntity.hasInput = owner != null;
        if (owner != null) {
            requireNonNull(owner.inputs).current().putOn(serverEntity.entity);
        } else {
            serverEntity.entity.remove(input.type().type());
        }
    }

    /** A client of release 0.1.0 rounds what it predicts after each tick; unless the server does too, the two drift apart. */
    void roundForFirstFormat() {
        if (!registry.replaysFirstFormat && !clients.anyHasFirstFormat()) {
            return;
        }
        List<ServerEntity> owned = registry.owned();
        List<ComponentType> predicted = registry.catalog.predicted();
        for (int i = 0; i < owned.size(); i++) {
            ReplicationClient owner = clients.find(owned.get(i).mark.owner());
            if (registry.replaysFirstFormat || (owner != null && owner.format == Wire.FIRST_FORMAT)) {
                for (int type = 0; type < predicted.size(); type++) {
                    predicted.get(type).round(owned.get(i).entity, registry.context);
                }
                registry.touch(owned.get(i)); // A record was swapped, and the send comes before the next refresh.
            }
        }
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public float deltaSeconds() {
        return 1f / rates.tickRate;
    }

    @Override
    public WorldAdapter<Object> world() {
        return registry.world;
    }

    @Override
    public void emit(Object event, Object where) {
        notices.addEventAt(event, tick, where, true);
    }

    @Override
    public Object spawn(Object parent, Object... components) {
        ReplicationClient owner = ownerOf(parent);
        var mark = new Replicated()
                .setShared(ReplicatedAccess.of(registry.world, parent).isShared());
        List<Object> all = new ArrayList<>(List.of(components));
        all.add(mark);
        if (owner != null) {
            mark.setOwner(owner.peer);
            if (owner.inputs != null) {
                all.add(owner.inputs.current().forNewEntity(registry.world));
            }
        }
        ServerEntity serverEntity =
                registry.add(registry.world.create(all), mark, registry.ids().next());
        if (registry.catalog.input() != null) {
            serverEntity.hasInput = owner != null;
            serverEntity.spawner = registry.recordOf(parent);
            serverEntity.spawnTick = tick;
            serverEntity.spawnOrdinal = (owner == null ? unownedOrdinals : owner.spawnOrdinals).next(tick);
        }
        return serverEntity.entity.unwrap();
    }

    @Override
    public void asSeenBy(Object owned, Runnable query) {
        ReplicationClient owner = ownerOf(owned);
        if (owner == null) {
            query.run();
        } else {
            rewinder.rewind(owner, tick, query);
        }
    }

    private @Nullable ReplicationClient ownerOf(Object entity) {
        return clients.find(ReplicatedAccess.of(registry.world, entity).owner());
    }
}
