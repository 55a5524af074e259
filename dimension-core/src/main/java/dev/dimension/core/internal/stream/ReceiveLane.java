package dev.dimension.core.internal.stream;

import dev.dimension.core.TransferProgress;
import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.core.internal.stats.Counters;
import dev.dimension.core.internal.wire.Frames;
import dev.dimension.core.internal.wire.Sequence;
import dev.dimension.core.internal.wire.WireException;
import dev.dimension.core.internal.wire.WireReader;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** The reliable messages of one channel at the receiver: each is delivered once, and in order unless it is unordered. */
final class ReceiveLane {
    /** Where a lane's messages go. */
    interface Outlet {
        void deliver(int lane, byte[] message, boolean marked);

        /** False once a callback has detached the session: nothing more may be delivered from this datagram. */
        boolean isOpen();
    }

    private static final byte ABSENT = 0;
    private static final byte HELD = 1;
    private static final byte HELD_MARKED = 2;
    private static final byte DELIVERED = 3;
    private static final byte[] NONE = {};
    private static final int FIRST_CAPACITY = 16;
    private static final int KEPT_CAPACITY = 16 * FIRST_CAPACITY;
    private static final int SLOT_BYTES = 5;

    private final int lane;
    private final int maxMessageBytes;
    private final ReceiveCredit credit;
    private final Outlet outlet;
    private final TreeMap<Long, Reassembler> partial = new TreeMap<>();
    private byte[][] held = new byte[0][];
    private byte[] states = NONE;
    /** The oldest number that has not been delivered. */
    private long next;
    /** How many slots are not {@link #ABSENT}. */
    private int ahead;

    ReceiveLane(int lane, int maxMessageBytes, ReceiveCredit credit, Outlet outlet) {
        this.lane = lane;
        this.maxMessageBytes = maxMessageBytes;
        this.credit = credit;
        this.outlet = outlet;
    }

