package dev.dimension.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.core.Delivery;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.ClientSettings;
import dev.dimension.endpoint.sim.Match;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.WireName;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Today's client, on a server whose enums have grown. */
class LaterReleaseTest {
    enum Later {
        VOTING,
        BANNED
    }

    @WireName("DimensionQueueView")
    record LaterView(Later state, String mode, Later exit) {}

    @Test
    void aStateThatIsNotKnownIsWaitingAndSuchAnExitIsOther() {
        var packets = new PacketFactory();
        packets.registerPacket(LaterView.class, Delivery.RELIABLE_ORDERED);
        Match match = Match.of(packets).clients(0).start();
        var client = new Client(
                new PacketFactory(),
                ClientSettings.defaults().withPlatform(match.sim().host("home")));
        QueueClient queue = QueueClient.attach(client);
        match.await(client.connect(match.serverHost().name(), Match.PORT));

        match.server().send(new LaterView(Later.VOTING, "duos", Later.BANNED));
        match.runFor(Duration.ofSeconds(1));
        client.poll();

        assertThat(queue.status())
                .extracting(QueueStatus::state, QueueStatus::mode, QueueStatus::exit)
                .containsExactly(QueueState.WAITING, "duos", QueueExit.OTHER);
    }
}
