package dev.dimension.endpoint.internal.matchmaking;

import static dev.dimension.core.internal.backport.Backports.exceptionallyCompose;
import static dev.dimension.core.internal.backport.Backports.failedFuture;
import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.endpoint.JoinException;
import dev.dimension.endpoint.JoinFailure;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.RoomInfo;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.internal.dispatch.Futures;
import dev.dimension.endpoint.internal.peer.PeerRoom;
import dev.dimension.endpoint.internal.peer.ServerPeer;
import dev.dimension.endpoint.internal.room.RoomDriver;
import dev.dimension.endpoint.internal.room.Seat;
import dev.dimension.endpoint.internal.runtime.ServerRuntime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes players from wherever they are to a room, or out of one. The moves of one player run one after another, and a
 * group's starts when all of its players are free. Any thread may call.
 *
 * <p>A move claims the seats, asks the new room, and only then leaves the old: a refusal changes nothing.
 */
public final class Moves {

    private final ServerRuntime runtime;
    private final RoomDirectory directory;
    private final Reservations reservations;
    private final StepTimeouts timeouts;
    private final Map<ServerPeer, CompletableFuture<?>> lastMoves = new HashMap<>();

    public Moves(ServerRuntime runtime, RoomDirectory directory, Reservations reservations) {
        this.runtime = runtime;
        this.directory = directory;
        this.reservations = reservations;
        this.timeouts = new StepTimeouts(runtime.matchmaker());
    }

    /** Moves players at the game's order. With a room to move from, those who have gone elsewhere are passed over. */
    public CompletableFuture<RoomInfo> order(List<Peer> peers, RoomRequest request, @Nullable RoomDriver from) {
        List<ServerPeer> group = peers.stream()
                .distinct()
                .filter(peer -> !peer.isBot())
                .map(peer -> ServerPeer.of(peer, runtime))
                .collect(toList());
        return inTurn(group, () -> {
            List<ServerPeer> going = group.stream()
                    .filter(peer -> !peer.session().hasEnded())
                    .filter(peer ->
                            from == null || from.equals(peer.room()) || (peer.room() == null && from.hasEnded()))
                    .collect(toList());
            if (going.isEmpty()) {
                throw new JoinException(JoinFailure.BAD_REQUEST, "Nobody is left to move");
            }
            return start(going, request, request.hasClientRules(), 0);
        });
    }

    /** Moves a player at its client's request. The guard runs when its turn has come, and may throw a refusal. */
    CompletableFuture<RoomInfo> join(ServerPeer peer, RoomRequest request, int requestId, Runnable guard) {
        return inTurn(List.of(peer), () -> {
            guard.run();
            return startMatching(peer, request, requestId);
        });
    }

    // A room may lock itself between the promise of a seat and the seating. A player who asked for any room gets
    // another.
    private CompletableFuture<RoomInfo> startMatching(ServerPeer peer, RoomRequest request, int requestId) {
        boolean takesAny = request.mode() == RoomRequest.Mode.JOIN || request.mode() == RoomRequest.Mode.JOIN_OR_CREATE;
        return exceptionallyCompose(
                start(List.of(peer), request, true, requestId),
                error -> takesAny
                                && error.getCause() instanceof JoinException refusal
                                && refusal.failure() == JoinFailure.LOCKED
                        ? startMatching(peer, request, requestId)
                        : failedFuture(error));
    }

    CompletableFuture<ServerPeer> leave(ServerPeer peer, int requestId) {
        return inTurn(
                List.of(peer),
                () -> unseat(peer, LeaveReason.LEFT).thenApply(left -> {
                    peer.membership().announceNoRoom(requestId, LeaveReason.LEFT, "");
                    return peer;
                }));
    }

    /** Keeps a player's moves waiting until the future is done. */
    public void delay(ServerPeer peer, CompletableFuture<?> until) {
        synchronized (this) {
            lastMoves.put(peer, until);
        }
        Futures.always(until, () -> forget(List.of(peer), until));
    }

    private <T> CompletableFuture<T> inTurn(List<ServerPeer> group, Supplier<CompletionStage<T>> move) {
        CompletableFuture<T> done = new CompletableFuture<>();
        List<CompletableFuture<?>> earlier = new ArrayList<>();
        synchronized (this) {
            group.stream()
                    .map(peer -> lastMoves.put(peer, done))
                    .filter(Objects::nonNull)
                    .forEach(earlier::add);
        }
        Futures.always(done, () -> forget(group, done));
        Futures.always(
                Futures.all(earlier),
                () -> runtime.matchmaker()
                        .post(() ->
                                Futures.then(Futures.<T>attempt(move), done::complete, done::completeExceptionally)));
        return done;
    }

