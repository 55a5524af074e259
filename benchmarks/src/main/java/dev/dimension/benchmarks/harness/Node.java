package dev.dimension.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A contender's process, which takes orders. For one thread. */
public final class Node implements AutoCloseable {
    private static final long ANSWER_SECONDS = 180;
    private static final long IDLE_SECONDS = 20;
    private static final long EXIT_SECONDS = 10;

    private final String name;
    private final boolean isJvm;
    private final Process process;
    private final Writer orders;
    private final BufferedReader answers;
    /** On many cores a JVM ends the compiler threads that it no longer needs. Each counts with its last reading. */
    private final Map<Path, Long> compileMillisByThread = new HashMap<>();

    Node(String name, List<String> command, boolean isJvm) {
        this.isJvm = isJvm;
        this.name = name;
        try {
            process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new BenchmarkFailure(name + " does not start", e);
        }
        orders = process.outputWriter(UTF_8);
        answers = process.inputReader(UTF_8);
    }

    /** Gives an order and waits for its answer. Fails if the node has seen a fault. */
    public Reading order(Object... words) {
        String order = Arrays.stream(words).map(String::valueOf).collect(Collectors.joining(" "));
        Reading reading = Reading.parse(ask(order), System.nanoTime(), cpuNanos());
        if (reading.values().containsKey("faults") && reading.number("faults") > 0) {
            throw new BenchmarkFailure(
                    name + " saw " + reading.number("faults") + " messages out of order or lost connections");
        }
        return reading;
    }

    public Reading read() {
        return order("read");
    }

    /** Returns the CPU time that its JIT has taken. The system is asked, so that an earlier release's node need not tell. */
    public long compileMillis() {
        if (!isJvm) {
            return 0;
        }
        try (Stream<Path> threads = Files.list(Path.of("/proc", String.valueOf(process.pid()), "task"))) {
            threads.forEach(thread -> compileMillisByThread.merge(thread, compileMillisOf(thread), Math::max));
            return compileMillisByThread.values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
        } catch (IOException e) {
            throw new BenchmarkFailure(name + " has ended", e);
        }
    }

    private static long compileMillisOf(Path thread) {
        try {
            return Files.readString(thread.resolve("comm")).contains("CompilerThre")
                    ? Long.parseLong(Files.readString(thread.resolve("schedstat"))
                                    .split(" ", -1)[0])
                            / 1_000_000
                    : 0;
        } catch (IOException hasEnded) {
            return 0;
        }
    }

    /** Reads the counters now, and again after that time; later still if by then the node shows no work. */
    public Window watch(Duration time) {
        Reading first = read();
        while (true) {
            Plan.sleep(time);
            var window = new Window(first, read());
            if (window.growth("received") > 0 && window.cpuMicros() > 0) {
                return window;
            }
            if (window.seconds() > IDLE_SECONDS) {
                throw new BenchmarkFailure(name + " receives nothing");
            }
        }
    }

    @Override
    public void close() {
        try {
            orders.close();
            process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS);
        } catch (IOException alreadyGone) {
            // Whoever gave the last order has reported it.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            process.destroyForcibly();
        }
    }

    private String ask(String order) {
        var watchdog = CompletableFuture.runAsync(
                process::destroyForcibly, CompletableFuture.delayedExecutor(ANSWER_SECONDS, TimeUnit.SECONDS));
        try {
            orders.write(order + "\n");
            orders.flush();
            for (String line = answers.readLine(); line != null; line = answers.readLine()) {
                if (line.startsWith("ok ")) {
                    return line;
                }
                System.err.println(line); // A JVM or a profiler has something to say.
            }
            throw new BenchmarkFailure(name + " ended, or took over " + ANSWER_SECONDS + " s, at '" + order + "'");
        } catch (IOException e) {
            throw new BenchmarkFailure(name + " did not take '" + order + "'", e);
        } finally {
            watchdog.cancel(false);
        }
    }

    private long cpuNanos() {
        return process.info()
                .totalCpuDuration()
                .orElseThrow(() -> new BenchmarkFailure("The system does not tell the CPU time of " + name))
                .toNanos();
    }
}
