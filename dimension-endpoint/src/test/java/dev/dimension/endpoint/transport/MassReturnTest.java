package dev.dimension.endpoint.transport;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.core.ConnectionLimits;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.ClientSettings;
import dev.dimension.endpoint.ClientState;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.Server;
import dev.dimension.endpoint.ServerSettings;
import dev.dimension.endpoint.sim.SimulatedHost;
import dev.dimension.endpoint.sim.Simulator;
import dev.dimension.packets.PacketFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The handshake limit lets the players in within 20 s, as the default does with {@code -Dreturn.players=10000}. */
class MassReturnTest {
    private static final int PLAYERS = Integer.getInteger("return.players", 100);

    private static final class PatientRoom extends Room {
        @Override
        protected void onCreate() {
            setMaxPeers(100);
            setReconnectGrace(ofMinutes(2));
        }
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void afterAnOutageAllAreBackInTheirSeatsWithinThreeSeconds() throws IOException {
        var sim = new Simulator(1);
        PacketFactory packets = Game.packets();
        SimulatedHost host = sim.host("server");
        var limits = ConnectionLimits.defaults().withMaxConnections(PLAYERS).withMaxHandshakesPerSecond(PLAYERS / 20);
        var server =
                new Server(packets, ServerSettings.defaults().withPlatform(host).withConnectionLimits(limits));
        server.defineRoom("match", PatientRoom::new);
        server.start(4242);
        List<Client> clients = new ArrayList<>();
        sim.every(ofMillis(100), () -> clients.forEach(Client::poll));
        for (int i = 0; i < PLAYERS; i++) {
            var settings = ClientSettings.defaults()
                    .withPlatform(sim.host("player-" + i).setLink(Game.USUAL));
            var client = new Client(packets, settings);
            clients.add(client);
            var unused = client.connect("server", 4242).thenCompose(done -> client.joinOrCreate("match"));
            sim.runFor(ofSeconds(25).dividedBy(PLAYERS));
        }
        sim.runFor(ofSeconds(5));
        assertThat(clients).allMatch(client -> client.room().isPresent());

        host.blackout(ofSeconds(15));
        sim.runFor(ofSeconds(15));
        assertThat(clients).allMatch(client -> client.state() == ClientState.RECONNECTING);
        Duration took = Duration.ZERO;
        while (clients.stream().anyMatch(client -> client.state() == ClientState.RECONNECTING)) {
            sim.runFor(ofMillis(100));
            took = took.plusMillis(100);
        }

        Figures.note("the return of " + PLAYERS + " players", took);
        assertThat(clients)
                .allMatch(client ->
                        client.state() == ClientState.CONNECTED && client.room().isPresent());
        assertThat(took).isLessThan(ofSeconds(3));
    }
}
