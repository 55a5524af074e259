package dev.dimension.liveops;

import dev.dimension.endpoint.Server;
import dev.dimension.endpoint.Subscription;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** Lets a server's players finish before the process ends. Any thread may call. */
public final class Drain {
    private Drain() {}

    /** Drains the server on SIGTERM, Ctrl-C or {@code System.exit}. */
    public static Subscription onShutdown(Server server, Duration deadline) {
        return onShutdown(server, deadline, () -> {});
    }

    /**
     * Drains the server on SIGTERM, Ctrl-C or {@code System.exit}, and holds the process until it has closed. If the
     * server is closing already, it only holds the process, so that the last saves are not cut short.
     *
     * @param first runs before the drain and may block, as to move rooms to another server; if it throws, the drain
     *     still follows
     * @return takes the shutdown hook out again, as the end of the server's close does
     */
    public static Subscription onShutdown(Server server, Duration deadline, Runnable first) {
        if (deadline.isNegative()) {
            throw new IllegalArgumentException("The drain's deadline must not be negative");
        }
        var hook = new Thread(
                () -> {
                    if (isClosing(server)) {
                        server.close();
                    } else {
                        drain(server, deadline, first);
                    }
                },
                "dimension-drain");
        Runtime.getRuntime().addShutdownHook(hook);
        Subscription onClose = server.onClose(() -> {
            var unused = server.drain(Duration.ZERO).whenComplete((closed, failure) -> remove(hook));
        });
        return () -> {
            onClose.close();
            remove(hook);
        };
    }

    /**
     * A task that is added during the close runs at once. One added earlier would not tell: it may stand behind a task that
     * has called {@code System.exit}.
     */
    private static boolean isClosing(Server server) {
        var hasRun = new AtomicBoolean();
        server.onClose(() -> hasRun.set(true)).close();
        return hasRun.get();
    }

    private static void drain(Server server, Duration deadline, Runnable first) {
        try {
            first.run();
        } finally {
            server.platform().awaitQuietly(server.drain(deadline), deadline);
            server.close();
        }
    }

    private static void remove(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook runs already, and ends when the server has closed.
        }
    }
}