    /** Reads a run or a fragment, and returns whether all of it was taken. */
    boolean read(int type, WireReader in, Counters counters) {
        boolean marked = (type & Frames.MARK) != 0;
        long sequence = Sequence.nearest(in.u24(), next);
        if (type >= Frames.FRAGMENT) {
            readFragment(sequence, marked, in, counters);
            return true;
        }
        for (; outlet.isOpen(); sequence++) {
            int header = in.varint();
            int length = header >>> 1;
            int at = in.skip(length);
            if (isNew(sequence, length)) {
                counters.receivedMessages++;
                accept(sequence, marked, Arrays.copyOfRange(in.array(), at, at + length));
            }
            if ((header & 1) == 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether the message with these low bits of its number is next, and nothing of a later one has come. */
    boolean awaitsOnly(int sequenceBits) {
        return Sequence.nearest(sequenceBits, next) == next && ahead == 0 && partial.isEmpty();
    }

    /** After {@link #awaitsOnly}: notes that the caller delivers the next messages itself. */
    void skip(int count) {
        next += count;
    }

    void addTo(WorkingSet set) {
        set.add(this).add(partial);
    }

    private void readFragment(long sequence, boolean marked, WireReader in, Counters counters) {
        int total = in.varint();
        int offset = in.varint();
        int length = in.varint();
        int at = in.skip(length);
        Reassembler.checkBounds(total, offset, length);
        if (!isNew(sequence, total)) {
            return;
        }
        Reassembler message = partial.get(sequence);
        long before = message == null ? 0 : message.heldBytes();
        if (message == null) {
            message = new Reassembler(total);
            partial.put(sequence, message);
        }
        message.add(total, offset, in.array(), at, length);
        credit.hold(message.heldBytes() - before);
        if (message.isComplete()) {
            counters.receivedMessages++;
            accept(sequence, marked, message.message());
        }
    }

    private boolean isNew(long sequence, int length) {
        if (length > maxMessageBytes) {
            throw new WireException(
                    "a message of " + length + " bytes is over the receiver's maxMessageBytes of " + maxMessageBytes);
        }
        long distance = sequence - next;
        if (distance >= (lane == Frames.HELLO_LANE ? 1 - next : SendLane.WINDOW)) {
            throw new WireException("a message's number is outside the window");
        }
        return distance >= 0 && (ahead == 0 || distance >= states.length || states[slot(sequence)] == ABSENT);
    }

    /** All state is settled before each delivery, since the callback may detach the session and save it. */
    private void accept(long sequence, boolean marked, byte[] message) {
        Reassembler replaced = partial.isEmpty() ? null : partial.remove(sequence);
        if (replaced != null) {
            credit.hold(-replaced.heldBytes());
        }
        if (sequence == next) {
            next++;
            outlet.deliver(lane, message, marked);
            release();
        } else if (marked && lane < Streams.CHANNELS) {
            put(sequence, DELIVERED, NONE);
            outlet.deliver(lane, message, true);
        } else {
            put(sequence, marked ? HELD_MARKED : HELD, message);
        }
    }

    /** Delivers the held messages whose turn has come. */
    void release() {
        while (ahead > 0 && states[slot(next)] != ABSENT && outlet.isOpen()) {
            int slot = slot(next++);
            byte state = states[slot];
            byte[] message = held[slot];
            states[slot] = ABSENT;
            held[slot] = NONE;
            ahead--;
            if (state != DELIVERED) {
                credit.hold(-Streams.cost(message.length));
                outlet.deliver(lane, message, state == HELD_MARKED);
            }
        }
    }

    private void put(long sequence, byte state, byte[] message) {
        if (sequence - next >= states.length) {
            grow(Math.max(FIRST_CAPACITY, 2 * Integer.highestOneBit((int) (sequence - next))));
        }
        states[slot(sequence)] = state;
        held[slot(sequence)] = message;
        ahead++;
        credit.hold(state == DELIVERED ? 0 : Streams.cost(message.length));
    }

    private void grow(int capacity) {
        byte[][] newHeld = new byte[capacity][];
        byte[] newStates = new byte[capacity];
        for (long sequence = next; sequence < next + states.length; sequence++) {
            newHeld[(int) sequence & (capacity - 1)] = held[slot(sequence)];
            newStates[(int) sequence & (capacity - 1)] = states[slot(sequence)];
        }
        credit.index(countedBytes(capacity) - countedBytes(states.length));
        held = newHeld;
        states = newStates;
    }

    private static long countedBytes(int capacity) {
        return capacity > KEPT_CAPACITY ? (long) SLOT_BYTES * capacity : 0;
    }

    private int slot(long sequence) {
        return (int) sequence & (states.length - 1);
    }

    /** Gives back the storage that a long gap needed. */
    void trim() {
        if (ahead == 0 && states.length > KEPT_CAPACITY) {
            credit.index(-countedBytes(states.length));
            held = new byte[0][];
            states = NONE;
        }
    }

    void addTransfers(List<TransferProgress> transfers) {
        if (partial.isEmpty()) {
            return;
        }
        partial.values().stream()
                .limit(Streams.MAX_TRANSFERS_LISTED)
                .forEach(message -> transfers.add(
                        new TransferProgress(lane, false, message.receivedBytes(), message.totalBytes())));
    }

    void save(StateCodec.Writer out) {
        out.number(next);
        out.number(ahead);
        for (int distance = 0; distance < states.length; distance++) {
            int slot = slot(next + distance);
            if (states[slot] != ABSENT) {
                out.number(distance);
                out.number(states[slot]);
                out.block(held[slot]);
            }
        }
        out.number(partial.size());
        partial.forEach((sequence, message) -> {
            out.number(sequence - next);
            message.save(out);
        });
    }

    void restore(WireReader in) {
        next = StateCodec.number(in);
        for (int count = in.varint(); count > 0; count--) {
            long sequence = next + in.varint();
            int state = in.varint();
            StateCodec.require(isNew(sequence, 0) && state >= HELD && state <= DELIVERED);
            put(sequence, (byte) state, StateCodec.block(in));
        }
        for (int count = in.varint(); count > 0; count--) {
            long sequence = next + in.varint();
            Reassembler message = Reassembler.restore(in);
            StateCodec.require(isNew(sequence, message.totalBytes()) && partial.put(sequence, message) == null);
            credit.hold(message.heldBytes());
        }
    }
}
