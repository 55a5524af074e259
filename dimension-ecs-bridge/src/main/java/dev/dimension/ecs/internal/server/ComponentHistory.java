package dev.dimension.ecs.internal.server;

import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.schema.Row;
import dev.dimension.ecs.internal.schema.RowContext;
import dev.dimension.ecs.internal.wire.RowCodec;
import dev.dimension.ecs.internal.wire.VersionCodec;
import org.jspecify.annotations.Nullable;

/** The recent values of one component of one entity, in wire form: a version for each send at which it had changed. */
final class ComponentHistory {
    static final long NEVER = Long.MIN_VALUE / 2;
    /** A {@link #seek}'s flags: it last changed between the two baselines, or no longer has the version of one. */
    static final int STOPPED = 1;

    static final int BASE_FORGOTTEN = 2;
    static final int BASIS_FORGOTTEN = 4;

    /** One that changes now and then needs few versions, and a short-lived one never gets many. */
    private static final int FIRST_DEPTH = 5;

    private static final int GROWTH = 4;
    private static final int LONGS_PER_CACHE_LINE = 8;

    final ServerEntity entity;
    final ComponentType type;
    /** The entity's component, as of the last look at its components. */
    Object component;

    /** The instance last read, if its type is immutable: meeting it again needs no look at its fields. */
    @Nullable
    Object immutableRead;
    /** Its place in its type's {@link Column}, or -1. */
    int placeInColumn = -1;

    /** Where its entity is, kept here so that a change does not touch the entity. */
    @Nullable
    Page page;

    byte placeInPage;

    /** What the type says, kept here as each send asks. */
    final boolean isSmooth;

    private final boolean isLive;
    private final boolean isOwnerOnly;
    private final boolean hasBlobs;
    private final int size;

    /** A ring of versions, each its slots and then its tick. */
    private Row values;

    private long[] numbers;
    /** Where the newest version starts. */
    private int newest;

    private int oldest;
    /** Where the versions start that the last {@link #seek} found. */
    private int atBase;

    private int atBasis;
    private int count;
    private long changedTick = NEVER;

    private @Nullable Row exact;
    private long exactTick = NEVER;

    /** Most components never change, so one gets room for more versions only when it does. */
    ComponentHistory(ServerEntity entity, ComponentType type, Object component) {
        this.entity = entity;
        this.component = component;
        this.type = type;
        size = type.size();
        isSmooth = !type.smoothing().isEmpty();
        isLive = size > 0 && !type.isOnce();
        isOwnerOnly = type.isOwnerOnly();
        hasBlobs = type.hasBlobs();
        values = new Row(size + 1);
        numbers = values.numbers;
    }

    long changedTick() {
        return changedTick;
    }

    /** Whether updates carry it. */
    boolean isLive() {
        return isLive;
    }

    boolean isFor(boolean owner) {
        return owner || !isOwnerOnly;
    }

    /** Whether a client that predicts it needs more than the wire's steps. */
    boolean needsExact() {
        return type.isPredicted() && type.tolerances().needsAnyExact();
    }

    /** Its plain values during the send of this tick; only the interest of a predicting client costs a second look. */
    Row exact(long tick, RowContext context) {
        exact = exact == null ? new Row(size) : exact;
        if (exactTick != tick) {
            exactTick = tick;
            type.read(component, exact, 0, context);
        }
        return exact;
    }

    /** Reads an instance of its type into wire form. */
    void read(Object instance, Row scratch, RowContext context) {
        if (count > 0 && hasBlobs) {
            scratch.copy(0, values, newest, size);
        }
        type.read(instance, scratch, 0, context);
        type.wire().toWire(scratch, 0);
    }

    /** The first slot in which a row in wire form differs from the newest version, or -1. */
    int firstDifference(Row row) {
        for (int slot = 0; slot < size; slot++) {
            if (row.numbers[slot] != numbers[newest + slot]
                    || (hasBlobs && !row.same(slot, values, newest + slot, 1))) {
                return slot;
            }
        }
        return -1;
    }

    /**
     * Notes values in wire form, and returns whether they changed. Raw floats jitter in their last bits, so compared
     * before quantising an entity at rest would never fall silent.
     */
    boolean add(Row scratch, long tick, int depth) {
        if (count > 0 && firstDifference(scratch) < 0) {
            return false;
        }
        push(scratch, tick, depth);
        return true;
    }

    /** The same for plain values, of a type with no blobs. */
    boolean add(long[] plain, int at, Row scratch, long tick, int depth) {
        if (!type.wire().toWire(plain, at, scratch.numbers, numbers, newest) && count > 0) {
            return false;
        }
        push(scratch, tick, depth);
        return true;
    }

    private void push(Row scratch, long tick, int depth) {
        if (count > 0) {
            if (count < depth && count * (size + 1) == numbers.length) {
                grow(Math.min(depth, Math.max(FIRST_DEPTH, GROWTH * count)));
            }
            newest = after(newest);
            oldest = newest == oldest ? after(oldest) : oldest;
        }
        count += count * (size + 1) < numbers.length ? 1 : 0;
        for (int slot = 0; slot < size; slot++) {
            numbers[newest + slot] = scratch.numbers[slot];
        }
        if (hasBlobs) {
            values.copy(newest, scratch, 0, size);
        }
        numbers[newest + size] = tick;
        changedTick = tick;
    }

    boolean isCaptured() {
        return count > 0;
    }

