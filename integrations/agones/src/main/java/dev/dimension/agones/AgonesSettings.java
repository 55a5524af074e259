package dev.dimension.agones;

import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** How a server behaves in an Agones fleet. Immutable. */
public final class AgonesSettings {
    private static final String PORT_VARIABLE = "AGONES_SDK_HTTP_PORT";

    private int sidecarPort = 9358;
    private String portName = "";
    private Duration arrivalTimeout = Duration.ofMinutes(1);
    private Duration drainDeadline = Duration.ofSeconds(20);
    private Runnable beforeDrain = () -> {};

    private AgonesSettings() {}

    /**
     * The sidecar's port from {@code AGONES_SDK_HTTP_PORT}, or else 9358; the game's first port; a minute for an
     * allocation's first player; and a drain of 20 seconds, which fits within the 30 that Kubernetes allows.
     *
     * @param environment usually {@code System.getenv()}
     * @throws IllegalArgumentException if the variable is no port
     */
    public static AgonesSettings fromEnvironment(Map<String, String> environment) {
        String port = environment.getOrDefault(PORT_VARIABLE, "").strip();
        if (!port.matches("[0-9]{0,5}")) {
            throw new IllegalArgumentException(PORT_VARIABLE + " must be a port number, not '" + port + "'");
        }
        return port.isEmpty() ? new AgonesSettings() : new AgonesSettings().withSidecarPort(Integer.parseInt(port));
    }

    private AgonesSettings with(Consumer<AgonesSettings> change) {
        var copy = new AgonesSettings();
        copy.sidecarPort = sidecarPort;
        copy.portName = portName;
        copy.arrivalTimeout = arrivalTimeout;
        copy.drainDeadline = drainDeadline;
        copy.beforeDrain = beforeDrain;
        change.accept(copy);
        return copy;
    }

    /** These settings with another TCP port for the sidecar, which is always on loopback. */
    public AgonesSettings withSidecarPort(int port) {
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException(
                    "The sidecar's port, " + PORT_VARIABLE + ", is from 1 to 65535, not " + port);
        }
        return with(copy -> copy.sidecarPort = port);
    }

    /** These settings with the name of the port that players dial, for a GameServer that has several. */
    public AgonesSettings withPortName(String name) {
        return with(copy -> copy.portName = name);
    }

    /** These settings with another time for which an allocated server waits for a player, before it is ready again. */
    public AgonesSettings withArrivalTimeout(Duration timeout) {
        return with(copy -> copy.arrivalTimeout = checked("The arrival timeout", timeout));
    }

    /** These settings with another time for players to finish. Give the pod ten seconds more than that to stop. */
    public AgonesSettings withDrain(Duration deadline) {
        return with(copy -> copy.drainDeadline = checked("The drain's deadline", deadline));
    }

    /**
     * As {@link #withDrain(Duration)}.
     *
     * @param first runs before the drain, on a background thread, and may block, as to move rooms to another server
     */
    public AgonesSettings withDrain(Duration deadline, Runnable first) {
        return withDrain(deadline).with(copy -> copy.beforeDrain = first);
    }

    private static Duration checked(String what, Duration time) {
        if (time.isNegative() || time.toDays() > 365) {
            throw new IllegalArgumentException(what + " must be from zero to a year, not " + time);
        }
        return time;
    }

    int sidecarPort() {
        return sidecarPort;
    }

    String portName() {
        return portName;
    }

    Duration arrivalTimeout() {
        return arrivalTimeout;
    }

    Duration drainDeadline() {
        return drainDeadline;
    }

    Runnable beforeDrain() {
        return beforeDrain;
    }
}
