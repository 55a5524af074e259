package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.ServerWorld;
import dev.dimension.ecs.WorldAdapter;
import dev.dimension.ecs.WorldStep;
import dev.dimension.ecs.internal.bits.BitReader;
import dev.dimension.ecs.internal.identity.ReplicatedAccess;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.wire.ReplicationInput;
import dev.dimension.ecs.internal.wire.ReplicationResync;
import dev.dimension.ecs.internal.wire.Wire;
import dev.dimension.ecs.internal.world.EntityHandle;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.internal.room.RoomAccess;
import dev.dimension.endpoint.sim.SimulatedHost;
import dev.dimension.packets.MalformedPacketException;
import dev.dimension.packets.internal.model.Names;
import dev.dimension.packets.internal.value.References;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** Wires the room's side together, and runs the phases of a tick. {@link ServerWorld} documents its methods. */
public final class RoomReplicator {
    private static final int MIN_BYTES_PER_SECOND = 256;
    private static final Duration MAX_REWIND = Duration.ofSeconds(5);

    private final Room room;
    private final EntityRegistry registry;
    private final SendRates rates = new SendRates();
    private final Interest interest = new Interest();
    private final PredictionPolicy policy = new PredictionPolicy();
    private final Hierarchy hierarchy;
    private final Traffic traffic;
    private final ReplicationClients clients;
    private final NoticeWriter notices;
    private final ChangeFinder changes;
    private final DormancyCheck dormancy;
    private final Sender sender;
    private final Rewinder rewinder;
    private final RoomWorkingSet workingSet;
    private final Simulation simulation;
    private final BotInputs botInputs;
    private final AbsentOwners absentOwners;
    /** The tick that is running, or the last that ran. */
    private long tick;

    private long malformedInputs;
    private boolean checksDormancy;

    public RoomReplicator(Room room, WorldAdapter<?> world, Catalog catalog) {
        this.room = room;
        registry = new EntityRegistry(world, catalog, RoomAccess.get().replayedFormat(room) == 1);
        hierarchy = new Hierarchy(registry);
        traffic = new Traffic(catalog);
        clients = new ReplicationClients(registry, traffic);
        notices = new NoticeWriter(registry, clients, interest, rates);
        changes = new ChangeFinder(registry, rates);
        dormancy = new DormancyCheck(registry, interest, policy);
        checksDormancy = !room.isReplay() && room.server().platform() instanceof SimulatedHost;
        sender = new Sender(registry, changes, clients, interest, policy, rates, traffic, notices);
        workingSet = new RoomWorkingSet(registry, clients);
        rewinder = new Rewinder(registry, interest, policy, rates);
        simulation = new Simulation(registry, clients, interest, rewinder, rates, notices);
        botInputs = new BotInputs(registry, clients);
        absentOwners = new AbsentOwners(room, registry);
        rates.tickRate = room.tickRate();
        tick = room.tick() - 1;
        Wire.register(room.packets());
        room.on(ReplicationInput.class, this::handleInput);
        RoomAccess.get().deferToTick(room, Names.of(ReplicationInput.class)); // Only a tick reads an input.
        room.on(ReplicationResync.class, (peer, packet) -> clients.get(peer).wantsResync = true);
        room.peers().forEach(this::onJoin);
    }

    public void beforeTick(long starting) {
        tick = starting;
        workingSet.load(tick);
        rates.tickRate = Math.max(1, room.tickRate());
        if (!registry.world.isClosed()) {
            simulation.run(tick);
        }
    }

    public void afterTick() {
        if (registry.world.isClosed()) {
            return;
        }
        botInputs.fileAfter(tick);
        boolean sending = tick % rates.sendInterval() == 0;
        if (sending || registry.hasHadChildren) {
            registry.refresh();
            hierarchy.update();
        }
        simulation.roundForFirstFormat();
        if (sending) {
            changes.find(tick);
            rewinder.onCaptured();
            if (checksDormancy) {
                dormancy.run();
            }
            sender.send(tick);
            workingSet.list();
        }
    }

    private void handleInput(Peer peer, ReplicationInput packet) {
        workingSet.load(tick); // A turn begins with its inputs.
        InputQueue inputs = clients.get(peer).inputs;
        try {
            BitReader.require(inputs != null && packet.data != null, "this room takes no such input");
            requireNonNull(inputs).handle(packet.data, tick);
        } catch (MalformedPacketException e) {
            malformedInputs++;
        }
    }

    /** As in an input, a player cannot reach an entity that it does not see by guessing its id. */
    public References referencesOf(long peerId) {
        ReplicationClient client = clients.find(peerId);
        boolean isOpen = peerId == References.Source.TRUSTED || interest.isOpen();
        return new PacketReferences(registry, id -> isOpen || (client != null && client.sees(registry.record(id))));
    }

    public void onJoin(Peer peer) {
        clients.add(peer).isAway = peer.isBot();
        absentOwners.giveBack(peer);
    }

    public void onLeave(Peer peer) {
        clients.remove(peer);
        botInputs.remove(peer);
        if (!registry.world.isClosed()) {
            absentOwners.release(peer, ownedBy(peer));
        }
    }

    public void onDrop(Peer peer) {
        clients.add(peer).isAway = true;
    }

    public void onReturn(Peer peer, boolean fresh) {
        ReplicationClient client = clients.add(peer);
        client.isAway = false;
        if (fresh) {
            client.startOver();
        }
    }