    /** Finds the versions of a baseline, and of the one that it was sent against, for the calls below. Returns flags. */
    int seek(long base, long basis) {
        if (changedTick <= (basis == NEVER ? base : basis)) {
            atBase = newest;
            atBasis = newest;
            return 0;
        }
        atBase = versionAt(base, newest);
        atBasis = basis == NEVER ? atBase : versionAt(basis, atBase);
        return (atBase == newest && atBasis != newest ? STOPPED : 0)
                | (numbers[atBase + size] > base ? BASE_FORGOTTEN : 0)
                | (numbers[atBasis + size] > basis ? BASIS_FORGOTTEN : 0);
    }

    /** The last reading before its first change after the baseline; {@code Long.MAX_VALUE} if the picture has no such change. */
    long restUntil(long base, SendRates rates, boolean forOwner) {
        if (!isSmooth || !isFor(forOwner) || changedTick <= base) {
            return Long.MAX_VALUE;
        }
        return numbers[(atBase == newest ? atBase : after(atBase)) + size] - rates.intervalOf(type);
    }

    /**
     * How many slots extrapolating would serve, less how many it would harm. It serves those that changed both before and
     * after the baseline, and harms those that have since stood still, such as a heading after a turn.
     */
    int gainOfExtrapolating() {
        int gain = 0;
        for (int slot = 0; slot < size; slot++) {
            if (numbers[atBase + slot] != numbers[atBasis + slot] && type.wire().moves(slot)) {
                gain += numbers[newest + slot] == numbers[atBase + slot] ? -1 : 1;
            }
        }
        return gain;
    }

    /** About the most that {@link #writeWhole} takes. */
    long wholeBits() {
        long bits = (long) Integer.SIZE * size;
        for (int slot = 0; hasBlobs && slot < size; slot++) {
            bits += (long) Byte.SIZE * values.blob(newest + slot).bytes().length;
        }
        return bits;
    }

    void writeWhole(BitWriter out) {
        RowCodec.writeWhole(out, type.wire(), values, newest);
    }

    /** Writes the newest values against those at {@code base}, extrapolated from {@code basis} unless it is NEVER. */
    void writeDelta(BitWriter out, long tick, long base, long basis, Row expected, boolean patches) {
        if (changedTick <= (basis == NEVER ? base : basis)) {
            out.writeFlag(false);
            return;
        }
        if (!hasBlobs) {
            VersionCodec.writeDelta(
                    out,
                    type.wire(),
                    numbers,
                    newest,
                    atBase,
                    basis == NEVER ? -1 : atBasis,
                    tick - base,
                    base - basis);
            return;
        }
        expected.copy(0, values, atBase, size);
        if (basis != NEVER) {
            RowCodec.extrapolate(type.wire(), expected, 0, numbers, atBasis, tick - base, base - basis);
        }
        RowCodec.writeDelta(out, type.wire(), values, newest, expected, basis != NEVER, patches);
    }

    /** Fills {@code into} with the plain values that a client shows at that time; before the history, the oldest. */
    void shownAt(double time, int sendInterval, long teleportTick, Row into, Row scratch) {
        int held = versionAt((long) Math.floor(time), newest);
        if (hasBlobs) {
            into.copy(0, values, held, size);
        }
        type.wire().toPlain(numbers, held, into.numbers);
        long end = numbers[after(held) + size];
        if (held == newest || end == teleportTick) {
            return;
        }
        long start = Math.max(numbers[held + size], end - sendInterval);
        if (time > start) {
            type.wire().toPlain(numbers, after(held), scratch.numbers);
            type.smoothing().moveTowards(into, scratch, 0, (time - start) / (double) (end - start));
        }
    }

    /** Where the version that held at that tick starts, or else the oldest. The search goes back from another version. */
    private int versionAt(long tick, int from) {
        int at = from;
        while (at != oldest && numbers[at + size] > tick) {
            at = (at == 0 ? numbers.length : at) - (size + 1);
        }
        return at;
    }

    private int after(int at) {
        return at + size + 1 == numbers.length ? 0 : at + size + 1;
    }

    /** Only when it is full. */
    private void grow(int versions) {
        var grown = new Row(versions * (size + 1));
        grown.copy(0, values, oldest, numbers.length - oldest);
        grown.copy(numbers.length - oldest, values, 0, oldest);
        oldest = 0;
        newest = numbers.length - (size + 1);
        values = grown;
        numbers = grown.numbers;
    }

    /** For the {@link Prefetcher}: reads what adding a version will use, and returns a number that means nothing. */
    long loadForChange() {
        return changedTick + numbers[newest] + numbers[after(newest)] + numbers[Math.max(0, newest - size - 1)];
    }

    /** The same for a delta against a recent baseline. */
    long loadForDelta() {
        return changedTick + numbers[newest] + numbers[Math.max(0, newest - 2 * (size + 1))];
    }

    void addTo(WorkingSet set) {
        set.add(this);
        if (isLive) {
            set.add(numbers).add(exact).add(exact == null ? null : exact.numbers);
        }
    }

    /** Reads the cache lines of the next version and of the last few. The result means nothing. */
    long loadForTurn() {
        long read = numbers[after(newest) + size];
        for (int back = 0; count > 1 && back <= 2 * LONGS_PER_CACHE_LINE; back += LONGS_PER_CACHE_LINE) {
            read += numbers[Math.max(0, newest >= back ? newest - back : newest - back + numbers.length)];
        }
        return read;
    }
}
