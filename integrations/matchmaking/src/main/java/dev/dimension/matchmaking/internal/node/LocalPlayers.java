package dev.dimension.matchmaking.internal.node;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.SessionPolicy;
import dev.dimension.matchmaking.Party;
import dev.dimension.matchmaking.QueueState;
import dev.dimension.matchmaking.internal.protocol.Command;
import dev.dimension.matchmaking.internal.wire.PartyView;
import dev.dimension.matchmaking.internal.wire.QueueView;
import dev.dimension.matchmaking.internal.wire.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * This server's sessions. Of those that share a name, the one that last connected or asked is the player. On the server's
 * thread, but for the public methods.
 */
public final class LocalPlayers {
    private final ServerThread thread;
    private final Outbox outbox;
    private final Map<Long, LocalPlayer> bySession = new LinkedHashMap<>();
    private final Map<String, LocalPlayer> byName = new ConcurrentHashMap<>();

    LocalPlayers(ServerThread thread, Outbox outbox) {
        this.thread = thread;
        this.outbox = outbox;
    }

    void handleConnect(Peer peer) {
        if (Texts.fits(peer.identity(), Texts.MAX_NAME_CHARACTERS)) {
            var player = new LocalPlayer(peer, thread.nanoTime());
            bySession.put(peer.id(), player);
            activate(player);
        }
    }

    void activate(LocalPlayer player) {
        LocalPlayer older = byName.put(player.name, player);
        if (older != null && !older.equals(player)) {
            setAside(older);
        }
        if (!player.isReportedConnected) {
            reportConnected(player);
        }
    }

    private void reportConnected(LocalPlayer player) {
        // A new process may have taken the session over, so the next view is sent whatever it says.
        player.queue = null;
        player.reportedGeneration = player.generation();
        Outbox.Entry report = outbox.add(player.command(Command.Operation.CONNECTED, "", ""));
        player.connection = player.isReportedConnected ? null : report;
        player.isReportedConnected = true;
    }

    private static void setAside(LocalPlayer player) {
        player.isReportedConnected = false;
        player.show(new PartyView(null, List.of()), QueueView.IDLE);
    }

    void handleDisconnect(Peer peer, Disconnect why) {
        LocalPlayer player = bySession.get(peer.id());
        if (player == null || !player.peer.equals(peer)) {
            return;
        }
        bySession.remove(peer.id());
        byName.remove(player.name, player);
        boolean hasQuit = why.reason() == DisconnectReason.CLOSED_BY_PEER || why.reason() == DisconnectReason.KICKED;
        reportGone(player, hasQuit ? Command.Operation.QUIT : Command.Operation.DROPPED);
    }

    /** A visit that ends before it is reported leaves nothing behind, so an outage of the pool fills no memory. */
    private void reportGone(LocalPlayer player, Command.Operation how) {
        player.isReportedConnected = false;
        if (player.connection == null || !outbox.retract(player.connection)) {
            outbox.add(player.command(how, "", ""));
        }
        player.connection = null;
    }

    /** Hears that the player has logged in on another server. */
    void handleNewerSession(LocalPlayer player) {
        byName.remove(player.name, player);
        setAside(player);
        if (thread.server().settings().sessionPolicy() == SessionPolicy.REPLACE_OLD) {
            player.peer.disconnect("You have logged in somewhere else");
        }
    }

    /** Notices who has dropped, returned or restarted, and returns whether anybody waits for news. */
    boolean scan() {
        boolean waits = false;
        for (LocalPlayer player : bySession.values()) {
            boolean isConnected = player.peer.isConnected();
            boolean isReported = player.isReportedConnected && player.reportedGeneration == player.generation();
            if (isConnected && !isReported && isActive(player)) {
                reportConnected(player);
            } else if (!isConnected
                    && player.isReportedConnected
                    && player.peer.roomId().isPresent()) {
                reportGone(player, Command.Operation.DROPPED);
            }
            waits |= player.party() != null || player.state() != QueueState.IDLE;
        }
        return waits;
    }

    /** Has the player told its whole state again. */
    void refresh(Peer peer) {
        LocalPlayer player = bySession.get(peer.id());
        if (player != null && isActive(player)) {
            reportConnected(player);
        }
    }

    void reportAll() {
        for (LocalPlayer player : bySession.values()) {
            if (player.isReportedConnected) {
                player.connection = null;
                outbox.add(player.command(Command.Operation.STILL_CONNECTED, "", ""));
            }
        }
    }

    private boolean isActive(LocalPlayer player) {
        return player.equals(byName.get(player.name));
    }

    @Nullable
    LocalPlayer session(long id) {
        return bySession.get(id);
    }

    @Nullable
    LocalPlayer named(String name) {
        return byName.get(name);
    }

    public @Nullable Party partyOf(Peer peer) {
        LocalPlayer player = byName.get(Texts.nameOf(peer));
        return player == null || !player.peer.equals(peer) ? null : player.party();
    }

    public List<Peer> partyPeers(Peer peer) {
        Party party = partyOf(peer);
        return party == null
                ? List.of(peer)
                : party.members().stream()
                        .map(byName::get)
                        .filter(Objects::nonNull)
                        .map(member -> member.peer)
                        .collect(toList());
    }
}
