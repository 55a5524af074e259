package dev.dimension.packets.internal.value;

import com.esotericsoftware.kryo.io.Input;
import dev.dimension.core.internal.backport.Backports;
import dev.dimension.packets.MalformedPacketException;
import dev.dimension.packets.internal.model.Names;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Kryo's input over bytes that nobody vouches for. It bounds lengths by the bytes left, nesting by a depth, and what is
 * allocated by a budget. Each fault is a {@link MalformedPacketException}. The array is never changed.
 */
public final class WireInput extends Input {
    private static final char REPLACEMENT = 0xFFFD;
    /** The JDK keeps a table of the powers of ten that shorter decimals need. */
    private static final int LONG_DECIMAL_BYTES = 128;

    // Bounding each length by the bytes left is not enough: nested lists can each claim all of them, and one byte can
    // stand for an object with a hundred fields that the sender's schema leaves out.
    private long heapBudget;
    private long heapLeft;
    private int depth;
    private @Nullable List<Runnable> deferred;
    private int longestDecimalBytes;
    private int lastLongDecimal = -1;
    private @Nullable References references;

    public WireInput(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public WireInput(byte[] bytes, int offset, int end) {
        super(bytes, offset, end - offset);
        heapBudget = Limits.heapBudget(end - offset);
        heapLeft = heapBudget;
    }

    /** Becomes as a new input for the array from that offset on. */
    public WireInput restart(byte[] bytes, int offset) {
        setBuffer(bytes, offset, bytes.length - offset);
        setVariableLengthEncoding(true);
        heapBudget = heapLeft = Limits.heapBudget(remaining());
        depth = longestDecimalBytes = 0;
        lastLongDecimal = -1;
        deferred = null;
        references = null;
        return this;
    }

    @Override
    protected int require(int required) {
        int left = limit - position;
        if (left < required) {
            throw new MalformedPacketException("the bytes end in the middle of a value");
        }
        return left;
    }

    public int remaining() {
        return limit - position;
    }

    public void expectEnd() {
        if (position != limit) {
            throw new MalformedPacketException(remaining() + " bytes follow the last field");
        }
    }

    /** Requires that a block's content has ended just where its length said. */
    void expectPosition(int end) {
        if (position != end) {
            throw new MalformedPacketException("a value does not end where its length says");
        }
    }

    /** Puts off the filling of a sorted collection, whose comparator may read fields that have not arrived yet. */
    void defer(Runnable filling) {
        deferred = deferred == null ? new ArrayList<>() : deferred;
        deferred.add(filling);
    }

    int deferredCount() {
        return deferred == null ? 0 : deferred.size();
    }

    /** Runs what has been put off since {@link #deferredCount} was {@code mark}. */
    public void runDeferred(int mark) {
        if (deferred != null) {
            List<Runnable> due = deferred.subList(mark, deferred.size());
            due.forEach(Runnable::run);
            due.clear();
        }
    }

    /** Notes, for {@link KeyGuard}, that a {@code BigDecimal} of that many bytes starts here. */
    void noteDecimal(int bytes) {
        if (bytes >= LONG_DECIMAL_BYTES) {
            longestDecimalBytes = Math.max(longestDecimalBytes, bytes);
            lastLongDecimal = position;
        }
    }

    int longestDecimalBytes() {
        return longestDecimalBytes;
    }

    boolean hasReadLongDecimalSince(int start) {
        return lastLongDecimal >= start;
    }

    /** Has references to entities read as those of a world. */
    public WireInput withReferences(@Nullable References world) {
        references = world;
        return this;
    }

    @Nullable
    References references() {
        return references;
    }

    /** Reads a number of things that each take at least a byte. */
    public int readCount() {
        return bounded(readVarInt(true));
    }

    /** As {@link #readCount}, with -1 for null. */
    int readCountOrNull() {
        int count = readVarInt(true);
        return count == 0 ? -1 : bounded(count - 1);
    }

    private int bounded(int count) {
        if (count < 0 || count > remaining()) {
            throw new MalformedPacketException(
                    "a length of " + Integer.toUnsignedString(count) + " with " + remaining() + " bytes left");
        }
        return count;
    }

    public boolean readFlag() {
        byte flag = readByte();
        if ((flag & ~1) != 0) {
            throw new MalformedPacketException("a boolean that is neither 0 nor 1");
        }
        return flag == 1;
    }

    public String readText() {
        return text(readCount());
    }

    @Nullable
    String readTextOrNull() {
        int length = readCountOrNull();
        return length < 0 ? null : text(length);
    }

    private String text(int length) {
        if (length == 0) {
            return "";
        }
        charge(Limits.STRING + 2L * length);
        var text = new String(buffer, position, length, StandardCharsets.UTF_8);
        // The decoder puts three bytes' worth in the place of each bad one, so the text could not be sent on.
        if (text.indexOf(REPLACEMENT) >= 0) {
            byte[] again = text.getBytes(StandardCharsets.UTF_8);
            if (!Backports.rangesEqual(again, 0, again.length, buffer, position, position + length)) {
                throw new MalformedPacketException("a text that is not UTF-8");
            }
        }
        position += length;
        return text;
    }

    /** Reads the name of a type, field or constant, which is then safe to put in a log line. */
    public String readName() {
        String name = readText();
        if (!Names.isValid(name)) {
            throw new MalformedPacketException("a name that is empty, too long or not printable");
        }
        return name;
    }

    public byte[] readBlock() {
        return take(readCount());
    }

    public byte[] readRest() {
        return take(remaining());
    }

    byte[] take(int length) {
        require(length);
        charge(Limits.ARRAY + (long) length);
        position += length;
        return Arrays.copyOfRange(buffer, position - length, position);
    }

    /** Accounts for heap that is about to be allocated. */
    public void charge(long heapBytes) {
        heapLeft -= heapBytes;
        if (heapLeft < 0) {
            throw new MalformedPacketException(
                    "decoding would cost more than " + Limits.HEAP_BYTES_PER_WIRE_BYTE + " times the bytes received");
        }
    }

    /** The estimated heap of all that has been read. */
    public long charged() {
        return heapBudget - heapLeft;
    }

    void enter() {
        if (++depth > Limits.MAX_VALUE_DEPTH) {
            throw new MalformedPacketException("values are nested more than " + Limits.MAX_VALUE_DEPTH + " deep");
        }
    }

    void leave() {
        depth--;
    }
}
