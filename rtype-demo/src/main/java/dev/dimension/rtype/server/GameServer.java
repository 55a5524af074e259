package dev.dimension.rtype.server;

import dev.dimension.endpoint.Admission;
import dev.dimension.endpoint.Destination;
import dev.dimension.endpoint.Server;
import dev.dimension.endpoint.ServerSettings;
import dev.dimension.endpoint.lan.LanAnnouncement;
import dev.dimension.endpoint.lan.LanAnnouncer;
import dev.dimension.packets.DataObject;
import dev.dimension.rtype.shared.PlayerText;
import dev.dimension.rtype.shared.Protocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Makes an engine server into an R-Type server. */
public final class GameServer {
    private GameServer() {}

    /** The settings that every R-Type server starts from. */
    public static ServerSettings settings() {
        // A player sends 2 kB a second, and all of it may be recorded. A room that moves here needs the rest.
        return ServerSettings.defaults()
                .withGameVersion(Protocol.VERSION)
                .withProtocol(Protocol.settings().withMaxBytesPerSecond(1_000_000));
    }

    /** The settings of a server in a player's own process. */
    public static ServerSettings playersSettings() {
        return settings().withWorkers(1).withIoThreads(1);
    }

    /** A server that is not yet started. */
    public static Server create(ServerSettings settings) {
        Server server = createForPool(settings);
        // Anyone may play. The name becomes the peer's identity, which recordings keep and migration carries along.
        server.authenticate(
                login -> CompletableFuture.completedFuture(Admission.accept().withIdentity(nameIn(login.request()))));
        return server;
    }

    /** The same without an authentication hook, which the pool's member sets. */
    public static Server createForPool(ServerSettings settings) {
        var server = new Server(Protocol.packets(), settings);
        server.defineRoom(Protocol.ROOM_KIND, MatchRoom::new);
        return server;
    }

    /** The name that a player gave on connecting, made fit to show. */
    public static String nameIn(DataObject request) {
        return PlayerText.name(request.getString(Protocol.NAME, ""));
    }

    /** Starts a server that only this computer can reach, on any free port. */
    public static Destination startOnLoopback(Server server) throws IOException {
        server.start(List.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
        return onThisComputer(server);
    }

    public static Destination onThisComputer(Server server) {
        return new Destination(InetAddress.getLoopbackAddress().getHostAddress(), server.port(), server.publicKey());
    }

    /** Answers searches on the LAN until the server closes. */
    public static void announce(Server server, String name) throws IOException {
        var announcer =
                LanAnnouncer.start(Protocol.LAN, new LanAnnouncement(name, server.port(), Protocol.VERSION, Map.of()));
        server.onClose(announcer::close);
    }
}
