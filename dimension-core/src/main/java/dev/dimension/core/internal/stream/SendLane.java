package dev.dimension.core.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.dimension.core.TransferProgress;
import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.core.internal.wire.Frames;
import dev.dimension.core.internal.wire.WireReader;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The reliable messages of one channel, from their acceptance until their ack. */
final class SendLane {
    /** How far a message's number may be ahead of the oldest one that is not acked. */
    static final int WINDOW = 1 << 15;

    /** Keeps the numbers in 2,048 datagrams, the replay window, well within the 24 bits that are sent. */
    private static final int MAX_STARTS_PER_DATAGRAM = 1024;
    /** Control takes no flow credit, so this is what bounds the memory that it needs at the receiver. */
    private static final int CONTROL_SPAN_BYTES = 256 << 10;

    private static final int MAX_REPEATED_BYTES = 256;
    private static final int MAX_REPEAT_SCAN = 256;
    private static final int FIRST_CAPACITY = 16;
    private static final int KEPT_CAPACITY = 16 * FIRST_CAPACITY;
    private static final byte[] NONE = {};

    private static final int MARKED = 1;
    private static final int ACKED = 2;
    /** Has bytes to send although it has started: it was lost, or is part way through its fragments. */
    private static final int OWED = 4;

    private static final int SPLIT = 8;
    /** The upper bits count eager repeats. */
    private static final int ONE_REPEAT = 16;

    private final int lane;
    private final boolean usesCredit;
    private final SendCredit credit;
    private final @Nullable DeliveryReports reports;
    private final RunWriter run;
    private final TreeMap<Long, Fragmenter> splits = new TreeMap<>();
    private byte[][] messages = new byte[FIRST_CAPACITY][];
    /** These outlast the messages, which are let go at their ack: a peer may leave a gap for as long as it likes. */
    private int[] lengths = new int[FIRST_CAPACITY];

    private byte[] flags = new byte[FIRST_CAPACITY];

    // base <= unstarted <= end
    private long base;
    private long unstarted;
    private long end;
    private int owedCount;
    private long owedFrom;
    private long pendingBytes;
    private long spanBytes;
    private long freshFrom;
    private long freshInFlush = -1;

    SendLane(int lane, SendCredit credit) {
        this(lane, credit, null);
    }

    /** Makes one that reports each message that it lets go of. */
    SendLane(int lane, SendCredit credit, @Nullable DeliveryReports reports) {
        this.reports = reports;
        this.lane = lane;
        this.usesCredit = lane < Streams.CHANNELS;
        this.credit = credit;
        this.run = new RunWriter(lane);
    }

    void add(byte[] message, boolean marked) {
        if (end - base == messages.length) {
            resize(2 * messages.length);
        } else if (slot(end) == 0 && messages.length > KEPT_CAPACITY) {
            // Under G1, each store into an array that has grown old costs a fence, which stalls the next message's
            // loads.
            messages = messages.clone();
        }
        int slot = slot(end++);
        messages[slot] = message;
        lengths[slot] = message.length;
        flags[slot] = (byte) (marked ? MARKED : 0);
        pendingBytes += Streams.cost(message.length);
    }

    long base() {
        return base;
    }

    long end() {
        return end;
    }

    long pendingBytes() {
        return pendingBytes;
    }

    boolean isDrained() {
        return base == end;
    }

    boolean hasWork() {
        return owedCount > 0 || unstarted < end;
    }

    /** Writes what is owed and then new messages, as far as room and credit go. */
    void write(DatagramBuilder builder, long flush) {
        if (freshInFlush != flush) {
            freshInFlush = flush;
            freshFrom = unstarted;
        }
        while (writeOwed(builder) && writeNew(builder)) {
            // A new message was split, so its fragments are owed now.
        }
        run.finish(builder, SentFrames.RUN);
    }

    void addTo(WorkingSet set) {
        set.add(this).add(run).add(messages).add(flags).add(lengths);
    }

    private boolean writeOwed(DatagramBuilder builder) {
        for (owedFrom = Math.max(owedFrom, base); owedCount > 0; owedFrom++) {
            int slot = slot(owedFrom);
            if (!has(slot, OWED)) {
                continue;
            }
            byte[] message = messages[slot];
            if (!has(slot, SPLIT) && message.length > builder.maxWholeBytes) {
                split(owedFrom, false, true);
            }
            if (has(slot, SPLIT)) {
                run.finish(builder, SentFrames.RUN);
                int type = Frames.FRAGMENT | (has(slot, MARKED) ? Frames.MARK : 0) | lane;
                if (!splitOf(owedFrom).write(builder, type, owedFrom)) {
                    return false;
                }
            } else if (run.append(builder, SentFrames.RUN, owedFrom, has(slot, MARKED), message)) {
                builder.counters.resentBytes += message.length;
            } else {
                return false;
            }
            flags[slot] &= MARKED | SPLIT;
            owedCount--;
        }
        return true;
    }

