package dev.dimension.endpoint.internal.room;

import dev.dimension.endpoint.ErrorAction;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.RoomExtension;
import dev.dimension.endpoint.Subscription;
import dev.dimension.endpoint.internal.blob.Blob;
import dev.dimension.endpoint.internal.dispatch.Handlers;
import dev.dimension.endpoint.internal.dispatch.Listeners;
import dev.dimension.endpoint.internal.dispatch.Responder;
import dev.dimension.endpoint.internal.dispatch.Timers;
import dev.dimension.endpoint.internal.queue.PullQueue;
import dev.dimension.packets.APacket;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.basics.ClientEvent;
import dev.dimension.packets.internal.value.References;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a room's code its inputs, and contains what that code throws. It reads no clock and knows no socket, so the same
 * inputs in the same order give the same game: a live driver and a replay both work it. For the room's thread.
 */
public final class RoomEngine implements References.Scope {
    private final RoomHost host;
    private final Listing listing;
    private final PacketFactory packets;
    private final @Nullable APacket options;
    private final RoomRandom random;
    private final TickClock clock;
    private final Members members = new Members();
    private final Handlers<Peer> handlers;
    private final Timers timers = new Timers();
    private final Loadings loadings = new Loadings(this);
    private final RoomBots bots = new RoomBots(this);
    private final Listeners<RoomExtension> extensions = new Listeners<>();
    private RoomInputListener inputListener = RoomInputListener.NONE;
    private @Nullable RoomHooks hooks;
    private @Nullable Throwable failure;
    private boolean isKept;

    public RoomEngine(
            RoomHost host,
            Listing listing,
            PacketFactory packets,
            @Nullable APacket options,
            long seed,
            long nowNanos) {
        this.host = host;
        this.listing = listing;
        this.packets = packets;
        this.options = options;
        this.random = new RoomRandom(seed);
        this.clock = new TickClock(nowNanos);
        this.handlers = new Handlers<>(packets);
    }

    public RoomHost host() {
        return host;
    }

    public Listing listing() {
        return listing;
    }

    public PacketFactory packets() {
        return packets;
    }

    public Optional<APacket> options() {
        return Optional.ofNullable(options);
    }

    public RandomGenerator random() {
        return random;
    }

    public long randomState() {
        return random.state();
    }

    public TickClock clock() {
        return clock;
    }

    public Loadings loadings() {
        return loadings;
    }

    RoomInputListener inputListener() {
        return inputListener;
    }

    public Members members() {
        return members;
    }

    public Handlers<Peer> handlers() {
        return handlers;
    }

    public PullQueue pullQueue() {
        return host.queue().unhandled();
    }

    @Override
    public @Nullable References references() {
        return referencesOf(References.Source.TRUSTED);
    }

    @Nullable
    References referencesOf(long peerId) {
        return extensions
                .find(References.Source.class)
                .map(world -> world.referencesOf(peerId))
                .orElse(null);
    }

    public Listeners<RoomExtension> extensions() {
        return extensions;
    }

    public RoomHooks hooks() {
        return Objects.requireNonNull(hooks);
    }

    /** Returns whether an error has doomed the room. */
    public boolean hasFailed() {
        return failure != null;
    }

    /** Returns the error that doomed the room, if one has. */
    public @Nullable Throwable failure() {
        return failure;
    }

    public RoomBots bots() {
        return bots;
    }

    /** Returns whether the room is one that is saved. That changes what its extensions do, so it is an input. */
    public boolean isKept() {
        return isKept;
    }

    public void markKept() {
        if (!isKept) {
            isKept = true;
            inputListener.onKept();
        }
    }

    public Subscription extend(RoomExtension extension) {
        Subscription subscription = extensions.add(extension);
        members.all().forEach(extension::onJoin);
        return subscription;
    }

    public Subscription schedule(@Nullable Peer owner, Duration delay, Duration period, Runnable task) {
        if (owner != null && !members.contains(owner)) {
            return () -> {};
        }
        return timers.add(clock.timeNanos() + delay.toNanos(), period.toNanos(), owner, () -> guard(owner, task));
    }

