package dev.dimension.ecs.internal.server;

import static dev.dimension.core.internal.backport.Backports.rangesEqual;

import dev.dimension.ecs.internal.bits.BitWriter;
import java.util.Arrays;

/**
 * An update that is being written: its own bits, and where stretches of {@link Piece}s go between them. Those are copied
 * only if no other client's update came out the same, which the few bits and places here are enough to tell.
 */
final class UpdateBuilder {
    /** A splice is a place in the update's own bits, and the start and end of a stretch in the pieces' bits. */
    private static final int SPLICE = 3;

    final BitWriter own = new BitWriter();

    private int[] splices = {};
    private int splicesEnd;
    private int splicedBits;

    int bits() {
        return own.bits() + splicedBits;
    }

    int bytes() {
        return (bits() + 7) >>> 3;
    }

    boolean hasSplices() {
        return splicesEnd > 0;
    }

    void clear() {
        own.clear();
        splicesEnd = 0;
        splicedBits = 0;
    }

    void splice(int start, int end) {
        if (splicesEnd == splices.length) {
            splices = Arrays.copyOf(splices, 2 * splicesEnd + SPLICE);
        }
        splices[splicesEnd++] = own.bits();
        splices[splicesEnd++] = start;
        splices[splicesEnd++] = end;
        splicedBits += end - start;
    }

    /** Within one send. */
    boolean sameAs(UpdateBuilder other) {
        return own.sameAs(other.own) && rangesEqual(splices, 0, splicesEnd, other.splices, 0, other.splicesEnd);
    }

    void copyFrom(UpdateBuilder other) {
        own.clear().append(other.own, 0, other.own.bits());
        splices = splices.length < other.splicesEnd ? new int[other.splices.length] : splices;
        System.arraycopy(other.splices, 0, splices, 0, other.splicesEnd);
        splicesEnd = other.splicesEnd;
        splicedBits = other.splicedBits;
    }

    byte[] toBytes(BitWriter pieceBits, BitWriter scratch) {
        if (!hasSplices()) {
            return own.toBytes();
        }
        scratch.clear();
        int copied = 0;
        for (int i = 0; i < splicesEnd; i += SPLICE) {
            scratch.append(own, copied, splices[i]);
            scratch.append(pieceBits, splices[i + 1], splices[i + 2]);
            copied = splices[i];
        }
        scratch.append(own, copied, own.bits());
        return scratch.toBytes();
    }
}
