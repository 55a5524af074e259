package dev.dimension.benchmarks.suite;

import static dev.dimension.benchmarks.harness.Contenders.DIMENSION;

import dev.dimension.benchmarks.harness.Contender;
import dev.dimension.benchmarks.harness.Contenders;
import dev.dimension.benchmarks.harness.Cores;
import dev.dimension.benchmarks.harness.Node;
import dev.dimension.benchmarks.harness.Plan;
import dev.dimension.benchmarks.harness.Reading;
import dev.dimension.benchmarks.harness.Window;
import dev.dimension.benchmarks.report.Figures;
import dev.dimension.benchmarks.report.Result;
import dev.dimension.benchmarks.report.Target;
import dev.dimension.benchmarks.rtype.GameNode;
import dev.dimension.benchmarks.rtype.OfflineNode;
import dev.dimension.benchmarks.rtype.PlayersNode;
import dev.dimension.rtype.shared.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** 1,000 players of R-Type in 250 rooms, on one core. */
final class Rooms implements Benchmark {
    private static final String LOAD = "% of a core";
    private static final String COST_OF_MANY = "CPU for a player, µs a second";
    private static final String COST_OF_FEW = "CPU for a player among 100, µs a second";
    private static final String HEAP = "heap in use, MB";
    private static final String ENTITIES = "entities in a room";
    private static final String INPUTS = "inputs a second from a player";
    private static final String BASELINE = "release 0.1.0";
    private static final String SIMULATION = "simulation alone";
    private static final String DATAGRAMS = "datagram floor";

    private static final double LEAST_SHARE = 0.01;
    private static final int FEW_PLAYERS = 100;
    private static final int SENDS_PER_SECOND = 20;
    /** The floor's header and tag. */
    private static final int FLOOR_OVERHEAD_BYTES = 28;

    private static final int MIN_BODY_BYTES = 16;

    @Override
    public String name() {
        return "rooms";
    }

    @Override
    public Result run(Plan plan) throws IOException {
        Figures figures = measure(plan);
        double ratio =
                figures.median(DIMENSION, LOAD) / (figures.median(SIMULATION, LOAD) + figures.median(DATAGRAMS, LOAD));
        List<String> objections = new ArrayList<>(Rounds.shortfalls(figures));
        if (figures.median(DIMENSION, COST_OF_MANY) > figures.median(DIMENSION, COST_OF_FEW)) {
            objections.add("a player costs more among many than among few");
        }
        // A smaller load has a name of its own, so that its result never stands in for the target's.
        String name = plan.players() < Plan.FULL_PLAYERS ? name() + " of " + plan.players() + " players" : name();
        Result result = Result.of(name, ratio, Target.atMost(2.0), objections, List.of(LOAD), figures);
        return figures.has(BASELINE, LOAD)
                ? result.withRatio(
                        "baseline",
                        figures.median(DIMENSION, LOAD) / figures.median(BASELINE, LOAD),
                        Target.atMost(0.5))
                : result;
    }

    /** A game's server takes so long to compile that one serves all runs. It is empty while the others are measured. */
    private static Figures measure(Plan plan) throws IOException {
        String most = String.valueOf(players(plan));
        Path checkout = plan.baseline();
        Contender ours = Contenders.java(DIMENSION, GameNode.class);
        try (Game baseline = checkout == null
                        ? null
                        : new Game(
                                plan,
                                Contenders.javaIn(checkout, BASELINE, GameNode.class),
                                Contenders.javaIn(checkout, BASELINE, PlayersNode.class, most));
                Game game = new Game(plan, ours, Contenders.java("R-Type", PlayersNode.class, most))) {
            if (baseline != null) {
                baseline.warmUp(few(plan), players(plan));
            }
            game.warmUp(few(plan), players(plan));
            Figures all = Rounds.run(plan, List.of(ours), (contender, figures) -> {
                if (baseline != null) {
                    measureBaseline(plan, baseline, figures);
                }
                Window traffic = measureGame(plan, game, figures);
                measureSimulation(plan, figures);
                measureDatagrams(plan, traffic, figures);
            });
            // Last, when there is least left to compile: that would be shared among few, and flatter the many.
            game.join(few(plan));
            all.add(DIMENSION, COST_OF_FEW, 1e6 * game.watch().cores() / few(plan));
            return all;
        }
    }

    /** Its clients send an input at every tick. It is not charged for what it leaves undone, which can only favour it. */
    private static void measureBaseline(Plan plan, Game game, Figures figures) {
        int players = players(plan);
        game.join(players);
        Window full = watch(game, BASELINE, figures);
        game.leave(players);
        double heard = full.perSecond("received") / (players * Field.TICKS_PER_SECOND);
        figures.add(BASELINE, LOAD, 100 * full.cores());
        figures.add(BASELINE, Rounds.CARRIED, 100 * Math.min(heard, shareOfTicksRun(full)));
    }

    private static Window measureGame(Plan plan, Game game, Figures figures) {
        int many = players(plan);
        game.join(many);
        Reading loadBefore = game.load.read();
        Window full = watch(game, DIMENSION, figures);
        report(full, new Window(loadBefore, game.load.read()), many, figures);
        boolean weighs = !figures.has(DIMENSION, HEAP); // Once: it hardly varies, and takes long.
        long heapOfMany = weighs ? game.heapBytes() : 0;
        game.leave(many);
        if (weighs) {
            measureHeap(plan, game, heapOfMany, figures);
        }
        return full;
    }

