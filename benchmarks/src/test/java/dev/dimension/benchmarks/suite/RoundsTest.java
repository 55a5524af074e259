package dev.dimension.benchmarks.suite;

import static dev.dimension.benchmarks.harness.Contenders.DIMENSION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dimension.benchmarks.harness.BenchmarkFailure;
import dev.dimension.benchmarks.harness.Contender;
import dev.dimension.benchmarks.harness.Contenders;
import dev.dimension.benchmarks.harness.Plan;
import dev.dimension.benchmarks.report.Figures;
import dev.dimension.benchmarks.report.Result;
import dev.dimension.benchmarks.report.Tables;
import dev.dimension.benchmarks.report.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RoundsTest {
    @Test
    void aPeerThatFailsIsReportedAndTheOthersAreStillMeasured() throws IOException {
        Figures figures = runWithFailing("A");
        Result result = Result.of("speed", 2, Target.atLeast(1.5), List.of(), List.of("rate"), figures);

        assertThat(figures.median("B", "rate")).isEqualTo(7);
        assertThat(result.failedPeers()).containsExactly("A");
        assertThat(result.holds()).isFalse();
        assertThat(Tables.figures(result)).containsPattern("\\| A +\\| failed");
        assertThat(Tables.ratios(List.of(result), List.of())).contains("not shown: A failed");
        assertThatThrownBy(() -> figures.median("A", "rate")).hasMessageContaining("A receives nothing");
    }

    @Test
    void ourOwnFailureEndsTheBenchmark() {
        assertThatThrownBy(() -> runWithFailing(DIMENSION)).hasMessage("Dimension receives nothing");
    }

    private static Figures runWithFailing(String failing) throws IOException {
        var plan = new Plan(1, true, Plan.FULL_PLAYERS, null, List.of(), new Contenders(Path.of("")));
        List<Contender> contenders = Stream.of(DIMENSION, "A", "B")
                .map(name -> new Contender(name, List.of(), false))
                .toList();
        return Rounds.run(plan, contenders, (contender, figures) -> {
            if (contender.name().equals(failing)) {
                throw new BenchmarkFailure(failing + " receives nothing");
            }
            figures.add(contender.name(), "rate", 7);
        });
    }
}
