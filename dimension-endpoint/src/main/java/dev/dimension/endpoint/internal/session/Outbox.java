package dev.dimension.endpoint.internal.session;

import dev.dimension.endpoint.SendLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Messages on their way from the game's threads to the I/O thread, and the limits on what is unacknowledged. */
public final class Outbox {
    /** What became of a message. */
    enum Result {
        /** Taken; the I/O thread must be told. */
        FIRST,
        /** Taken, behind one that the I/O thread will be told of. */
        QUEUED,
        OVERFLOW,
        CLOSED
    }

    private static final List<Outgoing> NONE = Collections.emptyList();
    private static final int MAX_FIRST_CAPACITY = 256;

    private final SendLimits limits;
    /** Made anew for each batch: fresh memory is in the processor's cache, and a list of the last tick is not. */
    private List<Outgoing> messages = NONE;

    private int lastCount;
    private @Nullable Object sendingRoom;
    private @Nullable Object lastFlusher;
    private volatile boolean isSealed;
    private volatile boolean isFrozen;
    private long queuedBytes;
    private long unacknowledgedBytes;
    private volatile boolean isCongested;

    Outbox(SendLimits limits) {
        this.limits = limits;
    }

    /** Adds a message, unless it comes from a room other than the sending room. */
    synchronized Result add(Outgoing message, @Nullable Object room, @Nullable Object flusher) {
        if (isSealed || isFrozen || (room != null && !room.equals(sendingRoom))) {
            return Result.CLOSED;
        }
        if (queuedBytes + unacknowledgedBytes + message.cost() > limits.hardBytes()) {
            isSealed = true;
            return Result.OVERFLOW;
        }
        if (messages.isEmpty()) {
            messages = new ArrayList<>(Math.min(lastCount + 1, MAX_FIRST_CAPACITY));
        }
        messages.add(message);
        queuedBytes += message.cost();
        updateCongestion();
        // Each turn sees to its own flush: another's may be slow to end.
        if (!Objects.equals(flusher, lastFlusher)) {
            lastFlusher = flusher;
            return Result.FIRST;
        }
        return messages.size() == 1 ? Result.FIRST : Result.QUEUED;
    }

    /** Names the one room whose messages are taken, so that nothing of an old room follows a player to the next. */
    public synchronized void setSendingRoom(@Nullable Object room) {
        sendingRoom = room;
    }

    /** Refuses every further message. */
    public synchronized void seal() {
        isSealed = true;
    }

    /** Refuses messages while the session is saved for another server, which would never hear of them. */
    public synchronized void setFrozen(boolean frozen) {
        isFrozen = frozen;
    }

    synchronized List<Outgoing> take() {
        List<Outgoing> taken = messages;
        messages = NONE;
        lastCount = taken.isEmpty() ? lastCount : taken.size();
        unacknowledgedBytes += queuedBytes;
        queuedBytes = 0;
        return taken;
    }

    public synchronized void removeIf(Predicate<Outgoing> unwanted) {
        if (!messages.isEmpty()) { // TeaVM's empty list refuses removeIf.
            messages.removeIf(unwanted);
        }
        queuedBytes = messages.stream().mapToLong(Outgoing::cost).sum();
        updateCongestion();
    }

    /** For the I/O thread. Most flushes change nothing, and then leave the lock to the game. */
    void setUnacknowledgedBytes(long bytes) {
        if (bytes != unacknowledgedBytes) {
            synchronized (this) {
                unacknowledgedBytes = bytes;
                updateCongestion();
            }
        }
    }

    /** For the I/O thread, which alone changes it. */
    long unacknowledgedBytes() {
        return unacknowledgedBytes;
    }

    private void updateCongestion() {
        boolean congested = queuedBytes + unacknowledgedBytes > limits.softBytes();
        if (congested != isCongested) {
            isCongested = congested;
        }
    }

    boolean isFrozen() {
        return isFrozen;
    }

    boolean isCongested() {
        return isCongested;
    }

    boolean isWritable() {
        return !isSealed && !isFrozen && !isCongested;
    }

    synchronized boolean isEmpty() {
        return messages.isEmpty();
    }
}
