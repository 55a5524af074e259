package dev.dimension.rtype.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dimension.endpoint.Destination;
import dev.dimension.rtype.shared.Protocol;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** A real {@code rtype server --web}, and a browser whose console must show no error. */
@Tag("slow")
@Timeout(600)
abstract class PageFixture {
    /** R-Type's own four seconds would drop a player whenever a busy machine stands still. */
    static final String TIMEOUT = "300";

    private static final String LAUNCHER = System.getProperty("rtype.launcher", "");

    // A browser's last processes may still be writing when JUnit would delete it.
    @TempDir(cleanup = CleanupMode.NEVER)
    Path folder;

    Processes serverProcess;
    Destination server;
    String page;
    Tab tab;
    private Processes browserProcess;

    @BeforeEach
    void startServer() throws Exception {
        serverProcess = new Processes(folder);
        browserProcess = new Processes(folder);
        assumeTrue(!LAUNCHER.isEmpty(), "Run .ci/browsers");
        System.setProperty(Protocol.TIMEOUT_PROPERTY, TIMEOUT);
        MatchResult said = serverProcess.start(
                "(?s)Browsers play at (\\S+).*\\RListening on UDP port (\\d+)\\R",
                "env",
                "JAVA_OPTS=-D" + Protocol.TIMEOUT_PROPERTY + "=" + TIMEOUT,
                LAUNCHER,
                "server",
                "--bind",
                "127.0.0.1",
                "--port",
                "0",
                "--web",
                "0");
        page = said.group(1);
        server = new Destination("127.0.0.1", Integer.parseInt(said.group(2)));
    }

    @AfterEach
    void stop() {
        System.clearProperty(Protocol.TIMEOUT_PROPERTY);
        browserProcess.close();
        serverProcess.close();
        assertThat(tab == null ? List.of() : tab.errors).isEmpty();
    }

    void startBrowser(String name) throws Exception {
        Path profile = Files.createDirectory(folder.resolve("profile"));
        tab = name.equals("Firefox") ? Tab.inFirefox(browserProcess, profile) : Tab.inChromium(browserProcess, profile);
    }

    /** Picks a line of the menu, counting from 0. */
    void choose(int line) throws Exception {
        tab.type(Tab.DOWN.repeat(line) + Tab.ENTER);
    }
}
