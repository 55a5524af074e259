package dev.dimension.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.endpoint.Server;
import dev.dimension.endpoint.ServerSettings;
import dev.dimension.endpoint.sim.Simulator;
import dev.dimension.liveops.Scripts;
import dev.dimension.packets.PacketFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The code in every Markdown file. It is tested here because the game has all the modules on its class path. */
class SnippetsTest {
    @Test
    void everyJavaBlockCompiles() throws IOException {
        assertThat(Checkout.THIS.pages()).extracting(Page::name).contains("README.md", "docs/guides/rooms.md");
        assertThat(String.join("\n", SnippetCompiler.errorsIn(Checkout.THIS))).isEmpty();
    }

    @Test
    void aBlockThatDoesNotCompileIsNamedByItsLine(@TempDir Path root) throws IOException {
        write(root.resolve("docs/snippets/page.java"), "abstract class Given { Server server; }");
        write(root.resolve("examples/game/src/main/java/Game.java"), "class Game { int a; int b; int c; Gone gone; }");
        write(root.resolve("docs/page.md"), """
                ```java
                class Lobby extends Room {}
                server.defineRoom("lobby", Lobby::new);
                server.renamed();
                ```
                - In a list:
                  ```java
                  import java.util.List;
                  List<Room> notImported;
                  ```
                ```java
                int a;
                // ...
                int c; Gone gone;
                ```
                ```java
                Gone gone;
                // ...
                int a;
                ```
                """);

        assertThat(SnippetCompiler.errorsIn(new Checkout(root)))
                .map(error -> error.substring(0, error.indexOf(": cannot find symbol")))
                .containsExactlyInAnyOrder("docs/page.md:4", "docs/page.md:9", "docs/page.md:17");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("groovyBlocks")
    void everyGroovyBlockLoadsAsAScript(String place, String code, @TempDir Path folder) throws IOException {
        write(folder.resolve("snippet.groovy"), code);
        var settings = ServerSettings.defaults().withPlatform(new Simulator(1).host("server"));
        try (var scripts = Scripts.load(new Server(new PacketFactory(), settings), folder)) {
            assertThat(scripts.status())
                    .singleElement()
                    .satisfies(status -> assertThat(status.problem()).as(place).isEmpty());
        }
    }

    static Stream<Arguments> groovyBlocks() {
        return Checkout.THIS.pages().stream()
                .flatMap(page -> page.blocksIn("groovy").stream()
                        .map(block -> Arguments.of(page.name() + ":" + block.line(), block.code())));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
