package dev.dimension.matchmaking.internal.node;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.dimension.core.internal.ratelimit.TokenBucket;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.internal.peer.ServerPeer;
import dev.dimension.matchmaking.Party;
import dev.dimension.matchmaking.QueueState;
import dev.dimension.matchmaking.internal.protocol.Command;
import dev.dimension.matchmaking.internal.wire.PartyView;
import dev.dimension.matchmaking.internal.wire.QueueView;
import dev.dimension.matchmaking.internal.wire.Texts;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One session on this server. On the server's thread, but for its party. */
final class LocalPlayer {
    private static final int REQUESTS_PER_SECOND = 5;
    private static final int REQUEST_BURST = 30;

    final Peer peer;
    final String name;
    final TokenBucket requestRate;
    /** Completes when its latest request has been passed on, so that a cancel cannot overtake a lookup of ratings. */
    CompletableFuture<?> lastRequest = completedFuture(true);

    boolean isReportedConnected;
    /** The {@link #generation} as of that report. */
    long reportedGeneration;
    /** The report of its connection, until a request follows. */
    Outbox.@Nullable Entry connection;
    /** The match that it is being taken to. */
    String seating = "";

    volatile @Nullable PartyView party;

    @Nullable
    QueueView queue;

    LocalPlayer(Peer peer, long nowNanos) {
        this.peer = peer;
        name = Texts.nameOf(peer);
        requestRate = new TokenBucket(nowNanos, REQUESTS_PER_SECOND, REQUEST_BURST);
    }

    /** Changes when a new process takes the session over. Outside a room, no hook tells of that. */
    long generation() {
        return ((ServerPeer) peer).session().resumption().token().generation();
    }

    Command command(Command.Operation operation, String subject, String detail) {
        return Command.of(operation, name, peer.id(), subject, detail);
    }

    @Nullable
    Party party() {
        PartyView view = party;
        return view == null ? null : view.party();
    }

    boolean isInvitedTo(String code) {
        PartyView view = party;
        return view != null
                && view.invitations().stream()
                        .anyMatch(invitation -> invitation.code().equals(code));
    }

    QueueState state() {
        return queue == null ? QueueState.IDLE : queue.state();
    }

    void show(PartyView nextParty, QueueView nextQueue) {
        if (queue == null || !nextParty.equals(party)) {
            party = nextParty;
            peer.send(nextParty);
        }
        if (!nextQueue.equals(queue)) {
            queue = nextQueue;
            peer.send(nextQueue);
        }
    }
}
