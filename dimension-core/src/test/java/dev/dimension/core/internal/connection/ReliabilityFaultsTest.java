package dev.dimension.core.internal.connection;

import static dev.dimension.core.harness.Messages.noise;
import static dev.dimension.core.harness.Messages.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dimension.core.Delivery;
import dev.dimension.core.ProtocolSettings;
import dev.dimension.core.harness.ConnectedPair;
import dev.dimension.core.harness.Link;
import dev.dimension.core.harness.Messages;
import dev.dimension.core.harness.Network;
import dev.dimension.core.harness.Scenarios;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that have been reported against other libraries. */
class ReliabilityFaultsTest {
    @Test
    void lostAcksDoNotWedgeTheChannel() {
        var pair = ConnectedPair.on(Link.delay(50).loss(0.02), 1);
        int[] next = {0};
        pair.server.session.takesRuns = false;
        pair.server.session.onMessage = message -> {
            if (Messages.numberOf(message) != next[0]++) {
                throw new AssertionError("out of order at " + next[0]);
            }
            if (next[0] == 13_000 || next[0] == 65_530) {
                pair.down.down = true;
                pair.network.after(500, () -> pair.down.down = false);
            }
        };
        for (int i = 0; i < 200_000; i++) {
            pair.client.send(numbered(i, 16));
        }
        pair.await(pair.client.session.streams::isDrained, 20_000);
        assertThat(next[0]).isEqualTo(200_000);
        assertThat(pair.client.closes).isEmpty();
    }

    @Test
    void everyLegalSizeArrivesAtTheSmallestDatagramSize() {
        var pair = ConnectedPair.on(
                Link.delay(50).loss(0.05).reordering(0.05),
                1,
                ProtocolSettings.defaults().withMaxDatagramBytes(548));
        int whole = pair.client.connection.maxUnreliableBytes();
        List<byte[]> messages = IntStream.of(0, whole - 1, whole, whole + 1, 13_000, 16 << 20)
                .mapToObj(Messages::noise)
                .toList();
        messages.forEach(pair.client::send);
        assertThatThrownBy(() -> pair.client.send(new byte[(16 << 20) + 1]))
                .hasMessageContaining("maxMessageBytes, which is 16777216");
        pair.await(() -> pair.server.messages().size() == 6, 60_000);
        assertThat(Arrays.deepEquals(pair.server.messages().toArray(), messages.toArray()))
                .isTrue();
        assertThat(pair.up.largest).isEqualTo(548);
        assertThat(pair.client.closes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1200, 1232, 1200", "4000, 1232, 1200", "1200, 1000, 548", "4000, 1000, 548"})
    void aPathThatDropsLargeDatagramsIsNoticed(int configured, int passes, int endsAt) {
        ProtocolSettings settings = ProtocolSettings.defaults().withMaxDatagramBytes(configured);
        Link limited = Link.delay(50);
        limited.maxBytes = passes;
        var fromTheStart = ConnectedPair.on(limited, 1, settings);
        fromTheStart.client.send(noise(100_000));
        fromTheStart.await(() -> fromTheStart.server.messages().size() == 1, 15_000);

        var pair = ConnectedPair.on(Link.delay(50), 1, settings);
        pair.run(20_000);
        assertThat(pair.client.stats().datagramBytes()).isEqualTo(configured);
        pair.client.send(noise(100_000));
        pair.client.send(noise(configured - 40));
        pair.await(() -> pair.server.stats().receivedBytes() > 55_000, 1000);
        pair.up.maxBytes = passes;
        pair.client.send(noise(100_001));
        pair.await(() -> pair.server.messages().size() == 3, 15_000);
        assertThat(pair.server.messages()).containsExactly(noise(100_000), noise(configured - 40), noise(100_001));
        assertThat(pair.client.stats().datagramBytes()).isEqualTo(endsAt);

        pair.up.maxBytes = Integer.MAX_VALUE;
        pair.run(70_000);
        assertThat(pair.client.stats().datagramBytes()).isEqualTo(configured);
    }

    @Test
    void aLimitIsNoticedEvenIfNoDatagramComesNearTheConfiguredSize() {
        var pair =
                ConnectedPair.on(Link.delay(50), 1, ProtocolSettings.defaults().withMaxDatagramBytes(4000));
        pair.run(1000);
        pair.up.maxBytes = 600;
        pair.client.send(noise(1000));
        pair.await(() -> pair.server.messages().size() == 1, 15_000);
        assertThat(pair.client.stats().datagramBytes()).isEqualTo(548);
    }

    @Test
    void randomLossAndBlackoutsDoNotShrinkDatagrams() {
        var pair = ConnectedPair.on(Link.delay(25).loss(0.2), 1);
        pair.network.repeat(3600, 60, i -> {
            pair.up.down = i % 600 > 450;
            pair.client.send(0, Delivery.UNRELIABLE, new byte[700]);
            assertThat(pair.client.connection.maxUnreliableBytes()).isEqualTo(1169);
        });
        pair.run(60_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {4000, 1200})
    void theSmallerDatagramSizeOfTheTwoSidesIsUsed(int serverBytes) {
        ProtocolSettings defaults = ProtocolSettings.defaults();
        var pair = new ConnectedPair(
                new Network(1),
                Link.delay(50),
                Link.delay(50),
                defaults.withMaxDatagramBytes(4000),
                defaults.withMaxDatagramBytes(serverBytes));
        pair.run(500);
        IntStream.of(2047, 2048, 2049, 3900).forEach(size -> pair.client.send(noise(size)));
        pair.run(500);
        assertThat(pair.server.messages()).containsExactly(noise(2047), noise(2048), noise(2049), noise(3900));
        assertThat(pair.up.largest).isEqualTo(serverBytes);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theRateSuitsAFastLinkAndASlowOne(long seed) {
        assertThat(Scenarios.bulk(Link.delay(50).bandwidth(24_000_000, 300_000), 3 << 20, seed)
                        .millis())
                .isLessThan(5000);
        Scenarios.Bulk slow =
                Scenarios.bulk(Link.delay(50).jitter(seed - 1.0).bandwidth(1_000_000, 64_000), 3 << 20, seed);
        assertThat(slow.millis()).isLessThan(40_000);
        assertThat(slow.resentShare()).isLessThan(0.1);
        assertThat(slow.updateP99()).isLessThan(250);
    }

    @Test
    void fourMebibytesGoThereAndBackOnTheFivePercentLink() {
        var pair = ConnectedPair.on(Link.delay(25).jitter(5).loss(0.05), 1);
        pair.server.session.onMessage = pair.server::send;
        pair.client.send(noise(4 << 20));
        pair.await(() -> pair.client.messages().size() == 1, 20_000);
        assertThat(Arrays.equals(pair.client.messages().get(0), noise(4 << 20))).isTrue();
    }
}