    /**
     * Unreliable packets of that type then do not wake a room that ticks. They keep their order with all others. A room has
     * one such type, so a second call replaces the first.
     */
    public void deferToTick(String packetName) {
        host.queue()
                .keepQuietFor(message -> message.isDroppable()
                        && clock.rate() > 0
                        && message.typeName().equals(packetName));
    }

    long nextDeadlineNanos() {
        return Math.min(clock.nextTurnNanos(), timers.nextDueNanos());
    }

    /** Makes the game's room and calls its {@code onCreate}. A room that throws there is always closed. */
    public void create(Function<RoomEngine, RoomHooks> maker, Function<RoomEngine, RoomInputListener> inputListeners) {
        orFail(() -> {
            inputListener = inputListeners.apply(this);
            inputListener.onCreate();
            hooks = maker.apply(this);
            hooks.onCreate();
        });
    }

    /** Returns the state, or null if the room cannot move. What the game's code throws passes. */
    public @Nullable RoomState save() {
        byte[] game = hooks().onSave();
        if (game == null) {
            return null;
        }
        Map<String, Blob> saved = new LinkedHashMap<>();
        extensions.forEach(extension -> {
            byte[] state = extension.onSave();
            if (state != null && saved.put(extension.name(), Blob.wrap(state)) != null) {
                throw new IllegalStateException("Two extensions save under the name " + extension.name());
            }
        });
        byte[] savedBots = bots.save();
        if (savedBots != null) {
            saved.put(RoomBots.STATE_NAME, Blob.wrap(savedBots));
        }
        return new RoomState(clock.tick(), clock.rate(), random.state(), Blob.wrap(game), saved);
    }

    public void restore(RoomState state, List<Peer> seated) {
        inputListener.onRestore(state, seated);
        seated.forEach(peer -> members.add(peer, host.sessionOf(peer)));
        clock.setTick(state.tick());
        clock.setRate(state.tickRate());
        random.setState(state.random());
        orFail(() -> {
            Map<String, Blob> left = new LinkedHashMap<>(state.extensions());
            bots.restore(left.remove(RoomBots.STATE_NAME));
            extensions.forEach(extension -> {
                Blob saved = left.remove(extension.name());
                if (saved != null) {
                    extension.onRestore(saved.array());
                }
            });
            if (!left.isEmpty()) {
                throw new IllegalStateException("The room has no extension to take the state of " + left.keySet());
            }
            seated.stream().filter(members::isDropped).forEach(peer -> extensions.forEach(it -> it.onDrop(peer)));
            hooks().onRestore(state.game().array());
        });
    }

    /** Asks the room about a player, and returns its reason if it refuses. */
    public Optional<String> admit(Peer peer, @Nullable APacket joinOptions, boolean asSpectator) {
        inputListener.onJoinRequest(peer, joinOptions, asSpectator);
        RoomJoinAttempt attempt = new RoomJoinAttempt(joinOptions, asSpectator);
        if (!guard(peer, () -> hooks().onJoinRequest(peer, attempt))) {
            attempt.refuse("The room failed");
        }
        return attempt.refusal();
    }

    public void join(Peer peer) {
        inputListener.onJoin(peer);
        enter(peer);
    }

    void enter(Peer peer) {
        members.add(peer, peer.isBot() ? null : host.sessionOf(peer));
        extensions.forEach(extension -> guard(peer, () -> extension.onJoin(peer)));
        guard(peer, () -> hooks().onJoin(peer));
    }

    public void drop(Peer peer) {
        if (members.setDropped(peer, true)) {
            inputListener.onDrop(peer);
            extensions.forEach(extension -> guard(peer, () -> extension.onDrop(peer)));
            guard(peer, () -> hooks().onDrop(peer));
        }
    }

    public void comeBack(Peer peer, boolean fresh) {
        if (members.setDropped(peer, false) || fresh) {
            inputListener.onReturn(peer, fresh);
            extensions.forEach(extension -> guard(peer, () -> extension.onReturn(peer, fresh)));
            guard(peer, () -> hooks().onReturn(peer, fresh));
        }
    }

