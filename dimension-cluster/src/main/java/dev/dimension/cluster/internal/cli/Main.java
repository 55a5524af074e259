package dev.dimension.cluster.internal.cli;

import ch.qos.logback.classic.LoggerContext;
import dev.dimension.core.internal.settings.PathText;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code ./cluster}. */
@Command(
        name = "cluster",
        description = "Runs the parts of a Dimension cluster.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        scope = CommandLine.ScopeType.INHERIT,
        version = "Dimension 0.2.0",
        subcommands = {
            PoolCommand.class,
            GatewayCommand.class,
            RelayCommand.class,
            DevCommand.class,
            LoginCommand.class,
            WorldCommand.class,
            ZoneCommand.class,
            BotsCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Not at the root of the jar, where it would configure every game that uses this module.
        System.getProperties().putIfAbsent("logback.configurationFile", "dev/dimension/cluster/logback.xml");
        // The driver warns of a bad URL by quoting it, password and all.
        java.util.logging.LogManager.getLogManager().reset();
        int status = commandLine().execute(arguments);
        flushLog();
        System.exit(status);
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .registerConverter(Path.class, Main::toPath)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    Throwable cause = failure instanceof ExecutionException && failure.getCause() != null
                            ? failure.getCause()
                            : failure;
                    LoggerFactory.getLogger(Main.class).debug("The command failed", cause);
                    command.getErr()
                            .println("cluster: " + Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
                    return cause instanceof IllegalArgumentException ? 2 : 1;
                });
    }

    private static Path toPath(String text) {
        try {
            return Path.of(PathText.expand(text));
        } catch (IllegalArgumentException e) {
            throw new CommandLine.TypeConversionException(e.getMessage());
        }
    }

    static void flushLog() {
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext context) {
            context.stop();
        }
    }
}
