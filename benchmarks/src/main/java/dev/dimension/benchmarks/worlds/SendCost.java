package dev.dimension.benchmarks.worlds;

import static dev.dimension.benchmarks.harness.Contenders.DIMENSION;

import dev.dimension.benchmarks.harness.BenchmarkFailure;
import dev.dimension.benchmarks.harness.Contenders;
import dev.dimension.benchmarks.harness.Cores;
import dev.dimension.benchmarks.harness.Node;
import dev.dimension.benchmarks.harness.Plan;
import dev.dimension.benchmarks.harness.Reading;
import dev.dimension.benchmarks.report.Figures;
import dev.dimension.benchmarks.report.Result;
import dev.dimension.benchmarks.report.Target;
import dev.dimension.benchmarks.suite.Benchmark;
import java.util.List;

/** The bridge's CPU for a send, over that of something to compare it with. {@link SceneNode} has the scenes. */
public final class SendCost implements Benchmark {
    private static final String CPU = "µs of CPU for a send";
    private static final String BYTES = "bytes a second for a client, with all headers";
    private static final String HEAP = "MB of heap for the room";

    /** Turns the node's answer into figures, with further orders if it needs any. */
    private interface Notes {
        void add(Node node, Reading answer, String other, Plan plan, Figures figures);
    }

    private final String name;
    private final String other;
    private final Target target;
    private final Notes notes;

    private SendCost(String name, String other, double bound, Notes notes) {
        this.name = name;
        this.other = other;
        this.target = Target.atMost(bound);
        this.notes = notes;
    }

    /** 100 players among 50,000 still objects, over a loop that reads those once. */
    public static Benchmark resting() {
        return new SendCost("resting", "plain loop", 10, (node, answer, other, plan, figures) -> {
            add(figures, DIMENSION, answer, "objects");
            figures.add(other, CPU, answer.number("loopNanos") / 1e3);
        });
    }

    /** The same with the objects dormant, over the players alone. */
    public static Benchmark dormant() {
        return new SendCost("dormant", "players alone", 2, (node, answer, other, plan, figures) -> {
            add(figures, DIMENSION, answer, "objects");
            add(figures, other, answer, "alone");
        });
    }

    /** 250 wanderers for 250 clients, over the same for one. */
    public static Benchmark fanout() {
        return new SendCost("fanout", "one client", 6, (node, answer, other, plan, figures) -> {
            add(figures, DIMENSION, answer, "all");
            add(figures, other, answer, "one");
            add(figures, "mixed pings, 5% loss", answer, "mixed");
        });
    }

    /** 500 wanderers for one client, over Colyseus's schema. */
    public static Benchmark movers() {
        return new SendCost("movers", Colyseus.NAME, 0.8, SendCost::takeTurnsWithColyseus);
    }

    /** The two are in different processes, and a slow spell of the machine must fall on both. */
    private static void takeTurnsWithColyseus(Node node, Reading warmUp, String other, Plan plan, Figures figures) {
        try (Node peer = plan.server(Colyseus.contender(plan.contenders().module()), Cores.ALL)) {
            peer.order("play", warmUp.number("sends"));
            Reading ours = warmUp;
            double sends = 0;
            double nanos = 0;
            double bytes = 0;
            for (int turn = 0; turn < SceneNode.TURNS; turn++) {
                ours = node.order("turn", plan.size(100));
                Reading theirs = peer.order("play", ours.number("sends"));
                sends += ours.number("sends");
                nanos += theirs.number("nanos");
                bytes += theirs.number("bytes");
            }
            peer.order("check");
            add(figures, DIMENSION, ours, "local");
            add(figures, "150 ms, 5% loss", ours, "poor");
            figures.add(other, CPU, nanos / sends / 1e3);
            figures.add(other, "bytes a second, with no headers", bytes / sends * Body.SEND_RATE);
        }
    }

    /** 1,000 players among 100,000 entities, over a tenth of each. */
    public static Benchmark scale() {
        return new SendCost("scale", "a tenth the size", 12, (node, answer, other, plan, figures) -> {
            if (answer.number("wrong") != 0) {
                throw new BenchmarkFailure(answer.number("wrong") + " replicas differ from the room's entities");
            }
            add(figures, DIMENSION, answer, "large");
            add(figures, other, answer, "small");
            figures.add(DIMENSION, HEAP, answer.number("largeHeap") / 1e6);
            figures.add(other, HEAP, answer.number("smallHeap") / 1e6);
        });
    }

    private static void add(Figures figures, String contender, Reading answer, String scene) {
        figures.add(contender, CPU, answer.number(scene + "Nanos") / 1e3);
        figures.add(contender, BYTES, (double) answer.number(scene + "Bytes"));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Result run(Plan plan) {
        var figures = new Figures();
        for (int round = 1; round <= plan.runs(); round++) {
            System.err.println("  run " + round + " of " + plan.runs());
            try (Node node = plan.server(Contenders.java(DIMENSION, SceneNode.class), Cores.ALL)) {
                notes.add(node, node.order(name, plan.size(100)), other, plan, figures);
            }
        }
        Result result = Result.of(name, ratio(figures, CPU), target, List.of(), List.of(CPU), figures);
        return figures.has(DIMENSION, HEAP) ? result.withRatio("heap", ratio(figures, HEAP), target) : result;
    }

    private double ratio(Figures figures, String measure) {
        return figures.median(DIMENSION, measure) / figures.median(other, measure);
    }
}
