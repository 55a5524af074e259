package dev.dimension.endpoint.internal.link;

import dev.dimension.core.Disconnect;
import dev.dimension.core.internal.memory.WorkingSet;

/** Whoever a link works for. Called on the link's I/O thread. */
public interface LinkOwner {
    /** The owner of a link that is only saying goodbye. */
    LinkOwner NOBODY = new LinkOwner() {};

    default void onHello(LiveLink link, byte[] hello) {}

    default void onClosed(LiveLink link, Disconnect why) {}

    default void beforeFlush() {}

    /** Everything that could leave has left: a good moment to publish figures. */
    default void onFlushed(LiveLink link, long nowNanos) {}

    /** Lists the objects that the link's messages pass through. */
    default void addTo(WorkingSet set) {}
}
