package dev.dimension.ecs.internal.wire;

import dev.dimension.ecs.internal.bits.BitReader;
import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.schema.Blob;
import dev.dimension.ecs.internal.schema.Layout;
import dev.dimension.ecs.internal.schema.Row;
import dev.dimension.ecs.internal.schema.SlotType;

/**
 * Writes the slots of one component, in wire form, whole or as differences.
 *
 * <table>
 * <caption>One slot; the codes are {@link BitWriter}'s</caption>
 * <tr><th>Kind<th>Whole<th>Delta
 * <tr><td>flag, presence<td>1 bit<td>1 bit: flipped
 * <tr><td>float, double<td>32 or 64 bits<td>as a number
 * <tr><td>other numbers<td>number<td>0 as expected; or 1 and the difference, as a small code if extrapolated, else a step
 * <tr><td>blob<td>bytes<td>0 unchanged; or 1 and the bytes or a {@link BlobPatch}
 * </table>
 *
 * A delta opens with one bit, and ends there if that is 0: every slot is as expected. Its length never depends on the
 * baseline's values, so a reader that lacks them can still skip it.
 */
public final class RowCodec {
    private RowCodec() {}

    public static void writeWhole(BitWriter out, Layout layout, Row row, int at) {
        for (int i = 0; i < layout.size(); i++) {
            long value = row.numbers[at + i];
            switch (layout.slot(i).kind()) {
                case FLAG, PRESENCE -> out.write(value, 1);
                case FLOAT -> out.write(value, 32);
                case DOUBLE -> out.write(value, 64);
                case REFERENCES, VALUE -> out.writeBytes(row.blob(at + i).bytes());
                case WHOLE, QUANTIZED, CHOICE, REFERENCE -> out.writeNumber(value);
            }
        }
    }

    public static void readWhole(BitReader in, Layout layout, Row row, int at) {
        for (int i = 0; i < layout.size(); i++) {
            switch (layout.slot(i).kind()) {
                case FLAG, PRESENCE -> row.numbers[at + i] = in.read(1);
                case FLOAT -> row.numbers[at + i] = (int) in.read(32);
                case DOUBLE -> row.numbers[at + i] = in.read(64);
                case REFERENCES, VALUE -> row.setBlob(at + i, new Blob(in.readBytes()));
                case WHOLE, QUANTIZED, CHOICE, REFERENCE -> row.numbers[at + i] = in.readNumber();
            }
        }
    }

    /**
     * Writes how the slots at {@code at} differ from those that the reader expects.
     *
     * @param patches whether the reader understands a {@link BlobPatch}
     */
    public static void writeDelta(
            BitWriter out, Layout layout, Row row, int at, Row expected, boolean extrapolated, boolean patches) {
        if (!out.writeFlag(!row.same(at, expected, 0, layout.size()))) {
            return;
        }
        for (int i = 0; i < layout.size(); i++) {
            SlotType.Kind kind = layout.slot(i).kind();
            long difference = row.numbers[at + i] - expected.numbers[i];
            if (kind.isBlob()) {
                writeBlobDelta(out, row.blob(at + i), expected.blob(i), patches);
            } else if (out.writeFlag(difference != 0) && !kind.isBit()) {
                if (extrapolated && layout.moves(i)) {
                    out.writeSmall(difference);
                } else {
                    out.writeStep(difference);
                }
            }
        }
    }

    private static void writeBlobDelta(BitWriter out, Blob blob, Blob expected, boolean patches) {
        if (!out.writeFlag(!blob.sameAs(expected))) {
            return;
        }
        if (patches) {
            BlobPatch.write(out, expected.bytes(), blob.bytes());
        } else {
            out.writeBytes(blob.bytes());
        }
    }

    /**
     * Changes the expected slots at {@code at} into the writer's.
     *
     * @param hasBaseline false to skip the delta, after which the slots mean nothing
     */
    public static void readDelta(
            BitReader in, Layout layout, Row row, int at, boolean extrapolated, boolean hasBaseline) {
        if (!in.readFlag()) {
            return;
        }
        for (int i = 0; i < layout.size(); i++) {
            SlotType.Kind kind = layout.slot(i).kind();
            if (!in.readFlag()) {
                continue;
            }
            if (kind.isBlob()) {
                row.setBlob(
                        at + i,
                        new Blob(BlobPatch.read(
                                in, hasBaseline ? row.blob(at + i).bytes() : null)));
            } else if (kind.isBit()) {
                row.numbers[at + i] ^= 1;
            } else {
                row.numbers[at + i] += extrapolated && layout.moves(i) ? in.readSmall() : in.readStep();
            }
        }
    }

    /**
     * Carries a baseline on for {@code age} ticks at the pace that it had kept over the {@code span} ticks before. A
     * plain difference grows with the round trip; what is left after this is near zero for anything that moves steadily.
     *
     * @param before holds the numbers as they were {@code span} ticks before the baseline
     */
    public static void extrapolate(Layout layout, Row row, int at, long[] before, int beforeAt, long age, long span) {
        for (int i = 0; i < layout.size(); i++) {
            if (layout.moves(i)) {
                row.numbers[at + i] += onward(row.numbers[at + i] - before[beforeAt + i], age, span);
            }
        }
    }

    static long onward(long moved, long age, long span) {
        boolean isSteady = age == span && moved == (int) moved && age < 1 << 30; // Then the division is exact.
        return isSteady || moved == 0 ? moved : Math.floorDiv(2 * moved * age + span, 2 * span);
    }
}
