package dev.dimension.endpoint.platform;

import static dev.dimension.endpoint.platform.RealPlatforms.BOTH;
import static dev.dimension.endpoint.platform.RealPlatforms.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SocketTest {
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(NetUtil.LOCALHOST4, 0);
    private final Random random = new Random(1);

    @Test
    @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
    void linuxGetsEpoll() {
        assumeTrue(System.getProperty("dimension.transport") == null);
        assertThat(Platform.system().transport().name()).isEqualTo("epoll");
        assertThat(Platform.nio().transport().name()).isEqualTo("nio");
    }

    @ParameterizedTest
    @MethodSource(BOTH)
    void datagramsUpToTheLimitComeBackWholeAndLargerOnesNotAtAll(Platform platform) throws IOException {
        try (var server = Probe.bound(platform, LOOPBACK).echo();
                var client = Probe.towards(platform, server.address())) {
            List<byte[]> legal = sized(1, 2047, 2048, 2049, 3900, Probe.MAX_BYTES);
            client.send(server.address(), sized(Probe.MAX_BYTES + 1, 9000));
            client.send(server.address(), legal);
            client.waitFor(legal.size());
            assertThat(client.payloads()).containsExactlyElementsOf(legal);
            assertThat(client.arrivals).allMatch(arrival -> arrival.from().equals(server.address()));
        }
    }

    @ParameterizedTest
    @MethodSource(BOTH)
    void runsOfEqualSizesKeepTheirBoundsAndTheirAddresses(Platform platform) throws IOException {
        try (var a = Probe.bound(platform, LOOPBACK);
                var b = Probe.bound(platform, LOOPBACK);
                var client = Probe.towards(platform, a.address())) {
            List<byte[]> toA = sized(IntStream.range(0, 90)
                    .map(i -> i < 40
                            ? 1200
                            : List.of(1200, 1200, 700, 700, 1200, 5, 1300).get(i % 7))
                    .toArray());
            List<byte[]> toB = sized(1200, 1200);
            client.port.loop().execute(() -> {
                toA.subList(0, 3).forEach(d -> client.port.send(a.address(), d, d.length));
                toB.forEach(d -> client.port.send(b.address(), d, d.length));
                toA.subList(3, 90).forEach(d -> client.port.send(a.address(), d, d.length));
                client.port.flush();
            });
            a.waitFor(toA.size());
            b.waitFor(toB.size());
            assertThat(a.payloads()).containsExactlyElementsOf(toA);
            assertThat(b.payloads()).containsExactlyElementsOf(toB);
        }
    }

    @ParameterizedTest
    @MethodSource(BOTH)
    void datagramsKeepTheirBoundsAfterATransferHasMadeTheKernelJoinThem(Platform platform) throws IOException {
        try (var server = new Probe(
                        platform,
                        platform.transport().bind(List.of(LOOPBACK), 1, 1200).get(0));
                var client = Probe.towards(platform, server.address())) {
            client.send(
                    server.address(), sized(IntStream.range(0, 40).map(i -> 100).toArray()));
            CompletableFuture.runAsync(() -> {}, client.port.loop()).join();
            server.start().waitFor(40);
            waitUntil("its batch ends", () -> server.batches.get() > 0);
            server.arrivals.clear();

            List<byte[]> legal = sized(1200, 1200, 1200, 700, 1200, 5, 5, 5, 900);
            client.send(server.address(), sized(1201, 1201, 1201));
            client.send(server.address(), legal);
            server.waitFor(legal.size());
            assertThat(server.payloads()).containsExactlyElementsOf(legal);
        }
    }

    @ParameterizedTest
    @MethodSource(BOTH)
    void emptyDatagramsDisturbNoOthers(Platform platform) throws IOException {
        try (var server = Probe.bound(platform, LOOPBACK);
                var client = Probe.towards(platform, server.address());
                var bare = new DatagramSocket(LOOPBACK)) {
            bare.send(new DatagramPacket(new byte[0], 0, server.address()));
            server.waitFor(1);
            client.send(server.address(), sized(1, 0, 2, 0, 0, 3));
            client.send(server.address(), sized(4));
            server.waitFor(5);
            assertThat(server.payloads()).extracting(bytes -> bytes.length).containsExactly(0, 1, 2, 3, 4);
        }
    }

    @ParameterizedTest
    @MethodSource(BOTH)
    void aBacklogIsReadToItsEndInBatches(Platform platform) throws IOException {
        try (var server = new Probe(
                        platform,
                        platform.transport().bind(List.of(LOOPBACK), 1, 1200).get(0));
                var client = Probe.towards(platform, server.address())) {
            client.send(
                    server.address(), sized(IntStream.range(0, 350).map(i -> 8).toArray()));
            client.close();
            server.start().waitFor(350);
            waitUntil("the last batch ends", () -> server.batches.get() >= 2);
            assertThat(server.batches.get()).isLessThan(10);
        }
    }

    @ParameterizedTest
    @MethodSource(BOTH)
    void aBusyPortIsAnErrorHoweverManyThreadsShareIt(Platform platform) throws IOException {
        for (int ownThreads : List.of(1, 3)) {
            List<DatagramPort> held = platform.transport().bind(List.of(LOOPBACK), ownThreads, 1200);
            List<SocketAddress> busy = List.of(held.get(0).localAddress());
            for (int threads : List.of(1, 3)) {
                assertThatThrownBy(() -> platform.transport().bind(busy, threads, 1200))
                        .isInstanceOf(BindException.class)
                        .hasMessageMatching("Cannot bind UDP 127.0.0.1:\\d+: Address already in use.*");
            }
            held.forEach(port -> port.close().join());
            Probe.bound(platform, busy.get(0)).close();
        }
    }

    @ParameterizedTest
    @MethodSource(BOTH)
    void aFailedBindLeavesNothingOpen(Platform platform) throws IOException {
        var free = Probe.bound(platform, LOOPBACK);
        try (var busy = Probe.bound(platform, LOOPBACK)) {
            free.close();
            assertThatThrownBy(() -> platform.transport().bind(List.of(free.address(), busy.address()), 2, 1200))
                    .isInstanceOf(BindException.class);
            Probe.bound(platform, free.address()).close();
        }
    }

    @Test
    void threadsThatShareAPortAllGetTrafficAndEndWithIt() throws IOException {
        Platform platform = Platform.system();
        assumeTrue(platform.transport().name().equals("epoll"), "only epoll shares ports");
        List<Probe> shares = platform.transport().bind(List.of(LOOPBACK), 3, 1200).stream()
                .map(port -> new Probe(platform, port).echo().start())
                .toList();
        assertThat(shares)
                .hasSize(3)
                .extracting(Probe::address)
                .containsOnly(shares.get(0).address());
        for (int i = 0; i < 60; i++) {
            try (var client = Probe.towards(platform, shares.get(0).address())) {
                client.send(shares.get(0).address(), sized(10));
                client.waitFor(1);
            }
        }
        assertThat(shares).allMatch(share -> !share.arrivals.isEmpty());

        List<Thread> threads = shares.stream()
                .map(share -> CompletableFuture.supplyAsync(Thread::currentThread, share.port.loop())
                        .join())
                .toList();
        assertThat(threads).doesNotHaveDuplicates();
        shares.forEach(Probe::close);
        waitUntil("the loops end", () -> threads.stream().noneMatch(Thread::isAlive));
        shares.get(0).port.loop().execute(() -> {});
    }

    @ParameterizedTest
    @MethodSource(BOTH)
    void aFailedSendIsReportedAndThePortLivesOn(Platform platform) throws IOException {
        try (var server = Probe.bound(platform, LOOPBACK).echo();
                var client = Probe.towards(platform, server.address())) {
            client.send(server.address(), sized(70_000));
            client.send(
                    new InetSocketAddress(NetUtil.LOCALHOST6, server.address().getPort()), sized(10, 10));
            client.send(InetSocketAddress.createUnresolved("localhost", 1), sized(10));
            client.send(server.address(), sized(10));
            client.waitFor(1);
            waitUntil("the errors are reported", () -> client.errors.size() == 4);
        }
    }

    @ParameterizedTest
    @MethodSource(BOTH)
    void timersRunInOrderNeverEarlyAndNotOnceCancelled(Platform platform) {
        Loop loop = platform.transport().clientLoop();
        var fired = new ConcurrentLinkedQueue<String>();
        loop.execute(() -> {
            long start = platform.nanoTime();
            loop.schedule(start + 80_000_000, () -> fired.add("late " + (platform.nanoTime() - start >= 80_000_000)));
            loop.schedule(start + 1_000_000, () -> fired.add("cancelled")).close();
            loop.schedule(Long.MAX_VALUE, () -> fired.add("never"));
            loop.schedule(start - 1, () -> fired.add("overdue " + loop.inLoop()));
        });
        waitUntil("two timers fire", () -> fired.size() >= 2);
        assertThat(fired).containsExactly("overdue true", "late true");
    }

    @ParameterizedTest
    @MethodSource(BOTH)
    void anIoThreadNeverWaits(Platform platform) {
        var returned = CompletableFuture.runAsync(
                () -> platform.awaitQuietly(new CompletableFuture<>(), Duration.ofDays(1)),
                platform.transport().clientLoop());
        assertThat(returned).succeedsWithin(Duration.ofSeconds(60));
    }

    private List<byte[]> sized(int... lengths) {
        List<byte[]> datagrams = new ArrayList<>();
        for (int length : lengths) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            datagrams.add(bytes);
        }
        return datagrams;
    }
}
