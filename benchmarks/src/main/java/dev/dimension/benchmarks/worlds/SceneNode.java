package dev.dimension.benchmarks.worlds;

import dev.dimension.benchmarks.nodes.Orders;
import dev.dimension.benchmarks.nodes.Orders.Order;
import dev.dimension.benchmarks.worlds.Field.Contents;
import java.util.List;

/**
 * Plays the scenes of one benchmark in a JVM of their own. An order is the benchmark's name and the percentage of its full
 * size and length. Scenes that are compared take turns, so that a slow spell of the machine falls on them all.
 */
public final class SceneNode {
    static final int MOVERS = 500;
    private static final int MOVERS_WARM_UP_SENDS = 3000;
    private static final int MOVERS_SENDS = 2000;
    static final int TURNS = 10;

    private static final int PLAYERS = 100;
    private static final int OBJECTS = 50_000;
    private static final float SIDE = 2000;
    private static final double RADIUS = 150;
    private static final int FANOUT = 250;

    private int percent;
    /** The scenes of {@code movers}, which are played turn by turn, as its peer is in another process. */
    private List<Scene> movers = List.of();

    private SceneNode() {}

    public static void main(String[] args) throws Exception {
        Orders.serve(new SceneNode()::obey);
    }

    private String obey(Order order) {
        percent = order.number(1);
        return switch (order.verb()) {
            case "resting" -> resting();
            case "dormant" -> dormant();
            case "fanout" -> fanout();
            case "movers" -> warmUpMovers();
            case "turn" -> turnOfMovers();
            case "scale" -> LargeRoom.compare(sized(PLAYERS));
            default -> throw order.unknown();
        };
    }

    private int sized(int full) {
        return Math.max(1, full * percent / 100);
    }

    private Scene square(int objects, boolean areDormant) {
        return new Scene(new Contents(0, objects, areDormant, SIDE, RADIUS), sized(PLAYERS), Scene.LOCAL);
    }

    private String resting() {
        Scene scene = square(sized(OBJECTS), false);
        int sends = sized(200);
        long loopNanos = 0;
        long sum = 0;
        for (int i = -sized(300); i < sends; i++) {
            if (i == 0) {
                scene.startMeasuring();
                loopNanos = 0;
            }
            scene.run(1);
            loopNanos -= Meter.now();
            sum += scene.field.readStillObjects();
            loopNanos += Meter.now();
        }
        return pairs("objects", scene) + " loopNanos=" + loopNanos / sends + " sum=" + sum;
    }

    private String dormant() {
        List<Scene> scenes = List.of(square(sized(OBJECTS), true), square(0, false));
        measure(scenes, 3000, 1000);
        return pairs("objects", scenes.get(0)) + pairs("alone", scenes.get(1));
    }

    private String fanout() {
        var wanderers = Contents.open(FANOUT);
        var one = new Scene(wanderers, 1, Scene.LOCAL);
        var all = new Scene(wanderers, sized(FANOUT), Scene.LOCAL);
        var mixed = new Scene(wanderers, sized(FANOUT), Scene.MIXED);
        one.run(sized(3000));
        measure(List.of(one, all, mixed), 1000, 300);
        return pairs("one", one) + pairs("all", all) + pairs("mixed", mixed);
    }

    private String warmUpMovers() {
        movers = List.of(
                new Scene(Contents.open(MOVERS), 1, Scene.LOCAL), new Scene(Contents.open(MOVERS), 1, Scene.POOR));
        takeTurns(movers, sized(MOVERS_WARM_UP_SENDS));
        movers.forEach(Scene::startMeasuring);
        return "sends=" + sized(MOVERS_WARM_UP_SENDS);
    }

    /** Answers for all turns so far. */
    private String turnOfMovers() {
        movers.forEach(scene -> scene.run(sized(MOVERS_SENDS / TURNS)));
        return "sends=" + sized(MOVERS_SENDS / TURNS) + pairs("local", movers.get(0)) + pairs("poor", movers.get(1));
    }

    private void measure(List<Scene> scenes, int warmUpSends, int sends) {
        takeTurns(scenes, sized(warmUpSends));
        scenes.forEach(Scene::startMeasuring);
        takeTurns(scenes, sized(sends));
    }

    static void takeTurns(List<Scene> scenes, int sends) {
        for (int turn = 0; turn < TURNS; turn++) {
            scenes.forEach(scene -> scene.run(Math.max(1, sends / TURNS)));
        }
    }

    static String pairs(String name, Scene scene) {
        return " " + name + "Nanos=" + scene.nanosPerSend() + " " + name + "Bytes=" + scene.bytesPerSecond();
    }
}
