package dev.dimension.rtype.cli;

import dev.dimension.agones.Agones;
import dev.dimension.agones.AgonesSettings;
import dev.dimension.endpoint.Server;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code --agones}: runs as one server of an Agones fleet. */
final class AgonesFeature implements ServerFeature {
    @Option(
            names = "--agones",
            description = "Report to the Agones sidecar, at the port in AGONES_SDK_HTTP_PORT or else 9358.")
    boolean isOn;

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    private @Nullable Agones agones;

    @Override
    public void install(Server server) {
        if (!isOn) {
            return;
        }
        var command = (ServerCommand) spec.userObject();
        try {
            agones = Agones.attach(
                    server,
                    AgonesSettings.fromEnvironment(System.getenv())
                            .withDrain(command.operator.deadline, () -> command.pool.onStopping(server)));
        } catch (IllegalArgumentException e) {
            throw Failure.ofFlags("--agones: " + e.getMessage());
        }
    }

    /** Waits for the address that Agones has given the server; empty without {@code --agones}. */
    Optional<String> awaitAddress() {
        try {
            return Optional.ofNullable(agones).map(joined -> joined.address().join());
        } catch (CompletionException e) {
            throw new Failure("Agones gave no address, which the pool needs.", e);
        }
    }
}
