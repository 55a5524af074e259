package dev.dimension.benchmarks;

import dev.dimension.benchmarks.harness.BenchmarkFailure;
import dev.dimension.benchmarks.harness.Contenders;
import dev.dimension.benchmarks.harness.Plan;
import dev.dimension.benchmarks.report.Failure;
import dev.dimension.benchmarks.report.Result;
import dev.dimension.benchmarks.report.ResultFiles;
import dev.dimension.benchmarks.report.Tables;
import dev.dimension.benchmarks.suite.Benchmark;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. Its help is in {@code ./bench}, which can give it before anything is built. */
@Command(name = "./bench")
public final class Main implements Callable<Integer> {
    private static final int FULL_RUNS = 3;
    private static final int MIN_PLAYERS = 200;

    @Parameters(paramLabel = "NAME")
    private List<String> names = new ArrayList<>();

    @Option(names = "--json")
    private boolean json;

    @Option(names = "--brief")
    private boolean brief;

    @Option(names = "--runs", paramLabel = "N")
    private @Nullable Integer runs;

    @Option(names = "--players", paramLabel = "N")
    private int players = Plan.FULL_PLAYERS;

    @Option(names = "--baseline", paramLabel = "FOLDER")
    private @Nullable Path baseline;

    @Option(names = "--save", paramLabel = "FOLDER")
    private @Nullable Path saveTo;

    @Option(names = "--merge")
    private boolean merges;

    @Option(names = "--server-option", paramLabel = "OPTION")
    private List<String> serverOptions = new ArrayList<>();

    private Main() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setParameterExceptionHandler((mistake, given) -> refuse(mistake.getMessage()))
                .execute(args));
    }

    @Override
    public Integer call() throws IOException {
        List<String> known = Benchmark.all().stream().map(Benchmark::name).toList();
        for (String name : names) {
            if (!known.contains(name)) {
                return refuse("there is no benchmark named '" + name + "', only " + String.join(", ", known));
            }
        }
        if (runs != null && runs < 1) {
            return refuse("--runs must be at least 1, but is " + runs);
        }
        if (players < MIN_PLAYERS || players > Plan.FULL_PLAYERS) {
            return refuse("--players must be from " + MIN_PLAYERS + " to " + Plan.FULL_PLAYERS + ", but is " + players);
        }
        if (merges && saveTo == null) {
            return refuse("--merge needs --save, to name the folder of the earlier run");
        }
        int count = runs != null ? runs : brief ? 1 : FULL_RUNS;
        var contenders = new Contenders(Path.of(System.getProperty("benchmarks.module", "benchmarks")));
        return runAll(new Plan(count, brief, players, baseline, serverOptions, contenders));
    }

    private int runAll(Plan plan) throws IOException {
        List<Result> results = new ArrayList<>();
        List<Failure> failures = new ArrayList<>();
        for (Benchmark benchmark : Benchmark.all()) {
            if (names.isEmpty() || names.contains(benchmark.name())) {
                try {
                    results.add(run(benchmark, plan));
                } catch (RuntimeException | IOException e) {
                    String why = e instanceof BenchmarkFailure ? String.valueOf(e.getMessage()) : e.toString();
                    System.err.println("bench: " + benchmark.name() + " failed. " + why);
                    failures.add(new Failure(benchmark.name(), why));
                }
            }
        }
        System.out.print(Tables.ratios(results, failures));
        if (json) {
            for (Failure failure : failures) {
                System.out.println(ResultFiles.toJson(failure));
            }
            for (Result result : results) {
                System.out.println(ResultFiles.toJson(result));
            }
        }
        boolean isWhole = failures.isEmpty()
                && results.stream().allMatch(result -> result.failedPeers().isEmpty());
        return isWhole ? 0 : 1;
    }

    private Result run(Benchmark benchmark, Plan plan) throws IOException {
        System.err.println(benchmark.name());
        long startNanos = System.nanoTime();
        Result measured = benchmark.run(plan);
        System.err.println(
                "  took " + Duration.ofNanos(System.nanoTime() - startNanos).toSeconds() + " s");
        Result result = brief ? measured.withObjection("a brief run proves nothing") : measured;
        System.out.println(Tables.figures(result));
        if (saveTo != null) {
            ResultFiles.save(result, saveTo, merges);
        }
        return result;
    }

    private static int refuse(@Nullable String why) {
        System.err.println("bench: " + why + "; see ./bench --help");
        return 2;
    }
}
