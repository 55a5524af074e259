package dev.dimension.matchmaking.internal.wire;

import dev.dimension.matchmaking.QueueExit;
import dev.dimension.matchmaking.QueueState;
import dev.dimension.packets.WireName;
import java.util.Objects;

/**
 * A player's place in the queue. It is sent whole at each change.
 *
 * @param match names the offer, so that a late answer does not count for the next one
 */
@WireName("DimensionQueueView")
public record QueueView(
        QueueState state,
        String mode,
        String match,
        long waitedMillis,
        long typicalMillis,
        int accepted,
        int needed,
        long acceptMillis,
        QueueExit exit) {
    public static final QueueView IDLE = outside(QueueState.IDLE, "", QueueExit.NONE);

    /** A constant that a later release has added arrives as null. A state that is not known is some way of waiting. */
    public QueueView {
        state = Objects.requireNonNullElse(state, QueueState.WAITING);
        exit = Objects.requireNonNullElse(exit, QueueExit.OTHER);
    }

    public static QueueView outside(QueueState state, String mode, QueueExit exit) {
        return new QueueView(state, mode, "", 0, 0, 0, 0, 0, exit);
    }
}
