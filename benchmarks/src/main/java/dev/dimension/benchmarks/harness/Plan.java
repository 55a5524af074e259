package dev.dimension.benchmarks.harness;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How thoroughly to measure, and with what.
 *
 * @param runs how often each contender is measured
 * @param brief whether this only shows that the benchmark works: a small load, for a moment
 * @param players how many play in {@code rooms}
 * @param baseline a built checkout of release 0.1.0, whose server {@code rooms} then measures too
 * @param serverOptions further options for each server's JVM
 */
public record Plan(
        int runs,
        boolean brief,
        int players,
        @Nullable Path baseline,
        List<String> serverOptions,
        Contenders contenders) {
    /** The players for whom the target is set. */
    public static final int FULL_PLAYERS = 1000;

    private static final Duration MOMENT = Duration.ofSeconds(1);
    private static final int QUIET_SECONDS = 3;
    private static final long QUIET_COMPILE_MILLIS = 30;
    private static final double QUIET_SHARE = 0.03;

    /** Returns the full size, or a tenth of it in a brief run. */
    public int size(int full) {
        return brief ? Math.max(1, full / 10) : full;
    }

    /** Returns that time, or a moment in a brief run. */
    public Duration seconds(int full) {
        return brief ? MOMENT : Duration.ofSeconds(full);
    }

    /** Waits while the JIT compiles. A C program needs only to fill its queues. */
    public void warmUp(Contender contender, int jvmSeconds) {
        sleep(seconds(contender.isJvm() ? jvmSeconds : 2));
    }

    /** Waits until the JIT of each of these JVMs has had next to nothing to do for three seconds, but no longer than that. */
    public void settle(int maxSeconds, Node... nodes) {
        List<Long> compileMillis = new ArrayList<>();
        for (int second = 0; second < seconds(maxSeconds).toSeconds(); second++) {
            compileMillis.add(
                    Arrays.stream(nodes).mapToLong(Node::compileMillis).sum());
            if (second >= QUIET_SECONDS
                    && compileMillis.get(second) - compileMillis.get(second - QUIET_SECONDS) <= QUIET_COMPILE_MILLIS) {
                return;
            }
            sleep(MOMENT);
        }
    }

    /**
     * Repeats a piece of work until the node's JIT has had next to nothing to do during one, or that time is up. Unlike
     * {@link #settle} it suits a load that changes as it runs.
     */
    public void rehearse(int maxSeconds, Node node, Runnable work) {
        long endNanos = System.nanoTime() + seconds(maxSeconds).toNanos();
        boolean isQuiet;
        do {
            long compileMillis = node.compileMillis();
            long startNanos = System.nanoTime();
            work.run();
            isQuiet = node.compileMillis() - compileMillis <= QUIET_SHARE * (System.nanoTime() - startNanos) / 1e6;
        } while (!isQuiet && System.nanoTime() - endNanos < 0);
    }

    public Node server(Contender contender, Cores cores) {
        return start(contender, "server", cores, serverOptions);
    }

    public Node load(Contender contender, Cores cores) {
        return start(contender, "load", cores, List.of());
    }

    public static void sleep(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BenchmarkFailure("Interrupted");
        }
    }

    private static Node start(Contender contender, String role, Cores cores, List<String> jvmOptions) {
        contender.setUp().run();
        List<String> command = new ArrayList<>(contender.command());
        if (contender.isJvm()) {
            command.addAll(1, jvmOptions);
        }
        command.addAll(0, cores.prefix());
        return new Node("The " + role + " of " + contender.name(), command, contender.isJvm());
    }
}
