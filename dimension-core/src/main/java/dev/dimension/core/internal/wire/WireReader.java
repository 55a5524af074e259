package dev.dimension.core.internal.wire;

import java.util.Arrays;

/** Reads big-endian fields and varints from part of an array. Every read past the end throws {@link WireException}. */
public final class WireReader {
    private byte[] bytes;
    private int position;
    private int limit;

    public WireReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public WireReader(byte[] bytes, int position, int limit) {
        this.bytes = bytes;
        this.position = position;
        this.limit = limit;
    }

    public void reset(byte[] newBytes, int newPosition, int newLimit) {
        bytes = newBytes;
        position = newPosition;
        limit = newLimit;
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return limit - position;
    }

    /** Steps over {@code count} bytes, and returns where they start in {@link #array}. */
    public int skip(int count) {
        if (count < 0 || count > limit - position) {
            throw new WireException("a field is cut short");
        }
        position += count;
        return position - count;
    }

    public int u8() {
        return bytes[skip(1)] & 0xFF;
    }

    public int u24() {
        int at = skip(3);
        return (bytes[at] & 0xFF) << 16 | (bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF);
    }

    /** A number of {@code count} bytes, at most 8. */
    public long fixed(int count) {
        int at = skip(count);
        long value = 0;
        for (int i = 0; i < count; i++) {
            value = value << 8 | (bytes[at + i] & 0xFF);
        }
        return value;
    }

    /** A varint below 2^31. */
    public int varint() {
        if (position < limit && bytes[position] >= 0) {
            return bytes[position++];
        }
        long value = varlong();
        if (value > Integer.MAX_VALUE) {
            throw new WireException("a number is too large");
        }
        return (int) value;
    }

    /** A varint of at most nine bytes, so never negative. */
    public long varlong() {
        long value = 0;
        for (int shift = 0; shift < 63; shift += 7) {
            int next = u8();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new WireException("a number is too large");
    }

    public byte[] bytes(int count) {
        int at = skip(count);
        return Arrays.copyOfRange(bytes, at, at + count);
    }
}
