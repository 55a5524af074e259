package dev.dimension.core.internal.stream;

import dev.dimension.core.internal.wire.Frames;
import dev.dimension.core.internal.wire.WireException;
import dev.dimension.core.internal.wire.WireReader;
import dev.dimension.core.internal.wire.WireWriter;

/**
 * The receiver's half of flow control, and its memory cap.
 *
 * <pre>
 * 1       0x05
 * varint  limit * 2, plus 1 while the game is a whole window behind
 * </pre>
 */
final class ReceiveCredit {
    static final int MAX_FRAME_BYTES = 10;

    private static final int CONTROL_ALLOWANCE_BYTES = 1 << 20;

    private long window;
    private final int maxMessageBytes;
    private long deliveredReliable;
    private long unconsumed;
    private long held;
    private long indexBytes;
    private long stated;
    private boolean full;
    private boolean due;

    ReceiveCredit(int windowBytes, int maxMessageBytes) {
        this.window = windowBytes;
        this.maxMessageBytes = maxMessageBytes;
        this.stated = windowBytes;
    }

    void onAttached() {
        due = deliveredReliable > 0 || full;
    }

    void onReliable(int cost) {
        deliveredReliable += cost;
        unconsumed += cost;
    }

    /** A sender that heeds the frame stops a window earlier. */
    boolean takeTracked(int length) {
        if (unconsumed >= 2 * window) {
            return false;
        }
        unconsumed += Streams.cost(length);
        return true;
    }

    void consumed(int bytes) {
        unconsumed = Math.max(0, unconsumed - bytes);
    }

    void hold(long bytes) {
        held += bytes;
    }

    /** Notes a change in the lanes' indices of held messages. An honest sender can need those, so the cap leaves them out. */
    void index(long bytes) {
        indexBytes += bytes;
    }

    /** The cap is what a sender that keeps the rules can reach at worst, so passing it is proof that it did not. */
    void checkCap() {
        if (held + unconsumed > 4 * (window + maxMessageBytes) + CONTROL_ALLOWANCE_BYTES) {
            throw new WireException("the sender ignores flow control");
        }
    }

    long held() {
        return held + indexBytes;
    }

    long unconsumed() {
        return unconsumed;
    }

    boolean isDue() {
        return due || limit() - stated >= window / 8 || isFull() != full;
    }

    void onFrameLost() {
        due = true;
    }

    void write(WireWriter out) {
        stated = Math.max(stated, limit());
        full = isFull();
        due = false;
        out.u8(Frames.CREDIT);
        out.varint(stated << 1 | (full ? 1 : 0));
    }

    void save(StateCodec.Writer out) {
        out.number(deliveredReliable);
        out.number(window);
    }

    /** The window never shrinks, since the sender may already have used what it was promised. */
    void restore(WireReader in) {
        deliveredReliable = StateCodec.number(in);
        window = Math.max(window, in.varint());
    }

    private long limit() {
        return deliveredReliable + window - unconsumed;
    }

    private boolean isFull() {
        return unconsumed >= (full ? window * 3 / 4 : window);
    }
}
