package dev.dimension.endpoint.internal.netty;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelConfig;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.util.UncheckedBooleanSupplier;

/**
 * Sizes each read of one socket. Netty asks {@code recvmmsg} for as many datagrams as the buffer has slots, and pays
 * for each slot whether it fills or not, so the batch follows the traffic. A batch that comes back short has emptied
 * the socket, which spares the call that would only say so.
 */
@SuppressWarnings("deprecation") // Netty's own interface returns the deprecated Handle.
final class ReadBatches implements RecvByteBufAllocator, RecvByteBufAllocator.ExtendedHandle {
    private static final int MIN_SLOTS = 4;
    private static final int MAX_SLOTS = 64;

    /** The most that the kernel joins into one buffer. */
    static final int JOINED_SLOT_BYTES = 64 << 10;

    private static final int MAX_JOINED_SLOTS = 8;

    /** After this many datagrams the loop sends its answers, and serves its timers and other sockets. */
    private static final int MAX_DATAGRAMS_AT_ONCE = 256;

    private int slotBytes;
    private int maxSlots = MAX_SLOTS;
    private final boolean batched;
    private int slots;
    private int lastRead;
    private int totalRead;
    private int lastBytes;
    private int attemptedBytes;

    ReadBatches(int slotBytes, boolean batched) {
        this.slotBytes = slotBytes;
        this.batched = batched;
        this.slots = batched ? MIN_SLOTS : 1;
    }

    /** From now on a slot may have to hold many datagrams. */
    void widenSlots() {
        slotBytes = JOINED_SLOT_BYTES;
        slots = MIN_SLOTS;
        maxSlots = MAX_JOINED_SLOTS;
    }

    @Override
    public Handle newHandle() {
        return this;
    }

    @Override
    public void reset(ChannelConfig config) {
        totalRead = 0;
    }

    @Override
    public ByteBuf allocate(ByteBufAllocator allocator) {
        lastRead = 0;
        return allocator.directBuffer(guess(), guess());
    }

    @Override
    public int guess() {
        return slots * slotBytes;
    }

    @Override
    public void incMessagesRead(int count) {
        lastRead += count;
        totalRead += count;
    }

    @Override
    public boolean continueReading() {
        boolean full = lastRead >= slots;
        if (full && batched) {
            slots = Math.min(slots * 2, maxSlots);
        }
        return full && totalRead < MAX_DATAGRAMS_AT_ONCE;
    }

    @Override
    public boolean continueReading(UncheckedBooleanSupplier maybeMoreData) {
        return continueReading();
    }

    @Override
    public void readComplete() {
        if (slots > MIN_SLOTS && totalRead < slots / 4) {
            slots /= 2;
        }
    }

    @Override
    public void lastBytesRead(int bytes) {
        lastBytes = bytes;
    }

    @Override
    public int lastBytesRead() {
        return lastBytes;
    }

    @Override
    public void attemptedBytesRead(int bytes) {
        attemptedBytes = bytes;
    }

    @Override
    public int attemptedBytesRead() {
        return attemptedBytes;
    }
}
