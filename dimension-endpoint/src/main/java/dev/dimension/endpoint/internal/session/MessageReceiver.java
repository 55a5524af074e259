package dev.dimension.endpoint.internal.session;

import java.util.concurrent.Executor;

/** The endpoint to which a session hands its messages. Called on the session's I/O thread. */
@FunctionalInterface
public interface MessageReceiver {
    /** Queues a message, with any that it leads. If its thread must be woken for that, that is left to {@code wakeLater}. */
    void handleDataReceived(Inbound message, Executor wakeLater);
}
