package dev.dimension.core.internal.connection;

import static dev.dimension.core.harness.Messages.noise;
import static dev.dimension.core.harness.Messages.numbered;
import static dev.dimension.core.harness.Messages.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.core.ConnectionLimits;
import dev.dimension.core.ConnectionStats;
import dev.dimension.core.Delivery;
import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.core.ProtocolSettings;
import dev.dimension.core.harness.ConnectedPair;
import dev.dimension.core.harness.Link;
import dev.dimension.core.harness.Network;
import dev.dimension.core.harness.TestServer;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest {
    private static final Disconnect BYE = new Disconnect(DisconnectReason.CLOSED, "bye");

    @Test
    void theLastMessageArrivesBeforeTheGoodbye() {
        for (long seed = 0; seed < 200; seed++) {
            var pair = ConnectedPair.on(Link.delay(150).loss(0.1), seed);
            pair.client.send(noise(5000));
            pair.client.close(BYE);
            pair.await(() -> !pair.server.closes.isEmpty(), 6000);
            assertThat(pair.server.messages()).as("seed %d", seed).containsExactly(noise(5000));
            pair.run(2000);
            assertThat(pair.server.closes).containsExactly(new Disconnect(DisconnectReason.CLOSED_BY_PEER, "bye"));
            assertThat(pair.client.closes).containsExactly(BYE);
            assertThat(pair.client.connection.isFinished()).isTrue();
            assertThat(pair.testServer.admission.connections()).isZero();
        }
    }

    @Test
    void anUnreliableMessageJustBeforeTheCloseIsStillSent() {
        var pair = ConnectedPair.on(Link.delay(5), 1);
        pair.client.send(0, Delivery.UNRELIABLE, noise(5));
        pair.client.close(BYE);
        pair.run(100);
        assertThat(pair.server.messages()).containsExactly(noise(5));
    }

    @Test
    void aSilentPeersPlaceIsFreedAtTheCloseDeadline() {
        var pair = ConnectedPair.on(Link.delay(50), 1);
        pair.run(500);
        pair.client.dead = true;
        pair.server.send(noise(5000));
        pair.server.close(new Disconnect(DisconnectReason.KICKED));
        assertThat(pair.await(() -> pair.testServer.admission.connections() == 0, 6000))
                .isEqualTo(5000);
        assertThat(pair.server.closes)
                .singleElement()
                .hasToString("kicked: the peer did not acknowledge every message");
    }

    @Test
    void anAbortTellsItsOwnSideAtOnceAndThePeerDespiteLoss() {
        var pair = ConnectedPair.on(Link.delay(50), 1);
        pair.run(500);
        pair.down.down = true;
        pair.network.after(400, () -> pair.down.down = false);
        pair.server.sendTracked(noise(5), "token");
        pair.server.connection.abort(pair.network.now(), new Disconnect(DisconnectReason.SEND_OVERFLOW));
        assertThat(pair.server.session.lost).containsExactly("token");
        assertThat(pair.server.reasons()).containsExactly(DisconnectReason.SEND_OVERFLOW);
        pair.run(1000);
        assertThat(pair.client.closes).isEqualTo(pair.server.closes);
    }

    @Test
    void bothSidesMayCloseAtOnce() {
        var pair = ConnectedPair.on(Link.delay(50), 1);
        pair.client.close(BYE);
        pair.server.close(BYE);
        pair.run(300);
        assertThat(List.of(pair.client, pair.server))
                .allMatch(side -> side.connection.isFinished() && side.closes.equals(List.of(BYE)));
    }

    @Test
    void anIdleConnectionLivesOnAFewBytesAndTimesOutWhenCut() {
        var pair = ConnectedPair.on(Link.delay(50), 1);
        pair.run(600_000);
        assertThat(pair.up.bytes).isLessThan(600 * 80);
        pair.network.repeat(600, 60, i -> pair.client.send(numbered(i, 8)));
        pair.run(1000);
        pair.up.down = pair.down.down = true;
        assertThat(pair.await(() -> !pair.client.closes.isEmpty(), 11_000)).isBetween(9900L, 10_100L);
        pair.run(1000);
        assertThat(List.of(pair.client, pair.server))
                .allMatch(side -> side.reasons().equals(List.of(DisconnectReason.TIMED_OUT)));
    }

    @Test
    void trafficResumesPromptlyAfterABlackout() {
        var pair = ConnectedPair.on(Link.delay(50), 1);
        pair.network.repeat(540, 60, i -> pair.client.send(numbered(i, 50)));
        pair.run(1000);
        pair.up.down = pair.down.down = true;
        pair.run(8000);
        pair.up.down = pair.down.down = false;
        assertThat(pair.await(() -> pair.server.messages().size() == 540, 5000)).isLessThan(1000);
    }

    @Test
    void aRestartedServerIsNoticedAtOnce() {
        var pair = ConnectedPair.on(Link.delay(50), 1);
        pair.run(3000);
        pair.testServer.crash();
        new TestServer(
                pair.network,
                pair.testServer.address,
                pair.down,
                ProtocolSettings.defaults(),
                ConnectionLimits.defaults());
        pair.await(() -> !pair.client.closes.isEmpty(), 1200);
        assertThat(pair.client.reasons()).containsExactly(DisconnectReason.SERVER_RESTARTED);
    }

    @Test
    void aServerThatOnlyTimedTheClientOutDoesNotClaimARestart() {
        ProtocolSettings defaults = ProtocolSettings.defaults();
        var pair = new ConnectedPair(
                new Network(1), Link.delay(5), Link.delay(5), defaults, defaults.withTimeout(Duration.ofSeconds(2)));
        pair.up.down = pair.down.down = true;
        pair.run(3000);
        pair.up.down = pair.down.down = false;
        pair.run(500);
        assertThat(pair.client.reasons()).containsExactly(DisconnectReason.TIMED_OUT);
    }

    @Test
    void aChangeOfAddressStallsForUnderASecond() {
        var pair = ConnectedPair.on(Link.delay(50), 1);
        long[] longestGap = {0, pair.network.elapsedMillis()};
        pair.client.session.takesRuns = false;
        pair.client.session.onMessage = message -> {
            pair.client.messages().add(message);
            longestGap[0] = Math.max(longestGap[0], pair.network.elapsedMillis() - longestGap[1]);
            longestGap[1] = pair.network.elapsedMillis();
        };
        pair.network.repeat(1500, 100, i -> {
            pair.client.send(numbered(i, 8));
            pair.server.send(numbered(i, 8));
        });
        pair.run(5000);
        pair.testClient.moveTo(new InetSocketAddress(((InetSocketAddress) pair.testClient.address).getAddress(), 9));
        pair.run(5000);
        pair.testClient.moveTo(pair.network.newAddress());
        pair.run(6000);
        assertThat(pair.server.connection.remoteAddress()).isEqualTo(pair.testClient.address);
        assertThat(pair.server.session.numbers()).isEqualTo(upTo(1500));
        assertThat(pair.client.session.numbers()).isEqualTo(upTo(1500));
        assertThat(longestGap[0]).isLessThan(400);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void theClientsClockClosesInAndNeverRunsBackwards(long seed) {
        var pair = ConnectedPair.on(Link.delay(60).jitter(10).loss(0.2), seed);
        long last = Long.MIN_VALUE;
        for (int millis = 0; millis < 20_000; millis += 2) {
            long now = pair.network.now();
            long estimate = now + pair.client.connection.clockOffsetNanos(now);
            long error = Math.abs(estimate - (now - pair.testServer.epochNanos));
            if (estimate <= last || error > (millis < 3000 ? 400 : 6) * Network.MS) {
                throw new AssertionError("off by " + error + " ns at " + millis + " ms");
            }
            last = estimate;
            pair.run(2);
        }
    }

    @Test
    void statisticsDescribeTheLink() {
        var pair = ConnectedPair.on(Link.delay(40).jitter(5).loss(0.1), 1);
        pair.network.repeat(1000, 100, i -> pair.client.send(0, Delivery.UNRELIABLE, new byte[73]));
        pair.run(9900);
        ConnectionStats stats = pair.client.stats();
        assertThat(stats.roundTrip()).isBetween(Duration.ofMillis(75), Duration.ofMillis(85));
        assertThat(stats.jitter()).isBetween(Duration.ofMillis(1), Duration.ofMillis(8));
        assertThat(stats.loss()).isBetween(0.05, 0.16);
        assertThat(stats.lostDatagrams()).isBetween(70L, 130L);
        assertThat(stats.sentBytesPerSecond()).isBetween(9800L, 10_400L);
        assertThat(pair.server.stats().receivedMessages())
                .isEqualTo(pair.server.messages().size());
    }
}
