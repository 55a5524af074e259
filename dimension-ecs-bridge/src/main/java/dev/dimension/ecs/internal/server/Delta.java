package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.bits.BitWriter;

/**
 * One entity's changes against one {@link Baseline}, as encoded in this send. Every client with that baseline gets these bits.
 * Its <em>head</em> is one number: the ticks since the baseline, which are zero for whole values; the ticks since the entity
 * stopped resting, or zero; and whether it is extrapolated.
 */
final class Delta {
    /** A baseline that is older gives way to whole values. */
    static final long MAX_AGE = Integer.MAX_VALUE;
    /** The head of whole values, which a message starts with. */
    static final long WHOLE = 0;

    long head;
    /** Where its bits lie in the {@link DeltaCache}. */
    int start;

    int end;
    /** Where the {@link DeltaWriter} notes what each component took. */
    int sharesStart;

    int sharesEnd;
    /** How many clients were sent it. */
    int uses;

    static long headOf(long age, long rest, boolean isExtrapolated) {
        return age << 32 | rest << 1 | (isExtrapolated ? 1 : 0);
    }

    static boolean isExtrapolated(long head) {
        return (head & 1) != 0;
    }

    /** Writes the gap to the entity before it in a message, and its head unless that one's is the same. */
    static void writeHeader(BitWriter out, long gap, long head, long previousHead) {
        if (gap == 0 && head == previousHead) {
            out.write(0b01, 2);
        } else {
            out.writeCount(gap);
            writeHead(out, head, previousHead);
        }
    }

    static void writeHead(BitWriter out, long head, long previousHead) {
        if (out.writeFlag(head != previousHead)) {
            out.writeCount(head >>> 32);
            if (!out.writeFlag(isExtrapolated(head))) {
                out.writeCount(head >>> 1 & MAX_AGE);
            }
        }
    }
}
