package dev.dimension.ecs.internal.wire;

import dev.dimension.ecs.internal.bits.BitReader;
import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.schema.Layout;
import java.util.function.ObjLongConsumer;

/**
 * Writes the same bits as {@link RowCodec#writeDelta} in one pass, for a layout with no blobs, from versions that lie in one
 * array. Most differences are small, so their codes come from a table, and a component's go to the writer together.
 */
public final class VersionCodec {
    private static final int TABLE_SIZE = 4096;
    private static final int LONGEST_CODE = 20;
    private static final int LENGTH_BITS = 5;
    private static final int LENGTH_MASK = (1 << LENGTH_BITS) - 1;
    /** For each difference from minus half the size on, its code above the code's length. */
    private static final int[] SMALLS = tableOf(BitWriter::writeSmallOrZero);

    private static final int[] NUMBERS = tableOf(BitWriter::writeNumber);

    private VersionCodec() {}

    private static int[] tableOf(ObjLongConsumer<BitWriter> code) {
        int[] table = new int[TABLE_SIZE];
        var out = new BitWriter();
        for (int i = 0; i < TABLE_SIZE; i++) {
            code.accept(out.clear(), i - TABLE_SIZE / 2);
            table[i] = (int) new BitReader(out.toBytes()).read(out.bits()) << LENGTH_BITS | out.bits();
        }
        return table;
    }

    /**
     * Writes how the version at {@code now} differs from what the reader expects.
     *
     * @param basis where the numbers of {@code span} ticks before the baseline start; -1 for no extrapolation
     */
    public static void writeDelta(
            BitWriter out, Layout layout, long[] versions, int now, int base, int basis, long age, long span) {
        int start = out.bits();
        long any = 0;
        long codes = 1; // The flag that it has changed.
        int length = 1;
        for (int i = 0; i < layout.size(); i++) {
            long difference = versions[now + i] - versions[base + i];
            boolean isExtrapolated = basis >= 0 && layout.moves(i);
            if (isExtrapolated) {
                difference -= RowCodec.onward(versions[base + i] - versions[basis + i], age, span);
            }
            any |= difference;
            long index = difference + TABLE_SIZE / 2;
            boolean isBit = !isExtrapolated && layout.kind(i).isBit();
            if (!isBit && (index & -TABLE_SIZE) == 0 && length <= Long.SIZE - LONGEST_CODE) {
                int entry = (isExtrapolated ? SMALLS : NUMBERS)[(int) index];
                codes |= (long) (entry >>> LENGTH_BITS) << length;
                length += entry & LENGTH_MASK;
            } else {
                out.write(codes, length);
                codes = 0;
                length = 0;
                writeOne(out, difference, isBit, isExtrapolated);
            }
        }
        if (any == 0) {
            out.truncate(start);
            out.writeFlag(false);
        } else {
            out.write(codes, length);
        }
    }

    private static void writeOne(BitWriter out, long difference, boolean isBit, boolean isExtrapolated) {
        if (isBit) {
            out.writeFlag(difference != 0);
        } else if (isExtrapolated) {
            out.writeSmallOrZero(difference);
        } else {
            out.writeNumber(difference);
        }
    }
}