    /** Returns true if it stopped at a message that it has split. */
    private boolean writeNew(DatagramBuilder builder) {
        long stop = Math.min(end, Math.min(base + WINDOW, unstarted + MAX_STARTS_PER_DATAGRAM));
        while (unstarted < stop && (usesCredit ? credit.isOpen(spanBytes) : spanBytes < maxSpanBytes())) {
            int slot = slot(unstarted);
            byte[] message = messages[slot];
            boolean large = credit.isLarge(message.length);
            boolean whole = !large && message.length <= builder.maxWholeBytes;
            if (whole
                    ? !run.append(builder, SentFrames.RUN, unstarted, has(slot, MARKED), message)
                    : large && !credit.hasRoomForLarge(message.length)) {
                return false;
            }
            if (usesCredit && !large) {
                credit.charge(message.length);
            }
            spanBytes += Streams.cost(message.length);
            builder.counters.sentMessages++;
            unstarted++;
            if (!whole) {
                split(unstarted - 1, large, false);
                owe(unstarted - 1);
                return true;
            }
        }
        return false;
    }

    private int maxSpanBytes() {
        return lane == Frames.BACKGROUND_LANE ? Streams.BACKGROUND_SPAN_BYTES : CONTROL_SPAN_BYTES;
    }

    /**
     * Eager resend: small unacked messages of earlier flushes ride again, oldest first.
     *
     * @param roomToLeave the room at which the budget is spent
     */
    void writeRepeats(DatagramBuilder builder, long flush, int repeats, int roomToLeave) {
        long stop = Math.min(repeatableEnd(flush), base + MAX_REPEAT_SCAN);
        for (long sequence = base; sequence < stop; sequence++) {
            int slot = slot(sequence);
            if (!isRepeatable(slot, repeats) || builder.frames.carriesWhole(lane, sequence)) {
                continue;
            }
            if (builder.out.remaining() - messages[slot].length < roomToLeave
                    || !run.append(builder, SentFrames.REPEAT, sequence, has(slot, MARKED), messages[slot])) {
                break;
            }
            flags[slot] = (byte) (flags[slot] + ONE_REPEAT);
        }
        run.finish(builder, SentFrames.REPEAT);
    }

    private long repeatableEnd(long flush) {
        return freshInFlush == flush ? freshFrom : unstarted;
    }

    private boolean isRepeatable(int slot, int repeats) {
        return !has(slot, ACKED | OWED | SPLIT)
                && flags[slot] / ONE_REPEAT < repeats
                && messages[slot].length <= MAX_REPEATED_BYTES;
    }

    /** Makes the datagram carry every unacked message below {@code stop}, and returns false if it cannot. */
    boolean writeAllBelow(DatagramBuilder builder, long stop) {
        if (stop > unstarted || stop - base > MAX_REPEAT_SCAN) {
            return false;
        }
        int needed = 0;
        for (long sequence = base; sequence < stop; sequence++) {
            if (isMissingFrom(builder, sequence)) {
                needed += messages[slot(sequence)].length + DatagramBuilder.WHOLE_OVERHEAD_BYTES;
                if (needed > builder.out.remaining() / 2) {
                    return false;
                }
            }
        }
        for (long sequence = base; sequence < stop; sequence++) {
            if (isMissingFrom(builder, sequence)) {
                run.append(builder, SentFrames.REPEAT, sequence, has(slot(sequence), MARKED), messages[slot(sequence)]);
            }
        }
        run.finish(builder, SentFrames.REPEAT);
        return true;
    }

    boolean isAllCarriedBelow(DatagramBuilder builder, long stop) {
        for (long sequence = base; sequence < stop; sequence++) {
            if (isMissingFrom(builder, sequence)) {
                return false;
            }
        }
        return true;
    }

    private boolean isMissingFrom(DatagramBuilder builder, long sequence) {
        return !has(slot(sequence), ACKED) && !builder.frames.carriesWhole(lane, sequence);
    }

    void onAcked(SentFrames frames, int entry) {
        long first = frames.sequence(entry);
        if (frames.kind(entry) != SentFrames.FRAGMENT) {
            long stop = first + frames.length(entry);
            for (long sequence = Math.max(first, base); sequence < stop; sequence++) {
                acknowledge(sequence);
            }
        } else if (isOutstanding(first)) {
            Fragmenter split = splitOf(first);
            split.onAcked(frames.offset(entry), frames.length(entry));
            if (split.ackedBytes() == split.message.length) {
                acknowledge(first);
            } else if (!split.hasWork()) {
                settle(slot(first));
            }
        }
        for (; base < unstarted && has(slot(base), ACKED); base++) {
            spanBytes -= Streams.cost(lengths[slot(base)]);
        }
    }

