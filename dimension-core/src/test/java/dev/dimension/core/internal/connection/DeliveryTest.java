package dev.dimension.core.internal.connection;

import static dev.dimension.core.harness.Messages.noise;
import static dev.dimension.core.harness.Messages.numbered;
import static dev.dimension.core.harness.Messages.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.core.Delivery;
import dev.dimension.core.DropCause;
import dev.dimension.core.ProtocolSettings;
import dev.dimension.core.TransferProgress;
import dev.dimension.core.harness.ConnectedPair;
import dev.dimension.core.harness.Link;
import dev.dimension.core.harness.Side;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest {
    private static Link awful() {
        return Link.delay(25).jitter(5).loss(0.2).duplicates(0.05).reordering(0.1);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void orderedMessagesArriveOnceAndInOrderBothWays(long seed) {
        var pair = ConnectedPair.on(awful(), seed);
        pair.network.repeat(5000, 1000, i -> {
            pair.client.send(numbered(i, 4 + i % 100));
            pair.server.send(numbered(i, 4 + i % 1500));
        });
        pair.await(
                () -> pair.server.messages().size() == 5000
                        && pair.client.messages().size() == 5000,
                30_000);
        pair.run(2000);
        assertThat(pair.server.session.numbers()).isEqualTo(upTo(5000));
        assertThat(pair.client.session.numbers()).isEqualTo(upTo(5000));
        assertThat(pair.client.session.streams.pendingBytes()).isZero();
        pair.client.session.streams.trim(); // The index of a long gap counts until then.
        assertThat(pair.client.session.streams.heldBytes()).isZero();
    }

    @Test
    void unorderedMessagesDoNotWaitForEachOther() {
        var pair = ConnectedPair.on(awful(), 1);
        pair.network.repeat(1000, 200, i -> pair.client.send(3, Delivery.RELIABLE_UNORDERED, numbered(i, 300)));
        pair.run(8000);
        assertThat(pair.server.session.numbers()).isNotEqualTo(upTo(1000));
        assertThat(pair.server.session.numbers().stream().sorted().toList()).isEqualTo(upTo(1000));
    }

    @Test
    void sequencedMessagesNeverGoBack() {
        var pair = ConnectedPair.on(awful(), 1);
        pair.network.repeat(
                1000, 200, i -> pair.client.send(3, Delivery.SEQUENCED, numbered(i, i % 5 == 0 ? 2000 : 8)));
        pair.run(8000);
        assertThat(pair.server.session.numbers())
                .isSorted()
                .doesNotHaveDuplicates()
                .hasSizeBetween(400, 900);
        assertThat(pair.server.stats().dropped(DropCause.SUPERSEDED)).isPositive();
    }

    @Test
    void unreliableMessagesAreNeverResentOrDoubled() {
        var pair = ConnectedPair.on(awful(), 1);
        pair.network.repeat(1000, 200, i -> pair.client.send(3, Delivery.UNRELIABLE, numbered(i, 8)));
        pair.run(8000);
        assertThat(pair.server.session.numbers()).doesNotHaveDuplicates().hasSizeBetween(740, 860);
    }

    @Test
    void theLargestUnreliableMessageArrivesWholeAndALargerOneIsCounted() {
        var pair = ConnectedPair.on(Link.delay(25), 1);
        pair.client.send(0, Delivery.UNRELIABLE, noise(65_537));
        pair.client.send(0, Delivery.UNRELIABLE, noise(65_536));
        pair.run(1000);
        assertThat(pair.server.messages()).containsExactly(noise(65_536));
        assertThat(pair.client.stats().dropped(DropCause.TOO_LARGE)).isOne();
    }

    @Test
    void eachTrackedMessageHasOneFateAndArrivedIsTrue() {
        var pair = ConnectedPair.on(awful(), 1);
        pair.network.repeat(1000, 200, i -> pair.client.sendTracked(numbered(i, 50), i));
        pair.run(8000);
        List<Object> fates = new ArrayList<>(pair.client.session.arrived);
        fates.addAll(pair.client.session.lost);
        assertThat(fates).hasSize(1000).doesNotHaveDuplicates();
        assertThat(new HashSet<Object>(pair.server.session.numbers())).containsAll(pair.client.session.arrived);
        assertThat(pair.client.session.arrived).hasSizeGreaterThan(700);
    }

    @Test
    void aTrackedMessageOfTheStatedSizeFitsAndOneByteMoreIsLost() {
        var pair = ConnectedPair.on(Link.delay(25), 1);
        int most = pair.client.connection.maxUnreliableBytes();
        pair.client.sendTracked(noise(most), "fits");
        pair.client.sendTracked(noise(most + 1), "too large");
        pair.run(500);
        assertThat(pair.client.session.arrived).containsExactly("fits");
        assertThat(pair.client.session.lost).containsExactly("too large");
    }

    @Test
    void hellosOfTheLargestSizeCrossALossyLink() {
        var pair = ConnectedPair.on(awful(), 1);
        pair.client.connection.sendHello(pair.network.now(), noise(256 << 10));
        pair.server.connection.sendHello(pair.network.now(), noise(3));
        pair.run(8000);
        assertThat(pair.server.hellos).containsExactly(noise(256 << 10));
        assertThat(pair.client.hellos).containsExactly(noise(3));
    }

    @Test
    void aBarrierOnAnIdleSessionHoldsNothingBack() {
        var pair = ConnectedPair.on(Link.delay(50), 1);
        pair.run(1000);
        pair.server.session.onControl = pair.server.messages()::add;
        pair.client.sendBarrier(numbered(0, 40));
        pair.client.send(5, Delivery.UNRELIABLE, numbered(1, 1000));
        pair.client.send(5, Delivery.UNRELIABLE, numbered(2, 1000));
        pair.run(51);
        assertThat(pair.server.session.numbers()).containsExactly(0, 1, 2);
    }

    @Test
    void lossOnOneChannelHoldsUpNoOther() {
        var pair = ConnectedPair.on(Link.delay(50), 1);
        pair.run(1000);
        pair.up.down = true;
        pair.client.send(1, Delivery.RELIABLE_ORDERED, numbered(1, 500));
        pair.run(1);
        pair.up.down = false;
        pair.client.send(2, Delivery.RELIABLE_ORDERED, numbered(2, 500));
        pair.run(51);
        assertThat(pair.server.session.numbers()).containsExactly(2);
    }

    @Test
    void aHigherPriorityGoesFirstWithoutStarvingTheRest() {
        var pair =
                ConnectedPair.on(Link.delay(10), 1, ProtocolSettings.defaults().withChannelPriority(7, 1));
        for (int i = 0; i < 400; i++) {
            pair.client.send(2, Delivery.RELIABLE_ORDERED, numbered(2, 1000));
            pair.client.send(7, Delivery.RELIABLE_ORDERED, numbered(7, 1000));
        }
        pair.run(2000);
        assertThat(Collections.frequency(pair.server.session.numbers().subList(0, 400), 2))
                .isEqualTo(50);
    }

    @Test
    void aLargeTransferShowsItsProgressOnBothSides() {
        var pair = ConnectedPair.on(Link.delay(25).bandwidth(8_000_000, 64_000), 1);
        pair.client.send(4, Delivery.RELIABLE_ORDERED, noise(2_000_000));
        pair.run(1100);
        TransferProgress out = pair.client.session.streams.transfers().get(0);
        TransferProgress in = pair.server.session.streams.transfers().get(0);
        assertThat(out).isEqualTo(new TransferProgress(4, true, out.doneBytes(), 2_000_000));
        assertThat(in).isEqualTo(new TransferProgress(4, false, in.doneBytes(), 2_000_000));
        assertThat(out.fraction()).isBetween(0.3, in.fraction());
        pair.run(2000);
        assertThat(pair.client.session.streams.transfers()).isEmpty();
        assertThat(pair.server.session.streams.transfers()).isEmpty();
    }

    @Test
    void sessionsGoOnAcrossConnectionsAndProcesses() {
        var pair = ConnectedPair.on(awful(), 1);
        for (int i = 0; i < 300; i++) {
            pair.client.send(numbered(i, i % 50 == 0 ? 600_000 : 40));
        }
        for (int round = 0; round < 6; round++) {
            pair.run(250);
            pair.client.connection.detach();
            pair.server.connection.detach();
            pair.client.session.saveAndRestore();
            pair.server.session.saveAndRestore();
            pair.resume();
        }
        assertThat(pair.server.messages()).hasSizeLessThan(300);
        pair.await(pair.client.session.streams::isDrained, 30_000);
        assertThat(pair.server.session.numbers()).isEqualTo(upTo(300));
    }

    @Test
    void aCallbackThatDetachesLosesNothing() {
        var pair = ConnectedPair.on(awful(), 1);
        Side server = pair.server;
        server.session.takesRuns = false;
        server.session.onMessage = message -> {
            assertThat(server.stats().unconsumedBytes()).isZero();
            server.messages().add(message);
            if (server.messages().size() % 37 == 0) {
                server.connection.detach();
                server.session.saveAndRestore();
                pair.network.after(30, () -> {
                    server.connection.attach(server.session.streams);
                    server.wake();
                });
            }
        };
        pair.network.repeat(1000, 500, i -> pair.client.send(numbered(i, 100)));
        pair.await(() -> server.messages().size() == 1000, 30_000);
        assertThat(server.session.numbers()).isEqualTo(upTo(1000));
    }
}
