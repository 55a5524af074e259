package dev.dimension.matchmaking;

import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Server;
import dev.dimension.matchmaking.internal.node.MatchmakingAccess;
import dev.dimension.matchmaking.internal.node.MatchmakingNode;
import dev.dimension.matchmaking.internal.node.Membership;
import dev.dimension.matchmaking.internal.wire.Wire;
import dev.dimension.packets.PacketFactory;
import java.util.List;
import java.util.Optional;

/**
 * A server's parties and queue. Players use them through {@link PartyClient} and {@link QueueClient}, and a match's room
 * through {@link MatchSeats}. Any thread may call.
 */
public final class Matchmaking {
    static {
        MatchmakingAccess.install(Matchmaking::new);
    }

    private final MatchmakingNode node;

    private Matchmaking(Server server, MatchmakingSettings settings, Membership membership) {
        node = new MatchmakingNode(server, settings, membership);
        server.extendRooms(room -> {
            room.extension(MatchSeats.class).ifPresent(seats -> seats.reportTo(node.matchRooms()));
            return null;
        });
    }

    /** Gives a server parties and a queue of its own, kept in memory. Call it once, before the server starts. */
    public static Matchmaking attach(Server server, MatchmakingSettings settings) {
        return new Matchmaking(server, settings, Membership.alone(server));
    }

    /** Adds the queue's packets to the factory with which a recording of a match's room is to be opened. */
    public static void registerPackets(PacketFactory packets) {
        Wire.register(packets);
    }

    /** Returns a player's party. */
    public Optional<Party> partyOf(Peer peer) {
        return Optional.ofNullable(node.players().partyOf(peer));
    }

    /** Returns the player, and the members of its party who are on this server: what to give to {@link Server#movePeers}. */
    public List<Peer> partyPeers(Peer peer) {
        return node.players().partyPeers(peer);
    }
}