    void onLost(SentFrames frames, int entry) {
        long first = frames.sequence(entry);
        if (frames.kind(entry) == SentFrames.RUN) {
            for (long sequence = first; sequence < first + frames.length(entry); sequence++) {
                // One that has been split since is looked after by its fragments.
                if (isOutstanding(sequence) && !has(slot(sequence), SPLIT)) {
                    owe(sequence);
                }
            }
        } else if (frames.kind(entry) == SentFrames.FRAGMENT && isOutstanding(first)) {
            Fragmenter split = splitOf(first);
            split.onLost(frames.offset(entry), frames.length(entry));
            if (split.hasWork()) {
                owe(first);
            }
        }
    }

    private void acknowledge(long sequence) {
        int slot = slot(sequence);
        if (has(slot, ACKED)) {
            return;
        }
        int length = lengths[slot];
        if (has(slot, SPLIT) && requireNonNull(splits.remove(sequence)).large) {
            credit.onLargeAcked(length);
            if (usesCredit) {
                credit.charge(length);
            }
        }
        settle(slot);
        if (reports != null) {
            reports.released(messages[slot]);
        }
        flags[slot] = ACKED;
        messages[slot] = NONE;

        pendingBytes -= Streams.cost(length);
    }

    private boolean isOutstanding(long sequence) {
        return sequence >= base && !has(slot(sequence), ACKED);
    }

    private void owe(long sequence) {
        int slot = slot(sequence);
        if (!has(slot, OWED)) {
            flags[slot] |= OWED;
            owedFrom = owedCount++ == 0 ? sequence : Math.min(owedFrom, sequence);
        }
    }

    private void settle(int slot) {
        if (has(slot, OWED)) {
            flags[slot] &= ~OWED;
            owedCount--;
        }
    }

    private void split(long sequence, boolean large, boolean sentBefore) {
        byte[] message = messages[slot(sequence)];
        flags[slot(sequence)] |= SPLIT;
        splits.put(sequence, new Fragmenter(message, large, sentBefore));
        if (large) {
            credit.onLargeStarted(message.length);
        }
    }

    private Fragmenter splitOf(long sequence) {
        return requireNonNull(splits.get(sequence));
    }

    void addTransfers(List<TransferProgress> transfers) {
        if (splits.isEmpty()) {
            return;
        }
        splits.values().stream()
                .limit(Streams.MAX_TRANSFERS_LISTED)
                .forEach(split ->
                        transfers.add(new TransferProgress(lane, true, split.ackedBytes(), split.message.length)));
    }

    /** Gives back the storage that a burst needed. */
    void trim() {
        if (isDrained() && messages.length > KEPT_CAPACITY) {
            resize(FIRST_CAPACITY);
        }
    }

    /** Which fragments were acked is not saved: the receiver drops those that it has. */
    void save(StateCodec.Writer out) {
        out.number(base);
        out.number(unstarted - base);
        out.number(end - base);
        for (long sequence = base; sequence < end; sequence++) {
            int slot = slot(sequence);
            boolean large = has(slot, SPLIT) && splitOf(sequence).large;
            out.number((flags[slot] & (MARKED | ACKED)) | (large ? SPLIT : 0));
            out.block(messages[slot]);
        }
    }

    void restore(WireReader in) {
        base = end = StateCodec.number(in);
        int started = in.varint();
        int count = in.varint();
        StateCodec.require(started <= Math.min(count, WINDOW));
        unstarted = base + started;
        for (int i = 0; i < count; i++) {
            int saved = in.varint();
            byte[] message = StateCodec.block(in);
            StateCodec.require(saved == ACKED ? i > 0 && i < started : (saved & ~(MARKED | SPLIT)) == 0);
            StateCodec.require((saved & SPLIT) == 0 || (i < started && message.length > 0));
            add(message, (saved & MARKED) != 0);
            spanBytes += i < started ? Streams.cost(message.length) : 0;
            if (saved == ACKED) {
                acknowledge(base + i);
            } else if (i < started) {
                owe(base + i);
            }
            if ((saved & SPLIT) != 0) {
                split(base + i, true, true);
            }
        }
    }

    private void resize(int capacity) {
        byte[][] newMessages = new byte[capacity][];
        byte[] newFlags = new byte[capacity];
        int[] newLengths = new int[capacity];
        for (long sequence = base; sequence < end; sequence++) {
            newMessages[(int) sequence & (capacity - 1)] = messages[slot(sequence)];
            newFlags[(int) sequence & (capacity - 1)] = flags[slot(sequence)];
            newLengths[(int) sequence & (capacity - 1)] = lengths[slot(sequence)];
        }
        messages = newMessages;
        flags = newFlags;
        lengths = newLengths;
    }

    private int slot(long sequence) {
        return (int) sequence & (flags.length - 1);
    }

    private boolean has(int slot, int flag) {
        return (flags[slot] & flag) != 0;
    }
}
