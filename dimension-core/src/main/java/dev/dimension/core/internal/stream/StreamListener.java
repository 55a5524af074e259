package dev.dimension.core.internal.stream;

import org.jspecify.annotations.Nullable;

/** What a {@link Streams} hands up. A callback may send, give credit, and close, abort, attach or detach. */
public interface StreamListener {
    /**
     * A message, which is the listener's to keep.
     *
     * @param droppable true for an untracked unreliable or sequenced message, which takes no flow credit
     */
    void onMessage(byte[] message, boolean droppable);

    /** Whether reliable messages that start with this byte may come by {@link #onRun}, and not by {@link #onMessage}. */
    default boolean takesInRun(byte first) {
        return false;
    }

    /** Two or more reliable messages, which are the listener's to keep. All of them count as delivered already. */
    default void onRun(MessageRun messages) {}

    /** A control message, a barrier or a background message. */
    void onControl(byte[] message);

    /** The streams have let go of a message of a channel, acked, sent or dropped: this is the array that they were given. It may not call them. */
    default void onReleased(byte[] message) {}

    /**
     * Returns the next control message that may wait for everything else, or null. It is asked while a datagram is being
     * written, so it may not call the streams.
     */
    default byte @Nullable [] pollBackground() {
        return null;
    }

    /** The tracked message reached the other side's listener. */
    void onArrived(Object token);

    /** The tracked message is not known to have arrived. */
    void onLost(Object token);
}
