package dev.dimension.core.harness;

import static dev.dimension.core.harness.Messages.numbered;

import dev.dimension.core.Delivery;
import dev.dimension.core.ProtocolSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** The runs behind the figures in {@code docs/internals/transport-tests.md}. Tests hold them to their targets, and main prints them. */
public final class Scenarios {
    private Scenarios() {}

    /** Latencies in milliseconds, and UDP payload bytes of both directions for each message. */
    public record Ticks(double p50, double p99, double bytesPerMessage, double eagerShare) {}

    /** One 32-byte ordered message each 60 Hz tick for 30 s, from the moment of connecting, at 25 ± 5 ms each way. */
    public static Ticks ticks(double loss, long seed) {
        var pair = ConnectedPair.on(Link.delay(25).jitter(5).loss(loss), seed);
        int count = 1800;
        List<Long> latencies = timeTicks(pair, count, 0, Delivery.RELIABLE_ORDERED, 32);
        pair.await(() -> latencies.size() == count, 40_000);
        double bytes =
                (double) (pair.client.stats().sentBytes() + pair.server.stats().sentBytes());
        double eager = (double) pair.client.stats().eagerBytes();
        return new Ticks(millis(latencies, 0.5), millis(latencies, 0.99), bytes / count, eager / (bytes - eager));
    }

    /** Sends at 60 Hz from the client. The list fills with one-way times; other messages are kept as usual. */
    public static List<Long> timeTicks(ConnectedPair pair, int count, int channel, Delivery delivery, int bytes) {
        long[] sentAt = new long[count];
        List<Long> latencies = new ArrayList<>();
        pair.server.session.onMessage = message -> {
            if (message.length == bytes) {
                latencies.add(pair.network.now() - sentAt[Messages.numberOf(message)]);
            } else {
                pair.server.messages().add(message);
            }
        };
        pair.network.repeat(count, 60, i -> {
            sentAt[i] = pair.network.now();
            pair.client.send(channel, delivery, numbered(i, bytes));
        });
        return latencies;
    }

    public record Bulk(long millis, double resentShare, double updateP99) {}

    /** One reliable message beside 100-byte updates at 60 Hz on another channel. */
    public static Bulk bulk(Link link, int bytes, long seed) {
        var pair = ConnectedPair.on(link, seed);
        List<Long> latencies = timeTicks(pair, 3600, 1, Delivery.SEQUENCED, 100);
        pair.client.send(new byte[bytes]);
        long millis = pair.await(() -> pair.server.messages().size() == 1, 120_000);
        return new Bulk(millis, (double) pair.client.stats().resentBytes() / bytes, millis(latencies, 0.99));
    }

    /** Two connections, the second 5 s late, on one bottleneck. Gives their bytes a second over the next 40 s. */
    public static long[] share(long bitsPerSecond, int queueBytes, double secondExtraMillis, long seed) {
        var network = new Network(seed);
        Link bottleneck = Link.delay(25).jitter(1).bandwidth(bitsPerSecond, queueBytes);
        ProtocolSettings settings = ProtocolSettings.defaults();
        long[] bytes = new long[2];
        for (int i = 0; i < 2; i++) {
            int flow = i;
            var pair =
                    new ConnectedPair(network, bottleneck, Link.delay(25 + i * secondExtraMillis), settings, settings);
            pair.server.session.onMessage = message -> bytes[flow] += message.length;
            saturate(pair, 60);
            network.run(5000);
        }
        Arrays.fill(bytes, 0);
        network.run(40_000);
        return new long[] {bytes[0] / 40, bytes[1] / 40};
    }

    /** Keeps the client's send queue full for that long. */
    public static void saturate(ConnectedPair pair, int seconds) {
        byte[] block = new byte[20_000];
        pair.network.repeat(seconds * 20, 20, i -> {
            while (pair.client.session.streams.pendingBytes() < 1_500_000) {
                pair.client.send(block);
            }
        });
    }

    public static double millis(List<Long> nanos, double share) {
        return Messages.percentile(nanos, share) / 1e6;
    }

    public static void main(String[] arguments) {
        for (double loss : new double[] {0, 0.05, 0.2}) {
            List<Ticks> runs = LongStream.range(0, 100)
                    .mapToObj(seed -> ticks(loss, seed))
                    .sorted(Comparator.comparingDouble(Ticks::p99))
                    .toList();
            System.out.printf(
                    Locale.ROOT,
                    "loss %.0f%%: p99 %.1f ms median, %.1f ms worst; %.0f bytes a message; eager adds at most %.1f%%%n",
                    100 * loss,
                    runs.get(50).p99,
                    runs.get(99).p99,
                    runs.stream().mapToDouble(Ticks::bytesPerMessage).average().orElseThrow(),
                    100 * runs.stream().mapToDouble(Ticks::eagerShare).max().orElseThrow());
        }
        print("3 MiB, 24 Mbit/s, 100 ms", bulk(Link.delay(50).bandwidth(24_000_000, 300_000), 3 << 20, 1));
        print("3 MiB, 1 Mbit/s, 100 ms, 64 kB queue", bulk(Link.delay(50).bandwidth(1_000_000, 64_000), 3 << 20, 1));
        print(
                "16 MiB, 100 Mbit/s, 50 ms, 1% loss",
                bulk(Link.delay(25).loss(0.01).bandwidth(100_000_000, 625_000), 16 << 20, 1));
        print(
                "16 MiB, 20 Mbit/s, 50 ± 10 ms, 20% loss",
                bulk(Link.delay(25).jitter(5).loss(0.2).bandwidth(20_000_000, 125_000), 16 << 20, 1));
        print("16 MiB, 20 Mbit/s, 50 ms, 12 kB queue", bulk(Link.delay(25).bandwidth(20_000_000, 12_000), 16 << 20, 1));
        print(
                "16 MiB, 20 Mbit/s, 20 ± 18 ms",
                bulk(Link.delay(10).jitter(9).bandwidth(20_000_000, 125_000), 16 << 20, 1));
        for (int queue : new int[] {12_000, 64_000, 500_000}) {
            for (int extra : new int[] {0, 50}) {
                double worst = LongStream.range(0, 5)
                        .mapToObj(seed -> share(5_000_000, queue, extra, seed))
                        .mapToDouble(rates -> (double) Math.max(rates[0], rates[1]) / Math.min(rates[0], rates[1]))
                        .max()
                        .orElseThrow();
                System.out.printf(
                        Locale.ROOT,
                        "two on 5 Mbit/s, %d kB queue, 50 and %d ms: at worst %.2f to 1%n",
                        queue / 1000,
                        50 + extra,
                        worst);
            }
        }
    }

    private static void print(String link, Bulk run) {
        System.out.printf(
                Locale.ROOT,
                "%s: %.2f s, %.1f%% resent, updates p99 %.0f ms%n",
                link,
                run.millis / 1e3,
                100 * run.resentShare,
                run.updateP99);
    }
}
