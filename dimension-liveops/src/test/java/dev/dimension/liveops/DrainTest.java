package dev.dimension.liveops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.endpoint.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SIGTERM")
class DrainTest {
    @Test
    @Tag("slow")
    void withNoTerminalItRunsAndOnSigtermWaitsAndGivesAReason(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process process = start(Programs.java(OperatedServer.class), output);
        try (var waiting = new LiveServer()) {
            process.getOutputStream().close();
            waiting.waitUntil(() -> Files.readString(output).contains("console false."));
            int port = Integer.parseInt(Files.readString(output).replaceAll("(?s).*port (\\d+), console.*", "$1"));
            List<Disconnect> ends = new ArrayList<>();
            try (Client client = LiveServer.connect(port, "Ada")) {
                client.onDisconnect(ends::add);
                client.joinOrCreate(Arena.KIND).join();

                long signalNanos = System.nanoTime();
                process.destroy();
                waiting.waitUntil(() -> {
                    client.poll();
                    return !ends.isEmpty();
                });
                assertThat(Duration.ofNanos(System.nanoTime() - signalNanos))
                        .isGreaterThanOrEqualTo(Duration.ofSeconds(2));
            }

            assertThat(ends).extracting(Disconnect::reason).containsExactly(DisconnectReason.SERVER_CLOSING);
            assertThat(process.waitFor()).isEqualTo(143);
            assertThat(Files.readString(output))
                    .contains("first, draining: false")
                    .doesNotContain("Exception");
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    @Tag("slow")
    void aSigtermDuringTheCloseWaitsForTheLastSave(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process process = start(Programs.java(ClosingServer.class), output);
        try (var waiting = new LiveServer()) {
            waiting.waitUntil(() -> Files.readString(output).contains("saving"));

            process.destroy();

            process.waitFor();
            String said = Files.readString(output);
            assumeFalse(said.contains("without waiting longer"), "The machine stood still for ten seconds");
            assertThat(said).contains("saved").doesNotContain("first");
        } finally {
            process.destroyForcibly();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"exit-task-before-hook", "exit-task-after-hook", "exit-in-room"})
    @Tag("slow")
    void anExitDuringTheCloseIsNotHeldUpByTheHook(String where, @TempDir Path folder) throws Exception {
        var command = new ArrayList<>(Programs.java(ClosingServer.class));
        command.add(where);
        Process process = start(command, folder.resolve("output"));
        try {
            // A hook that waited for the close would give up after three minutes.
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue()).isEqualTo(7);
        } finally {
            process.destroyForcibly();
        }
    }

    private static Process start(List<String> command, Path output) throws IOException {
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }
}
