package dev.dimension.benchmarks.suite;

import static dev.dimension.benchmarks.harness.Contenders.DIMENSION;

import dev.dimension.benchmarks.harness.Contender;
import dev.dimension.benchmarks.harness.Contenders;
import dev.dimension.benchmarks.harness.Cores;
import dev.dimension.benchmarks.harness.Node;
import dev.dimension.benchmarks.harness.Plan;
import dev.dimension.benchmarks.harness.Window;
import dev.dimension.benchmarks.report.Figures;
import dev.dimension.benchmarks.report.Result;
import dev.dimension.benchmarks.report.Target;
import dev.dimension.core.Delivery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Ordered 32-byte messages on one connection, as fast as they are accepted. */
final class Throughput implements Benchmark {
    private static final String RATE = "messages a second";
    private static final int BYTES = 32;
    private static final int ENDLESS = 0;

    @Override
    public String name() {
        return "throughput";
    }

    @Override
    public Result run(Plan plan) throws IOException {
        Contenders all = plan.contenders();
        List<Contender> peers = List.of(all.enet(), all.kryoNet(), all.quic("CUBIC"));
        Contender aeron = all.aeron();
        List<Contender> contenders = new ArrayList<>(List.of(all.dimension(Delivery.RELIABLE_ORDERED), aeron));
        contenders.addAll(peers);
        Figures figures = Rounds.run(plan, contenders, (contender, into) -> measure(plan, contender, into));
        return Result.of(name(), ratio(figures, peers), Target.atLeast(1.5), List.of(), List.of(RATE), figures)
                .withRatio("aeron", ratio(figures, List.of(aeron)), Target.atLeast(1.0));
    }

    private static double ratio(Figures figures, List<Contender> peers) {
        return figures.median(DIMENSION, RATE)
                / figures.medians(peers, RATE).max().orElse(Double.NaN);
    }

    private static void measure(Plan plan, Contender contender, Figures figures) {
        try (Node load = plan.load(contender, Cores.ALL);
                Node server = plan.server(contender, Cores.ALL)) {
            load.order("flood", server.order("sink").number("port"), BYTES, ENDLESS);
            plan.settle(25, server, load);
            Window window = server.watch(plan.seconds(3));
            figures.add(contender.name(), RATE, window.perSecond("received"));
            figures.add(
                    contender.name(), "server CPU for a message, µs", window.cpuMicros() / window.growth("received"));
        }
    }
}
