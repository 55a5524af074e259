package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.wire.ReplicationNotice;
import dev.dimension.ecs.internal.wire.Wire;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.SendLimits;
import dev.dimension.endpoint.internal.peer.SharedPacket;
import dev.dimension.packets.APacket;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One client, as the room sees it: what it has been told, what is under way, and what it may still be sent. */
final class ReplicationClient {
    /** The transport's share of a message, charged to the budget. */
    static final int MESSAGE_OVERHEAD_BYTES = 32;

    /** Reliable payload past the session's soft limit, which a transfer on another channel may have used up. */
    private static final int CONGESTED_ALLOWANCE_BYTES = 1 << 20;

    final Peer peer;
    final long peerId;

    final @Nullable InputQueue inputs;
    final ClientView view = new ClientView(this);

    /** The client through whose eyes it sees: itself, unless it follows a player. */
    ReplicationClient viewpoint = this;

    final List<ReplicationClient> followers = new ArrayList<>(0);
    /** The places of the events of this send that are for it alone, or that it hears because it sees their entities. */
    int[] events = {};

    int eventCount;

    /** Handles go on counting across a fresh start and a migration, so an early update cannot be misread. */
    long nextHandle = 1;

    /** Grows when its baselines are dropped. The fate of an earlier update then means nothing. */
    int baselineEpoch;

    /** Of the wire; it may change with a fresh start. */
    int format;
    /** The predicted spawns and events that it has been sent. */
    int confirmations;
    /** The last of the prediction writer's sends that passed this client's inputs on. */
    long relayedInSend;

    final SpawnOrdinals spawnOrdinals = new SpawnOrdinals();
    /** Zero for the room's. */
    int bytesPerSecond;

    double creditBytes;
    /** What it saves up for, to send a predicted set or a family whole; zero for nothing. */
    double savingBytes;

    boolean isWelcomed;
    boolean isComplete;
    boolean isAway;
    boolean wantsResync;
    long resyncTick = ComponentHistory.NEVER;
    int toldTickRate;
    int toldSendInterval;

    private final Traffic traffic;
    private long congestedBytes;

    ReplicationClient(Peer peer, @Nullable InputQueue inputs, Traffic traffic) {
        this.peer = peer;
        peerId = peer.id();
        format = Wire.formatFor(peer);
        this.inputs = inputs;
        this.traffic = traffic;
    }

    /** Whether it may know of the entity. */
    boolean sees(@Nullable ServerEntity entity) {
        return entity != null && (isInView(view.find(entity)) || entity.mark.isOwnedBy(peerId));
    }

    private static boolean isInView(@Nullable ClientEntity known) {
        return known != null && known.isSeen;
    }

    /** Has the next send ask again whether it sees and predicts the entity. */
    void review(ServerEntity entity) {
        if (isAway) {
            view.mustReviewAll = true;
        } else {
            view.toReview.add(entity);
        }
    }

    /** From the next send on, it sees what that client's player sees. */
    void setViewpoint(ReplicationClient player) {
        viewpoint.followers.remove(this);
        viewpoint = player;
        if (player != this) {
            player.followers.add(this);
        }
        view.mustReviewAll = true;
    }

    /** What a payload costs of the budget, with the headers of the messages that it fills. */
    double withOverhead(double payloadBytes) {
        return payloadBytes + MESSAGE_OVERHEAD_BYTES * Math.ceil(payloadBytes / peer.maxTrackedBytes());
    }

    /** As of the last send. */
    boolean predicts(@Nullable ServerEntity entity) {
        ClientEntity known = entity == null ? null : view.find(entity);
        return known != null && known.isToPredict;
    }

    /** Whether it may have spawned the entity itself, and waits for the server's word. */
    boolean mayHaveSpawned(ServerEntity entity) {
        return entity.spawnTick != ComponentHistory.NEVER
                && (entity.owner == peerId || predicts(entity) || predicts(entity.spawner));
    }

    /** Whether this send may carry full states. */
    boolean takesFullStates() {
        if (peer.isWritable()) {
            congestedBytes = 0;
            return true;
        }
        SendLimits limits = peer.sendLimits();
        return congestedBytes < Math.min(CONGESTED_ALLOWANCE_BYTES, (limits.hardBytes() - limits.softBytes()) / 4);
    }

    void send(APacket packet, int payloadBytes) {
        congestedBytes += payloadBytes;
        charge(payloadBytes);
        peer.send(packet);
    }

    void sendNotice(BitWriter bits) {
        send(ReplicationNotice.of(bits), bits.bytes());
    }

    void sendTracked(SharedPacket packet, int payloadBytes, SentUpdate update, long tick) {
        charge(payloadBytes);
        try {
            if (!packet.sendTracked(peer, update, tick).isAccepted()) {
                update.onLost(tick);
            }
        } catch (IllegalArgumentException tooLarge) {
            update.onLost(tick); // The I/O thread may shrink the path's datagrams while a message is being filled.
        }
    }

    private void charge(int payloadBytes) {
        creditBytes -= payloadBytes + MESSAGE_OVERHEAD_BYTES;
        traffic.countMessage(payloadBytes);
    }

    /** Forgets all that the client has been told. */
    void startOver() {
        baselineEpoch++;
        view.clear();
        format = Wire.formatFor(peer);
        confirmations = 0;
        isWelcomed = false;
        isComplete = false;
    }

    /** Makes the next update of each entity carry whole values. */
    void dropBaselines() {
        baselineEpoch++;
        view.dropBaselines();
        wantsResync = false;
    }
}
