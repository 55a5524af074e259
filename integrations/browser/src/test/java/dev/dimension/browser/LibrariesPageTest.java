package dev.dimension.browser;

import static dev.dimension.browser.BrowsersTest.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays the page in .ci/libraries. .ci/browsers builds it, and gives the test a network of its own. */
@Tag("slow")
@Timeout(600)
class LibrariesPageTest {
    private static final String BUILD = System.getProperty("browser.libraries", "");
    private static final String PORT = "4243";

    // A browser's last processes may still be writing when JUnit would delete it.
    @TempDir(cleanup = CleanupMode.NEVER)
    Path profile;

    @ParameterizedTest
    @ValueSource(strings = {"wasm", "js"})
    void aPageInKotlinQueuesAndPlaysOnEachEcs(String build) throws Exception {
        assumeTrue(!BUILD.isEmpty(), "Run .ci/browsers");
        Path log = Path.of(BUILD, "server.log");
        Process server = new ProcessBuilder(
                        "java", "-cp", "classes:dependency/*", "dev.dimension.libraries.ServerKt", PORT, "pages")
                .directory(Path.of(BUILD).toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try (var browser = WebBrowser.chromium(profile)) {
            await("the server to start", () -> Files.readString(log).contains("Ready"));
            browser.open(profile, "http://localhost:" + PORT + "/?" + build);
            await("each game to be played", () -> {
                assertThat(browser.errors).isEmpty();
                return browser.title().equals("Played: artemis, ashley, fleks");
            });
        } finally {
            server.destroyForcibly().onExit().join();
        }
    }
}