    public void leave(Peer peer, LeaveReason reason) {
        inputListener.onLeave(peer, reason);
        exit(peer, reason);
    }

    public void kick(Peer peer, String reason) {
        if (peer.isBot()) {
            bots.remove(peer);
        } else {
            host.kick(peer, reason);
        }
    }

    void exit(Peer peer, LeaveReason reason) {
        extensions.forEach(extension -> guard(null, () -> extension.beforeLeave(peer, reason)));
        forget(peer);
        guard(null, () -> hooks().onLeave(peer, reason));
        extensions.forEach(extension -> guard(null, () -> extension.onLeave(peer, reason)));
    }

    void forget(Peer peer) {
        members.remove(peer);
        timers.cancelAllOf(peer);
    }

    /** Hands over a packet, or with a responder a request, and returns whether a handler took it. */
    public boolean handle(Peer peer, APacket packet, @Nullable Responder responder) {
        inputListener.onPacket(peer, packet, responder != null);
        if (responder != null) {
            return handlers.answer(peer, packet, responder);
        }
        try {
            if (packet instanceof ClientEvent event) {
                event.sender = peer.id();
                if (!handlers.has(event, false)) {
                    if (host.mayRelay(event, peer)) {
                        hooks().room().broadcastExcept(peer, event);
                    }
                    return true;
                }
            }
            return handlers.dispatch(peer, packet);
        } catch (Throwable error) {
            handleError(error, peer);
            return true;
        }
    }

    public void fireTimers() {
        if (timers.nextDueNanos() <= clock.timeNanos()) {
            inputListener.onTimers();
            timers.fire(clock.timeNanos(), Runnable::run);
        }
    }

    public void tick() {
        inputListener.beforeTick();
        long tick = clock.tick();
        guard(null, () -> {
            extensions.forEach(extension -> extension.beforeTick(tick));
            hooks().onTick(tick);
        });
        // Also after an error that the room plays on from, or its clients would hear nothing more.
        if (!hasFailed()) {
            guard(null, () -> extensions.forEach(extension -> extension.afterTick(tick)));
        }
        clock.finishTick();
        inputListener.afterTick();
    }

    void checkpoint() {
        inputListener.onCheckpoint();
    }

    public void drain() {
        inputListener.onDrain();
        guard(null, () -> hooks().onDrain());
    }

    void announceClose() {
        if (!hasFailed()) {
            extensions.forEach(extension -> guard(null, extension::beforeClose));
        }
    }

    public void dispose() {
        inputListener.onDispose();
        timers.clear();
        pullQueue().clear();
        if (hooks != null) {
            guard(null, hooks::onDispose);
        }
        extensions.forEach(extension -> guard(null, extension::onDispose));
    }

    /** Returns a digest of the room and its extensions. */
    public long checksum() {
        long digest = random.state() * 31 + hooks().checksum();
        for (RoomExtension extension : extensions.toList()) {
            // A sum, and zero for an extension with no state: a replay need not have those that only watch.
            digest += extension.checksum() * 0x9E3779B97F4A7C15L;
        }
        return digest;
    }

    /** Runs the game's code under the room's policy for errors, and returns whether it came back. */
    public boolean guard(@Nullable Peer cause, Runnable code) {
        try {
            code.run();
            return true;
        } catch (Throwable error) {
            handleError(error, cause);
            return false;
        }
    }

    private void orFail(Runnable code) {
        try {
            code.run();
        } catch (Throwable error) {
            host.reportFailure(error);
            fail(error);
        }
    }

    private void handleError(Throwable error, @Nullable Peer cause) {
        host.reportFailure(error);
        orFail(() -> {
            ErrorAction action = hooks().onError(error, cause);
            if (action == ErrorAction.KICK_PEER && cause != null) {
                kick(cause, "The room could not handle what you sent");
            } else if (action != ErrorAction.CONTINUE) {
                fail(error);
            }
        });
    }

    private void fail(Throwable error) {
        failure = failure == null ? error : failure;
        host.close("The room failed");
    }
}
