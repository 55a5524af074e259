package dev.dimension.benchmarks.suite;

import dev.dimension.benchmarks.harness.Contender;
import dev.dimension.benchmarks.harness.Cores;
import dev.dimension.benchmarks.harness.Node;
import dev.dimension.benchmarks.harness.Plan;
import dev.dimension.benchmarks.harness.Window;

/** An R-Type server on a core of its own, and its players on the others. */
final class Game implements AutoCloseable {
    /** How far into the stage the rooms are measured. */
    static final int STAGE_SECONDS = 15;

    private static final int MEASURED_SECONDS = 6;

    final Node server;
    final Node load;
    private final Plan plan;
    private final long port;

    Game(Plan plan, Contender game, Contender players) {
        this.plan = plan;
        load = plan.load(players, Cores.OTHERS);
        server = plan.server(game, Cores.FIRST);
        port = server.order("start").number("port");
    }

    /** Plays what will be measured until the JIT is done with it. Few players come first, which leaves it most of the core. */
    void warmUp(int few, int many) {
        plan.rehearse(80, server, () -> play(few));
        plan.rehearse(160, server, () -> play(many));
    }

    private void play(int players) {
        join(players);
        Plan.sleep(plan.seconds(MEASURED_SECONDS));
        leave(players);
    }

    /** Returns when the players' rooms have come to the part of the stage that is measured. */
    void join(int players) {
        load.order("join", port, 0, players);
        Plan.sleep(plan.seconds(STAGE_SECONDS));
    }

    Window watch() {
        return server.watch(plan.seconds(MEASURED_SECONDS));
    }

    void leave(int players) {
        load.order("leave", 0, players);
    }

    /** Keeps so many connections that join no room, in place of the last such. */
    void keepIdle(int connections) {
        load.order("idle", port, connections);
    }

    long heapBytes() {
        return server.order("heap").number("heap");
    }

    @Override
    public void close() {
        server.close();
        load.close();
    }
}
