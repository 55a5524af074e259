package dev.dimension.ecs;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.server.RoomReplicator;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.RoomExtension;
import dev.dimension.packets.internal.value.References;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the worlds of a room's clients in step with the room's own. Every entity that has a {@link Replicated} is sent,
 * with the components that the schema lists; game code changes them freely and flags nothing.
 *
 * <p>{@link WorldAdapter#attach} makes one. Call every method on the room's thread.
 *
 * @param <E> the ECS's entity
 */
public sealed class ServerWorld<E> permits ServerReplication {
    private final WorldAdapter<E> adapter;
    private final RoomReplicator replicator;

    ServerWorld(Room room, WorldAdapter<E> adapter, ReplicationSchema schema) {
        if (room.tickRate() == 0) {
            throw new IllegalStateException("Replication runs at the tick; call setTickRate with a rate above 0 first");
        }
        if (find(room).isPresent()) {
            throw new IllegalStateException("This room replicates a world already; attach once");
        }
        Catalog catalog = schema.compile(room.packets());
        AdapterCheck.forServer(adapter, catalog);
        this.adapter = adapter;
        replicator = new RoomReplicator(room, adapter, catalog);
        room.extend(new Extension());
    }

    /** The replication of a room, for scripts and tools that did not attach it. */
    public static Optional<ServerWorld<?>> find(Room room) {
        return room.extension(ServerWorld.Extension.class).map(extension -> extension.owner());
    }

    /** The world that is replicated. */
    public WorldAdapter<E> adapter() {
        return adapter;
    }

    /**
     * Adds a system that clients predict. They run in order, after the inputs are in place and before {@code onTick}.
     * {@link PredictedSystem} says what such a system may do.
     */
    @SuppressWarnings("unchecked")
    public ServerWorld<E> onStep(Consumer<WorldStep<E>> system) {
        replicator.addSystem(step -> system.accept((WorldStep<E>) step));
        return this;
    }

    /** Sends about this often, at a whole number of ticks apart. The default is at every tick. */
    public void setSendRate(int perSecond) {
        replicator.setSendRate(null, perSecond);
    }

    /**
     * Looks at one type of component, and sends its changes, only about this often: at a whole number of the room's sends
     * apart. Values between two looks are skipped, and the last always arrives. A spawn has the present ones.
     *
     * @throws IllegalArgumentException if the type is not replicated, or is {@link Sync#PREDICTED}
     */
    public void setSendRate(Class<?> type, int perSecond) {
        replicator.setSendRate(requireNonNull(type, "type"), perSecond);
    }

    /**
     * Whether each send looks for a {@linkplain Replicated#setDormant dormant} entity that changed without being woken,
     * and throws if it finds one. That costs all that dormancy saves, so by default it is on only in the simulator.
     */
    public void setDormancyCheck(boolean on) {
        replicator.setDormancyCheck(on);
    }

    /** What each client may be sent, 64 KiB a second by default. What does not fit that, or its link, waits, by priority. */
    public void setBudget(int bytesPerSecond) {
        replicator.setBudget(null, bytesPerSecond);
    }

    /** One client's budget, in place of the room's. */
    public void setBudget(Peer peer, int bytesPerSecond) {
        replicator.setBudget(peer, bytesPerSecond);
    }

    /** How far {@link #rewind} goes back, whatever a client claims: 500 ms by default, 5 s at most. */
    public void setMaxRewind(Duration limit) {
        replicator.setMaxRewind(limit);
    }

    /**
     * Limits {@link #rewind} and {@link WorldStep#asSeenBy} to entities that have any of these components at the first
     * rewind after a send; the rest stay in the present. A rewind costs in proportion to what it moves. With no types, it
     * moves all.
     */
    public void rewindOnly(Class<?>... types) {
        replicator.rewindOnly(types);
    }

    /**
     * Shows a peer only the entities for which the rule holds, and those that it owns. The rule is asked at each send,
     * and must not change the world. Null shows all.
     */
    public void setVisibility(@Nullable BiPredicate<Peer, E> rule) {
        replicator.setVisibility(rule == null ? null : (peer, entity) -> rule.test(peer, cast(entity.unwrap())));
    }

    /** Shows a peer only what is near; a visibility rule narrows that further. Null shows all. */
    public void setGrid(@Nullable SpatialGrid<?> grid) {
        replicator.setGrid(grid == null ? null : grid.newGrid());
    }

    /**
     * Has a peer also predict the entities for which the rule holds, beside its own and the {@linkplain
     * Replicated#setShared shared} ones. It is asked at each send, for those that the peer sees and that have a predicted
     * component, and must not change the world. Null adds none.
     */
    public void setPredictionRule(@Nullable BiPredicate<Peer, E> rule) {
        replicator.setPredictionRule(rule == null ? null : (peer, entity) -> rule.test(peer, cast(entity.unwrap())));
    }

    /** Has a peer also predict what is within the grid's radius of its own entities. Null adds none. */
    public void setPredictionGrid(@Nullable SpatialGrid<?> grid) {
        replicator.setPredictionGrid(grid == null ? null : grid.newGrid());
    }

    /**
     * Says how urgent an entity is for a peer whose budget is short: from 0.01 to 100, and 1 by default. It adds up at
     * each send that the entity misses, so nothing starves.
     */
    public void setPriority(@Nullable ToDoubleBiFunction<Peer, E> priority) {
        replicator.setPriority(
                priority == null ? null : (peer, entity) -> priority.applyAsDouble(peer, cast(entity.unwrap())));
    }

    /** The peer's input for this tick; the same object that its entities carry as a component. */
    public <I> I input(Peer peer, Class<I> type) {
        return replicator.input(peer, type);
    }

    /**
     * Whether {@link #input} is a guess for this tick, because the peer's own did not arrive in time. The guess is its
     * newest input while that is at most 250 ms old, and then the default one, with every field as in a new instance.
     * So this is true before a peer's first input, while its seat is held, and always if the schema has no input. Ask it
     * before you count an input as the player's act, as for an idle timer.
     */
    public boolean isStandIn(Peer peer) {
        return replicator.isStandIn(peer);
    }

    /** A new list of the entities that the peer owns. When it has left, those that remain have no owner. */
    public List<E> ownedBy(Peer peer) {
        List<E> owned = new ArrayList<>();
        replicator.ownedBy(peer).forEach(entity -> owned.add(cast(entity)));
        return owned;
    }

    /**
     * Gives all of one peer's entities to another, as from a leaver to a {@linkplain dev.dimension.endpoint.Bots bot} in
     * {@code onLeave}, or from a bot to a newcomer. Clients keep their replicas.
     *
     * @throws IllegalArgumentException if {@code to} is not in this room
     */
    public void handOver(Peer from, Peer to) {
        replicator.handOver(from, to);
    }

    /**
     * Sets a {@linkplain dev.dimension.endpoint.Bots bot}'s input, as a client's {@code setInput} does, until it is set again.
     * Set in {@code onTick}, it takes effect in the next tick. The values are copied.
     *
     * @throws IllegalArgumentException if the peer is no bot of this room
     */
    public void setInput(Peer bot, Object input) {
        replicator.setInput(bot, input);
    }

    /**
     * Shows a spectator what a player or bot sees: the entities that the grid and the visibility rule show that one, its
     * {@link Sync#OWNER_ONLY} components, and the events sent to it. That ends with null, or when the player leaves.
     *
     * @throws IllegalArgumentException if the first is no spectator, or either is not in this room
     */
    public void follow(Peer spectator, @Nullable Peer player) {
        replicator.follow(spectator, player);
    }

    /** The entity with this {@link Replicated#networkId()}. */
    public Optional<E> entity(int networkId) {
        return Optional.ofNullable(replicator.entity(networkId)).map(entity -> cast(entity.unwrap()));
    }

    /** Sends an event to every connected client, where it fires once, when the picture reaches this tick. */
    public void emit(Object event) {
        replicator.emit(event, null, null);
    }

    /**
     * The same, to the clients that see the entity, which may be deleted afterwards. One that predicts the entity is past
     * this tick already, and fires the event when it arrives.
     */
    public void emit(Object event, E where) {
        replicator.emit(event, null, where);
    }

    /** The same, to one client. */
    public void emitTo(Peer peer, Object event) {
        replicator.emit(event, peer, null);
    }

    /**
     * Runs a query on the world as the peer saw it when it made this tick's input. The {@link Interpolated} fields of
     * all entities but those that it predicts are moved back, and put right afterwards; other changes that the query
     * makes stay. If the query replaces a component that was moved back, those fields of the new one get the present
     * values too. An entity that is newer than the peer's picture stands where it began.
     */
    public void rewind(Peer peer, Runnable query) {
        replicator.rewind(peer, query);
    }

    /** A copy of one component as the peer saw it; empty if the entity is newer than the peer's picture. */
    public <T> Optional<T> seenBy(Peer peer, E entity, Class<T> type) {
        return Optional.ofNullable(replicator.seenBy(peer, entity, type));
    }

    /** The replication payload sent to all clients so far, without the transport's headers. */
    public long sentBytes() {
        return replicator.sentBytes();
    }

    /** The part of {@link #sentBytes} that each component's values took, by name. */
    public Map<String, Long> bytesByComponent() {
        return replicator.bytesByComponent();
    }

    @SuppressWarnings("unchecked")
    private E cast(Object entity) {
        return (E) entity;
    }

    /** Apart from the class itself, so that a game sees none of the hooks that are the room's to call. */
    private final class Extension implements RoomExtension, References.Source {
        ServerWorld<E> owner() {
            return ServerWorld.this;
        }

        @Override
        public String name() {
            return "replication";
        }

        @Override
        public References referencesOf(long peerId) {
            return replicator.referencesOf(peerId);
        }

        @Override
        public void onJoin(Peer peer) {
            replicator.onJoin(peer);
        }

        @Override
        public void onLeave(Peer peer, LeaveReason reason) {
            replicator.onLeave(peer);
        }

        @Override
        public void onDrop(Peer peer) {
            replicator.onDrop(peer);
        }

        @Override
        public void onReturn(Peer peer, boolean fresh) {
            replicator.onReturn(peer, fresh);
        }

        @Override
        public void beforeTick(long tick) {
            replicator.beforeTick(tick);
        }

        @Override
        public void afterTick(long tick) {
            replicator.afterTick();
        }

        /** Throws {@link IllegalStateException} if the world holds a component that the schema does not list. */
        @Override
        public byte[] onSave() {
            return replicator.save();
        }

        @Override
        public void onRestore(byte[] saved) {
            replicator.restore(saved);
        }

        @Override
        public long checksum() {
            return replicator.checksum();
        }

        @Override
        public Map<String, Object> inspect() {
            return replicator.inspect();
        }
    }
}