    private synchronized void forget(List<ServerPeer> group, CompletableFuture<?> move) {
        group.forEach(peer -> lastMoves.remove(peer, move));
    }

    private CompletableFuture<RoomInfo> start(
            List<ServerPeer> group, RoomRequest request, boolean byClient, int requestId) {
        Set<PeerRoom> present =
                group.stream().map(ServerPeer::room).filter(Objects::nonNull).collect(Collectors.toSet());
        SeatRequest seatRequest = new SeatRequest(request, group.size(), byClient, present);
        if (request.mode() == RoomRequest.Mode.RESERVED && group.size() == 1) {
            seatRequest.grant().complete(reservations.redeem(request.target()));
        } else {
            directory.submit(seatRequest);
        }
        return seatRequest.grant().thenCompose(grant -> {
            boolean heedsLock = byClient && !request.isSpectator() && request.mode() != RoomRequest.Mode.RESERVED;
            CompletableFuture<SeatGrant> asked =
                    onThreadOf(grant.room(), () -> admit(group, request, grant, heedsLock));
            timeouts.failIfOverdue(asked);
            CompletableFuture<RoomInfo> moved =
                    asked.thenCompose(admitted -> transfer(group, grant, requestId, heedsLock));
            return moved.whenComplete((room, refusal) -> grant.seats().forEach(Seat::release));
        });
    }

    private static SeatGrant admit(List<ServerPeer> group, RoomRequest request, SeatGrant grant, boolean heedsLock) {
        RoomDriver room = grant.room();
        for (ServerPeer peer : group) {
            refuseIfShut(room, heedsLock);
            if (room.equals(peer.room())) {
                throw new JoinException(JoinFailure.ALREADY_THERE, "You are in that room already");
            }
            Optional<String> refusal = room.engine()
                    .admit(
                            peer,
                            request.options().orElse(null),
                            grant.seats().get(0).isForSpectator());
            if (refusal.isPresent()) {
                throw new JoinException(JoinFailure.REFUSED, refusal.get());
            }
        }
        return grant;
    }

    // The whole group sits down in one turn, so that no tick of the new room sees half of it.
    private CompletableFuture<RoomInfo> transfer(
            List<ServerPeer> group, SeatGrant grant, int requestId, boolean heedsLock) {
        RoomDriver room = grant.room();
        return Futures.all(group.stream()
                        .map(peer -> unseat(peer, LeaveReason.MOVED))
                        .collect(toList()))
                .thenCompose(left -> onThreadOf(room, () -> {
                    try {
                        refuseIfShut(room, heedsLock);
                    } catch (JoinException refusal) {
                        group.forEach(peer -> peer.membership().announceNoRoom(0, LeaveReason.MOVED, ""));
                        throw refusal;
                    }
                    for (int i = 0; i < group.size(); i++) {
                        room.seating().seat(group.get(i), grant.seats().get(i), requestId);
                    }
                    return room.listing().info();
                }));
    }

    private CompletableFuture<Boolean> unseat(ServerPeer peer, LeaveReason reason) {
        PeerRoom room = peer.room();
        if (room == null) {
            return CompletableFuture.completedFuture(false);
        }
        CompletableFuture<Boolean> left = onThreadOf(room, () -> room.seating().unseat(peer, reason));
        // Only the room can let its player go. If it is stuck, a new session is the player's way out.
        timeouts.ifOverdue(
                left,
                () -> peer.session().execute(() -> {
                    peer.session().fail(new Disconnect(DisconnectReason.INTERNAL_ERROR, "Your room does not respond"));
                    left.complete(false);
                }));
        return left;
    }

    private static void refuseIfShut(RoomDriver room, boolean heedsLock) {
        if (heedsLock && room.listing().hasLockedItsMembersIn()) {
            throw new JoinException(JoinFailure.LOCKED, "The room takes no new players");
        }
        if (room.hasEnded()) {
            throw new JoinException(JoinFailure.ROOM_CLOSED, "The room has closed");
        }
    }

    private static <T> CompletableFuture<T> onThreadOf(PeerRoom room, Callable<T> step) {
        CompletableFuture<T> done = new CompletableFuture<>();
        room.post(() -> Futures.completeWith(done, step));
        return done;
    }
}
