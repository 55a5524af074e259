package dev.dimension.ecs.internal.schema;

import dev.dimension.ecs.internal.bits.BitReader;
import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.packets.internal.value.ValueType;
import dev.dimension.packets.internal.value.WireInput;
import dev.dimension.packets.internal.value.WireOutput;
import java.util.ArrayList;
import java.util.List;

/** The slots of one type as one side sends them. It needs no class, so it can describe the other side's too. */
public final class Layout {
    public static final int MAX_SLOTS = 1024;

    private static final List<SlotType.Kind> KINDS = List.of(SlotType.Kind.values());

    private final String name;
    private final SlotType[] slots;
    /** Of each slot, side by side for the loops of a send. */
    private final SlotType.Kind[] kinds;

    private final double[] steps;

    Layout(String name, List<SlotType> slots) {
        this.name = name;
        this.slots = slots.toArray(new SlotType[0]);
        kinds = new SlotType.Kind[slots.size()];
        steps = new double[slots.size()];
        for (int i = 0; i < kinds.length; i++) {
            kinds[i] = this.slots[i].kind();
            steps[i] = kinds[i] == SlotType.Kind.QUANTIZED ? this.slots[i].step() : 0;
        }
    }

    public SlotType.Kind kind(int slot) {
        return kinds[slot];
    }

    /** Whether a delta may extrapolate the slot. */
    public boolean moves(int slot) {
        SlotType.Kind kind = kinds[slot];
        return kind == SlotType.Kind.QUANTIZED || kind == SlotType.Kind.WHOLE || kind == SlotType.Kind.FLOAT;
    }

    public String name() {
        return name;
    }

    public int size() {
        return slots.length;
    }

    public SlotType slot(int index) {
        return slots[index];
    }

    /** Turns a plain row into wire form. */
    public void toWire(Row row, int at) {
        for (int i = 0; i < slots.length; i++) {
            row.numbers[at + i] = slots[i].toWire(row.numbers[at + i]);
        }
    }

    /** Writes plain numbers into the start of another array, in wire form. Returns whether they differ from the former ones. */
    public boolean toWire(long[] plain, int at, long[] wire, long[] former, int formerAt) {
        long difference = 0;
        for (int i = 0; i < steps.length; i++) {
            wire[i] = steps[i] > 0 ? SlotType.quantize(plain[at + i], steps[i]) : slots[i].toWire(plain[at + i]);
            difference |= wire[i] ^ former[formerAt + i];
        }
        return difference != 0;
    }

    /** Turns a row in wire form into a plain one. */
    public void toPlain(Row row, int at) {
        for (int i = 0; i < slots.length; i++) {
            row.numbers[at + i] = slots[i].toPlain(row.numbers[at + i]);
        }
    }

    /** Writes numbers in wire form into the start of another array, as plain ones. */
    public void toPlain(long[] wire, int at, long[] plain) {
        for (int i = 0; i < slots.length; i++) {
            plain[i] = steps[i] > 0
                    ? Double.doubleToRawLongBits((double) wire[at + i] * steps[i])
                    : slots[i].toPlain(wire[at + i]);
        }
    }

    /** The name, the number of slots, and for each its name, its kind in 4 bits, and its step or detail. */
    public void write(BitWriter out) {
        out.writeString(name);
        out.writeCount(slots.length);
        for (SlotType slot : slots) {
            out.writeString(slot.name());
            out.write(KINDS.indexOf(slot.kind()), 4);
            if (slot.kind() == SlotType.Kind.QUANTIZED) {
                out.write(Double.doubleToLongBits(slot.step()), 64);
            } else if (slot.detail() != null) {
                var detail = new WireOutput(32);
                slot.detail().write(detail);
                out.writeBytes(detail.toBytes());
            }
        }
    }

    public static Layout read(BitReader in) {
        String name = in.readString();
        List<SlotType> slots = new ArrayList<>();
        for (int left = in.readCount(MAX_SLOTS); left > 0; left--) {
            slots.add(readSlot(in));
        }
        return new Layout(name, slots);
    }

    private static SlotType readSlot(BitReader in) {
        String name = in.readString();
        int code = (int) in.read(4);
        BitReader.require(code < KINDS.size(), "a field is of an unknown kind");
        SlotType.Kind kind = KINDS.get(code);
        if (kind == SlotType.Kind.QUANTIZED) {
            double step = Double.longBitsToDouble(in.read(64));
            BitReader.require(step > 0 && Double.isFinite(step), "a step is not above zero");
            return new SlotType(name, kind, step, null);
        }
        boolean detailed = kind == SlotType.Kind.CHOICE || kind == SlotType.Kind.VALUE;
        return new SlotType(name, kind, 0, detailed ? ValueType.read(new WireInput(in.readBytes())) : null);
    }
}
