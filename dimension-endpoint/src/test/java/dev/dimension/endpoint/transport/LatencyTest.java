package dev.dimension.endpoint.transport;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.core.ConnectionStats;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.platform.Platform;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.endpoint.sim.Simulator;
import dev.dimension.endpoint.transport.Game.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** One ordered 32-byte message each 60 Hz tick, from its planned time to the room's handler, at 25 ± 5 ms each way. */
class LatencyTest {
    private static final List<Double> LOSSES = List.of(0.0, 0.05, 0.2);

    private record Run(double p99Millis, double eagerShare, double bytesPerMessage) {
        static Run of(List<Long> ages, ConnectionStats sender) {
            return new Run(
                    Figures.percentileMillis(ages, 0.99),
                    (double) sender.eagerBytes() / (sender.sentBytes() - sender.eagerBytes()),
                    (double) (sender.sentBytes() + sender.receivedBytes()) / ages.size());
        }
    }

    private static final class Stopwatch extends Room {
        private final List<Long> ages;
        private final Tally order = new Tally();

        Stopwatch(List<Long> ages) {
            this.ages = ages;
        }

        @Override
        protected void onCreate() {
            Platform clock = server().platform();
            on(Step.class, (peer, step) -> {
                order.add(step);
                assertThat(order.count()).isEqualTo(ages.size() + 1);
                ages.add(clock.nanoTime() - step.sentNanos);
            });
        }
    }

    private static Link link(double loss) {
        return Link.delay(25).jitter(5).loss(loss);
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void lossCostsTicksNotRoundTripsOnEverySeed() {
        List<List<Run>> table = LOSSES.stream()
                .map(loss -> Simulator.seeds(Integer.getInteger("latency.seeds", 5))
                        .mapToObj(seed -> simulate(loss, seed))
                        .toList())
                .toList();
        for (int row = 0; row < table.size(); row++) {
            Figures.note("simulator", describe(LOSSES.get(row), table.get(row)));
        }

        for (int i = 0; i < table.get(0).size(); i++) {
            Run clean = table.get(0).get(i);
            assertThat(clean.p99Millis()).isLessThanOrEqualTo(31);
            assertThat(clean.eagerShare()).isLessThan(0.05);
            assertThat(table.get(1).get(i).p99Millis()).isLessThanOrEqualTo(2 * clean.p99Millis());
            assertThat(table.get(2).get(i).p99Millis()).isLessThanOrEqualTo(3 * clean.p99Millis());
        }
    }

    private static Run simulate(double loss, long seed) {
        List<Long> ages = new ArrayList<>();
        var match =
                Game.on(link(loss)).seed(seed).room(() -> new Stopwatch(ages)).start();
        Pulse pulse = Pulse.from(match, match.client(), 60);
        match.runFor(ofSeconds(60));
        int sent = pulse.stop();
        match.runUntil(() -> ages.size() == sent, ofSeconds(5));
        return Run.of(ages, match.client().stats());
    }

    private static String describe(double loss, List<Run> runs) {
        return String.format(
                Locale.ROOT,
                "%2.0f%% loss, %d runs: p99 %s ms; eager resend adds %s%%; %s bytes a message",
                loss * 100,
                runs.size(),
                spread(runs, Run::p99Millis),
                spread(runs, run -> run.eagerShare() * 100),
                spread(runs, Run::bytesPerMessage));
    }

    private static String spread(List<Run> runs, ToDoubleFunction<Run> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        return String.format(
                Locale.ROOT, "%.1f (%.1f to %.1f)", sorted[sorted.length / 2], sorted[0], sorted[sorted.length - 1]);
    }
}