    private static Window watch(Game game, String contender, Figures figures) {
        long compileMillis = game.server.compileMillis();
        Window window = game.watch();
        double compileSeconds = (game.server.compileMillis() - compileMillis) / 1e3;
        figures.add(contender, "% of a core compiling", 100 * compileSeconds / window.seconds());
        return window;
    }

    private static double shareOfTicksRun(Window window) {
        return 1 - (double) window.growth("skippedTicks") / Math.max(1, window.growth("ticks"));
    }

    private static void measureHeap(Plan plan, Game game, long heapOfMany, Figures figures) {
        int many = players(plan);
        int few = few(plan);
        Plan.sleep(plan.seconds(1));
        long heapOfNone = game.heapBytes();
        game.keepIdle(2 * few);
        double connection = (game.heapBytes() - heapOfNone) / (2.0 * few);
        game.keepIdle(0);
        double room = Field.SEATS * ((double) (heapOfMany - heapOfNone) / many - connection);
        figures.add(DIMENSION, HEAP, heapOfMany / 1e6);
        figures.add(DIMENSION, "heap for an idle connection, kB", connection / 1e3);
        figures.add(DIMENSION, "heap for a room, beside its connections, kB", room / 1e3);
    }

    private static void report(Window full, Window load, int players, Figures figures) {
        double ticks = Math.max(1, full.growth("ticks"));
        double samples = Math.max(1, full.growth("samples"));
        double played = load.perSecond("frames") / (players * Field.TICKS_PER_SECOND);
        double heard = Math.min(1, full.perSecond("received") / Math.max(1, load.perSecond("inputs")));
        double carried = Math.min(played * heard, shareOfTicksRun(full));
        // A server that is behind uses one core however much it leaves undone. It is charged for the whole load.
        double cores = full.cores() / Math.max(LEAST_SHARE, Math.min(1, carried));
        figures.add(DIMENSION, "players", players);
        figures.add(DIMENSION, LOAD, 100 * cores);
        figures.add(DIMENSION, Rounds.CARRIED, 100 * carried);
        figures.add(DIMENSION, "% of inputs in time", 100 * full.growth("inputsInTime") / (samples * Field.SEATS));
        figures.add(DIMENSION, "% of ticks late", 100 * full.growth("lateTicks") / ticks);
        figures.add(DIMENSION, ENTITIES, full.growth("entities") / samples);
        figures.add(DIMENSION, "datagrams a second to a player", full.perSecond("sent") / players);
        figures.add(
                DIMENSION,
                INPUTS,
                (double) Field.TICKS_PER_SECOND * load.growth("inputs") / Math.max(1, load.growth("frames")));
        figures.add(DIMENSION, "datagrams a second from a player", full.perSecond("received") / players);
        figures.add(DIMENSION, "bytes a second to a player", full.perSecond("sentBytes") / players);
        figures.add(DIMENSION, "bytes a second from a player", full.perSecond("receivedBytes") / players);
        figures.add(DIMENSION, "allocation, MB a second", full.perSecond("allocated") / 1e6);
        figures.add(DIMENSION, "longest pause, ms", (double) full.last().number("longestPauseMillis"));
        figures.add(DIMENSION, COST_OF_MANY, 1e6 * cores / players);
    }

    private static void measureSimulation(Plan plan, Figures figures) {
        int rooms = players(plan) / Field.SEATS;
        try (Node node = plan.server(Contenders.java(SIMULATION, OfflineNode.class), Cores.FIRST)) {
            // Past the part that is measured, so that no code is met there for the first time.
            plan.rehearse(40, node, () -> node.order("hurry", rooms, 2 * plan.size(Game.STAGE_SECONDS)));
            node.order("play", rooms, plan.size(Game.STAGE_SECONDS));
            Plan.sleep(plan.seconds(2));
            Window window = node.watch(plan.seconds(4));
            figures.add(SIMULATION, LOAD, 100 * window.cores());
            figures.add(
                    SIMULATION, ENTITIES, (double) window.growth("entities") / Math.max(1, window.growth("samples")));
        }
    }

    /** The floor sends as often as the game means to. Any further datagrams are the engine's own cost. */
    private static void measureDatagrams(Plan plan, Window traffic, Figures figures) {
        Contender floor = plan.contenders().floor();
        int players = players(plan);
        int inputRate = (int) Math.max(SENDS_PER_SECOND, figures.median(DIMENSION, INPUTS));
        try (Node load = plan.load(floor, Cores.OTHERS);
                Node server = plan.server(floor, Cores.FIRST)) {
            long port = server.order("stream", SENDS_PER_SECOND, bodyBytes(traffic, "sent"))
                    .number("port");
            load.order("pace", port, players, inputRate, 1, bodyBytes(traffic, "received"), 0);
            plan.settle(25, server);
            Window window = server.watch(plan.seconds(4));
            figures.add(DATAGRAMS, LOAD, 100 * window.cores());
            figures.add(DATAGRAMS, Rounds.CARRIED, 100 * window.perSecond("received") / (players * inputRate));
        }
    }

    private static int players(Plan plan) {
        return plan.size(plan.players()) / Field.SEATS * Field.SEATS;
    }

    private static int few(Plan plan) {
        return plan.brief() ? Field.SEATS : FEW_PLAYERS;
    }

    private static long bodyBytes(Window traffic, String direction) {
        long mean = traffic.growth(direction + "Bytes") / Math.max(1, traffic.growth(direction));
        return Math.max(MIN_BODY_BYTES, mean - FLOOR_OVERHEAD_BYTES);
    }
}
