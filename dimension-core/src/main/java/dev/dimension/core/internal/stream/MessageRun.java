package dev.dimension.core.internal.stream;

import dev.dimension.core.internal.wire.WireReader;

/**
 * The reliable messages of one frame, still in one array as {@link RunWriter} wrote them. Handed on like this, they cost
 * the I/O thread one copy and one turn at a queue, and the thread that takes them finds them side by side in memory.
 */
public final class MessageRun {

    private final WireReader in;

    MessageRun(byte[] messages) {
        in = new WireReader(messages);
    }

    public boolean isEmpty() {
        return in.remaining() == 0;
    }

    /** Returns the first message that is left, which is the caller's to keep. */
    public byte[] remove() {
        return in.bytes(in.varint() >>> 1);
    }
}
