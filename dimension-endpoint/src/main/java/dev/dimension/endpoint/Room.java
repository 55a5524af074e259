package dev.dimension.endpoint;

import dev.dimension.endpoint.internal.room.RoomAccess;
import dev.dimension.endpoint.internal.room.RoomEngine;
import dev.dimension.endpoint.internal.room.RoomHooks;
import dev.dimension.endpoint.internal.room.TickClock;
import dev.dimension.endpoint.internal.session.Session;
import dev.dimension.endpoint.internal.session.UnsendableException;
import dev.dimension.packets.APacket;
import dev.dimension.packets.DynamicPacket;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.PlainPacket;
import dev.dimension.packets.RequestFor;
import dev.dimension.packets.basics.ClientEvent;
import dev.dimension.packets.internal.value.References;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A match, a lobby or a map: an endpoint for its members, on its server's socket. Extend it, and override the hooks
 * that you need.
 *
 * <p>A room's hooks, handlers and timers run one at a time, so its state needs no locks. They may run on different
 * threads over time, so keep nothing thread-local. Call its methods from there, starting with {@link #onCreate}; other
 * threads may call only {@link #send}, {@link #broadcast}, {@link #executor}, {@link #close} and the methods that
 * describe the room. A room is disposed when its last player has left and no seat is reserved.
 */
public abstract class Room extends AEndpoint {
    static {
        RoomAccess.install(new RoomAccess() {
            @Override
            public boolean isKept(Room room) {
                return room.engine().isKept();
            }

            @Override
            public int replayedFormat(Room room) {
                return room.replayedFormat;
            }

            @Override
            public void deferToTick(Room room, String packetName) {
                room.engine().deferToTick(packetName);
            }
        });
    }

    private @Nullable RoomEngine engine;
    private @Nullable Server server;
    private int replayedFormat;

    /** Makes a room that is not usable until {@link #onCreate}. */
    protected Room() {}

    final RoomHooks bind(RoomEngine engine, @Nullable Server server) {
        if (this.engine != null) {
            throw new IllegalStateException(
                    "The supplier of " + getClass().getName() + " must make a new room each time");
        }
        this.engine = engine;
        this.server = server;
        open(
                engine.packets(),
                engine.host().queue(),
                server == null ? null : server.sessionContext(),
                engine.host().sender());
        return new HooksOfRoom(this);
    }

    final RoomHooks bindToReplay(RoomEngine engine, RecordingInfo recording) {
        replayedFormat = recording.format();
        return bind(engine, null);
    }

    final RoomEngine engine() {
        if (engine == null) {
            throw notOpenYet();
        }
        return engine;
    }

    /** Sets the room up, before anyone can join. */
    protected void onCreate() {}

    /** May refuse a player, who is still in its old room. The whole of a group is refused with it. */
    protected void onJoinRequest(Peer peer, JoinAttempt attempt) {}

    /** A player, spectator or bot has entered, and is among {@link #peers()}. */
    protected void onJoin(Peer peer) {}

    /** Advances the game by one fixed step. Ticks count from 0. */
    protected void onTick(long tick) {}

    /** A player's connection is lost, and its seat is held: see {@link #setReconnectGrace}. */
    protected void onDrop(Peer peer) {}

    /**
     * A dropped player is back.
     *
     * @param fresh false if it has missed no reliable packet; true if it is a new process, which needs the whole state
     */
    protected void onReturn(Peer peer, boolean fresh) {}

    /** A player has gone for good, and is no longer among {@link #peers()}. */
    protected void onLeave(Peer peer, LeaveReason reason) {}

    /** The server is draining: finish soon. */
    protected void onDrain() {}

    /** The room is gone: free what it holds. */
    protected void onDispose() {}

    /**
     * Decides what follows when a hook, handler, timer or extension has thrown. The error is logged and reported either
     * way. By default the room closes, since its state may be half changed. But if a packet could not be sent because its
     * values pass a limit, the player who caused that is kicked, or anyone could close a room that passes chat on.
     *
     * @param cause the player whose packet, arrival or timer was being handled, if any
     */
    protected ErrorAction onError(Throwable error, @Nullable Peer cause) {
        return cause != null && error instanceof UnsendableException ? ErrorAction.KICK_PEER : ErrorAction.CLOSE_ROOM;
    }

    /** Returns the state that must move or be saved with the room; by default null, for a room that can do neither. */
    protected byte @Nullable [] onSave() {
        return null;
    }

    /**
     * Takes what {@link #onSave} gave. It runs after {@link #onCreate}, with the players seated and no {@code onJoin}.
     * Timers and attachments do not move: set them again here.
     */
    protected void onRestore(byte[] state) {}

    /** Returns a digest of the state that extensions do not cover, by which a replay finds the first tick that differs. */
    protected long checksum() {
        return 0;
    }

    /** Returns the id, which is unique across servers. */
    public final String id() {
        return engine().listing().id();
    }

    /** Returns the name that the room was defined under. */
    public final String kind() {
        return engine().listing().kind();
    }

    /** Returns the room as matchmaking sees it now. */
    public final RoomInfo info() {
        return engine().listing().info();
    }

    /**
     * Returns the server.
     *
     * @throws IllegalStateException in a replay, which has none
     */
    public final Server server() {
        engine();
        if (server == null) {
            throw new IllegalStateException("A room that is being replayed has no server: ask isReplay() first");
        }
        return server;
    }

    /** Returns whether a recording drives this room, so that it should leave the world outside alone. */
    public final boolean isReplay() {
        engine();
        return server == null;
    }

    /** Returns the options of the request that made the room, if they are of this class. */
    public final <T> Optional<T> options(Class<T> type) {
        return engine().options()
                .map(PlainPacket::unwrap)
                .filter(type::isInstance)
                .map(type::cast);
    }

    /** Returns the members, spectators and bots too, in the order in which they came. The list does not change. */
    public final List<Peer> peers() {
        return engine().members().all();
    }

    /** Returns the member with this id. */
    public final Optional<Peer> peer(long id) {
        return engine().members().byId(id);
    }

    /** Sets the number of seats; by default 1,000. Lowering it puts nobody out. */
    public final void setMaxPeers(int seats) {
        engine().listing().setMaxPeers(Require.between("maxPeers", seats, 1, 1_000_000));
    }

    /** Sets how many may watch; by default 16. */
    public final void setMaxSpectators(int spectators) {
        engine().listing().setMaxSpectators(Require.between("maxSpectators", spectators, 0, 1_000_000));
    }

    /** Sets a value that the room list shows and filters match. There may be 32 keys, of which the creator's filters can take 16; a key has 32 characters and a value 256. */
    public final void setMetadata(String key, String value) {
        engine().listing().setMetadata(key, value);
    }

    /** Refuses new players, except those with a reservation and those whom the server moves in. */
    public final void lock() {
        engine().listing().setLocked(true);
    }

    /** Takes new players again. */
    public final void unlock() {
        engine().listing().setLocked(false);
    }

    /** Keeps the room open with nobody in it, until it is closed. */
    public final void setKeepWhenEmpty(boolean keep) {
        engine().listing().setKeepWhenEmpty(keep);
    }

    /** Holds the seat of a player whose connection times out, while its client gets back; by default not at all. */
    public final void setReconnectGrace(Duration grace) {
        engine().host().setGrace(Require.notNegative("grace", grace));
    }

    /** Sets the ticks a second, up to 1,000; by default 60, and 0 for none. A room over 5 ticks late skips ahead. */
    public final void setTickRate(int ticksPerSecond) {
        engine().clock().setRate(Require.between("tickRate", ticksPerSecond, 0, 1000));
    }

    /** Returns the ticks a second. */
    public final int tickRate() {
        return engine().clock().rate();
    }

    /** Returns the tick that is running, or between ticks the one that comes next. */
    public final long tick() {
        return engine().clock().tick();
    }

    /** Returns the server's time for what is being handled; in a tick, the time that it was due. */
    public final long timeNanos() {
        return engine().clock().timeNanos();
    }

    /** With true, packets, joins and leaves wait for the start of the next tick; by default they are handled at once. */
    public final void setDispatchAtTick(boolean atTick) {
        engine().clock().setDispatchAtTick(atTick);
    }

    /**
     * Lets the room run this many ticks in a row, from 1 (the default) to 8, and sleep in between. Each tick waits for the
     * next one whose number is a multiple of {@code ticks}, and then has the time and the packets that it would have had
     * with {@code setDispatchAtTick(true)}. What it sends leaves that much later.
     *
     * <p>A room that only sends on those multiples, as a replicated world does, so keeps its latency. A server with many
     * rooms saves much of its CPU, since it fetches each room from memory less often.
     */
    public final void setTicksPerTurn(int ticks) {
        if (ticks < 1 || ticks > TickClock.MAX_TICKS_PER_TURN) {
            throw new IllegalArgumentException(
                    "The ticks of a turn must be from 1 to " + TickClock.MAX_TICKS_PER_TURN + ", but are " + ticks);
        }
        engine().clock().setTicksPerTurn(ticks);
    }

    /** Returns the room's randomness, which a recording repeats and a migration continues. It is not for secrets. */
    public final RandomGenerator random() {
        return engine().random();
    }

    /**
     * Handles a registered type, or all that extend or implement a type. A type may have several handlers. A handler for
     * {@link ClientEvent} replaces the relay to the rest of the room.
     */
    public final <T> Subscription on(Class<T> type, BiConsumer<Peer, ? super T> handler) {
        return engine().handlers().on(type, handler);
    }

    /** Handles a type that was registered as a schema. */
    public final Subscription on(String type, BiConsumer<Peer, DynamicPacket> handler) {
        return engine().handlers().on(type, handler);
    }

    /**
     * Answers requests of a type. Throw a {@link RequestException} for an error reply. Any other exception is logged,
     * and fails that request alone. A handler with no response returns null, and is asked with {@code Void.class}.
     */
    public final <T> Subscription onRequest(Class<T> type, BiFunction<Peer, ? super T, ?> handler) {
        return engine().handlers().onRequest(type, handler);
    }

    /** Answers requests of a type that was registered as a schema. */
    public final Subscription onRequest(String type, BiFunction<Peer, DynamicPacket, ?> handler) {
        return engine().handlers().onRequest(type, handler);
    }

    /** Answers requests of a type, later. */
    public final <T> Subscription onRequestAsync(
            Class<T> type, BiFunction<Peer, ? super T, ? extends CompletionStage<?>> handler) {
        return engine().handlers().onRequestAsync(type, handler);
    }

    /** As {@link #onRequest(Class, BiFunction)}, where the compiler checks the handler's response. */
    public final <T extends RequestFor<R>, R> Subscription respondTo(
            Class<T> type, BiFunction<Peer, ? super T, ? extends @Nullable R> handler) {
        return onRequest(type, handler);
    }

    /** As {@link #onRequestAsync}, where the compiler checks the handler's response. */
    public final <T extends RequestFor<R>, R> Subscription respondToAsync(
            Class<T> type, BiFunction<Peer, ? super T, ? extends CompletionStage<? extends @Nullable R>> handler) {
        return onRequestAsync(type, handler);
    }

    /** Encodes the packet once, and sends it to every member. {@link #send} does the same, and also tells whether
     * any member is congested; {@link Peer#send} reaches one. */
    public final void broadcast(APacket packet) {
        send(packet);
    }

    /** As {@link #broadcast(APacket)}, for a record or plain class. */
    public final void broadcast(Object packet) {
        send(packet);
    }

    /** Encodes the packet once, and sends it to every member but one. */
    public final void broadcastExcept(Peer except, APacket packet) {
        sendExcept(packet, except);
    }

    /** As {@link #broadcastExcept(Peer, APacket)}, for a record or plain class. */
    public final void broadcastExcept(Peer except, Object packet) {
        broadcastExcept(except, PlainPacket.wrap(packet));
    }

    /** Runs a task once, unless the room is gone by then. A room may have 65,536 timers. */
    public final Subscription after(Duration delay, Runnable task) {
        return engine().schedule(null, Require.notNegative("delay", delay), Duration.ZERO, task);
    }

    /** Runs a task once, unless the player has left by then. */
    public final Subscription after(Peer peer, Duration delay, Runnable task) {
        return engine().schedule(peer, Require.notNegative("delay", delay), Duration.ZERO, task);
    }

    /** Runs a task after each period, while the room lasts. */
    public final Subscription every(Duration period, Runnable task) {
        return engine().schedule(null, Require.positive("period", period), period, task);
    }

    /** Runs a task after each period, while the player stays. */
    public final Subscription every(Peer peer, Duration period, Runnable task) {
        return engine().schedule(peer, Require.positive("period", period), period, task);
    }

    /** Returns the room's thread. It holds 65,536 tasks, and drops those that come after the room is gone. */
    public final Executor executor() {
        return engine().host().executor();
    }

    /**
     * Runs slow work, such as a query, on one of 64 threads that all rooms of the process share. It goes on if the room
     * ends, and the server's close waits for it, so {@link #onDispose} can start a last save here.
     *
     * @return completes on the room's thread, or never if the room is gone by then; fails with a
     *     {@code RejectedExecutionException} if the room has 256 unfinished jobs, or 10,000 wait for those threads
     */
    public final <T extends @Nullable Object> CompletableFuture<T> offload(Callable<T> work) {
        return engine().host().offload(work);
    }

    /**
     * Uploads a file to every member, and to those who join during the wait, and waits until the players have loaded it.
     * It does not wait for spectators. An upload goes on past the deadline, and is cancelled when its player leaves. Unlike
     * a {@link Peer#upload}, the wait ends at the same moment in a replay. It does not move with the room: call again in
     * {@link #onRestore}, and the downloads go on where they were.
     *
     * @return the players who have not loaded it, because their download failed or the deadline came first. It completes
     *     on the room's thread, or never if the room is gone by then.
     */
    public final CompletableFuture<List<Peer>> uploadToAll(Asset asset, Duration deadline) {
        return engine().loadings().start(asset, Require.positive("deadline", deadline));
    }

    /** Puts a member out, once the running hook returns. It stays connected, and is told the reason. A bot goes at once. */
    public final void kick(Peer peer, String reason) {
        engine().kick(peer, reason);
    }

    /**
     * Seats members in another room: all of them, or none. Bots, and those who leave first, are passed over.
     *
     * @return the new room, or a {@link JoinException}; on this room's thread while it lasts
     */
    public final CompletableFuture<RoomInfo> movePeers(List<Peer> peers, RoomRequest request) {
        return engine().host().movePeers(peers, request);
    }

    /** Closes the room, once the running hook returns. Its members stay connected. */
    public final void close() {
        engine().host().close("");
    }

    /** Plugs a feature in. It hears {@code onJoin} for the members who are here already. */
    public final Subscription extend(RoomExtension extension) {
        return engine().extend(extension);
    }

    /** Returns the first extension of a class. */
    public final <E> Optional<E> extension(Class<E> type) {
        return engine().extensions().find(type);
    }

    /** Returns the extensions, in the order in which they run. */
    public final List<RoomExtension> extensions() {
        return engine().extensions().toList();
    }

    // A game's room must not override these five. They cannot be final in AEndpoint, where 0.1.0 left them open.

    @Override
    public final PacketFactory packets() {
        return super.packets();
    }

    @Override
    public final SendStatus send(APacket packet) {
        return super.send(packet);
    }

    @Override
    public final void flush() {
        super.flush();
    }

    @Override
    public final List<Received> getRcvQueue() {
        return super.getRcvQueue();
    }

    @Override
    public final @Nullable Received popReceiveQueue() {
        return super.popReceiveQueue();
    }

    @Override
    final List<Session> receivers() {
        return engine().members().sessions();
    }

    @Override
    final References.Scope referenceScope() {
        return engine();
    }
}