    public WorldAdapter<?> world() {
        return registry.world;
    }

    public void addSystem(Consumer<WorldStep<Object>> system) {
        simulation.add(system);
    }

    /** With no type, sets the room's own rate. */
    public void setSendRate(@Nullable Class<?> type, int perSecond) {
        if (perSecond < 1) {
            throw new IllegalArgumentException("The send rate must be 1 or more, but is " + perSecond);
        }
        ComponentType component = type == null ? null : registry.catalog.component(type);
        if (component == null) {
            rates.wantedSendRate = perSecond;
        } else if (component.isPredicted()) {
            throw new IllegalArgumentException(component.name()
                    + " is PREDICTED, and a client rolls back to the values of one tick; leave it at the room's rate");
        } else {
            rates.setRate(component, perSecond);
        }
    }

    public void setDormancyCheck(boolean on) {
        checksDormancy = on;
    }

    public void setBudget(@Nullable Peer peer, int bytesPerSecond) {
        if (bytesPerSecond < MIN_BYTES_PER_SECOND) {
            throw new IllegalArgumentException(
                    "A budget must be " + MIN_BYTES_PER_SECOND + " bytes a second or more, but is " + bytesPerSecond);
        }
        if (peer == null) {
            sender.defaultBytesPerSecond = bytesPerSecond;
        } else {
            clients.get(peer).bytesPerSecond = bytesPerSecond;
        }
    }

    public void setMaxRewind(Duration limit) {
        if (limit.isNegative() || limit.compareTo(MAX_REWIND) > 0) {
            throw new IllegalArgumentException("The rewind limit must be from 0 to 5 seconds, but is " + limit);
        }
        rates.maxRewindSeconds = (double) limit.toNanos() / 1e9;
    }

    public void rewindOnly(Class<?>[] types) {
        rewinder.limitTo(types);
    }

    public void setVisibility(@Nullable BiPredicate<Peer, EntityHandle> rule) {
        interest.rule = rule;
        reviewAll();
    }

    public void setGrid(@Nullable Grid<?> grid) {
        interest.grid = grid;
        rates.longestGapSeconds = grid == null ? 0 : grid.longestGapSeconds();
        reviewAll();
    }

    public void setPredictionRule(@Nullable BiPredicate<Peer, EntityHandle> rule) {
        policy.rule = rule;
        reviewAll();
    }

    public void setPredictionGrid(@Nullable Grid<?> grid) {
        policy.grid = grid;
        reviewAll();
    }

    private void reviewAll() {
        clients.all().forEach(client -> client.view.mustReviewAll = true);
    }

    public void setPriority(@Nullable ToDoubleBiFunction<Peer, EntityHandle> priority) {
        interest.priority = priority;
    }

    public <I> I input(Peer peer, Class<I> type) {
        registry.catalog.input(type);
        return type.cast(requireNonNull(clients.get(peer).inputs).current().get());
    }

    public void setInput(Peer bot, Object input) {
        botInputs.set(bot, input);
    }

    public void follow(Peer spectator, @Nullable Peer player) {
        ReplicationClient client = clients.get(spectator);
        if (!spectator.isSpectator()) {
            throw new IllegalArgumentException(spectator + " is no spectator, and sees from its own entities");
        }
        client.setViewpoint(player == null ? client : clients.get(player));
    }

    public void handOver(Peer from, Peer to) {
        clients.get(to);
        ownedBy(from)
                .forEach(entity -> ReplicatedAccess.of(registry.world, entity).setOwner(to));
    }

    public boolean isStandIn(Peer peer) {
        InputQueue inputs = clients.get(peer).inputs;
        return inputs == null || inputs.isStandIn();
    }

    public List<Object> ownedBy(Peer peer) {
        return registry.findOwnedBy(peer.id());
    }

    public @Nullable EntityHandle entity(int networkId) {
        return registry.find(networkId);
    }

    public void emit(Object event, @Nullable Peer to, @Nullable Object where) {
        if (where == null) {
            notices.addEvent(event, tick, to);
        } else {
            notices.addEventAt(event, tick, where, false);
        }
    }

    public void rewind(Peer peer, Runnable query) {
        rewinder.rewind(clients.get(peer), tick, query);
    }

    public <T> @Nullable T seenBy(Peer peer, Object entity, Class<T> type) {
        return type.cast(rewinder.seenBy(clients.get(peer), tick, entity, registry.catalog.component(type)));
    }

    public long sentBytes() {
        return traffic.bytes();
    }

    public Map<String, Long> bytesByComponent() {
        return traffic.bytesByComponent();
    }

    public byte[] save() {
        return SavedWorld.save(registry, clients);
    }

    public void restore(byte[] saved) {
        room.peers().forEach(peer -> clients.add(peer).isAway |= peer.isBot());
        tick = room.tick() - 1;
        SavedWorld.restore(saved, registry, clients);
    }

    public long checksum() {
        return WorldReport.checksum(registry);
    }

    public Map<String, Object> inspect() {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("entityCount", registry.entities().size());
        report.put("sendRate", rates.tickRate / rates.sendInterval());
        report.put("sentBytes", traffic.bytes());
        report.put("bytesByComponent", traffic.bytesByComponent());
        report.put("malformedInputs", malformedInputs);
        report.put("entities", WorldReport.entities(registry));
        return report;
    }
}
