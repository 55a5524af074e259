package dev.dimension.ecs.internal.server;

import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.ecs.internal.bits.BitReader;
import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.schema.InputHolder;
import dev.dimension.ecs.internal.schema.InputType;
import dev.dimension.ecs.internal.schema.Row;
import dev.dimension.ecs.internal.schema.RowContext;
import dev.dimension.ecs.internal.wire.RowCodec;
import dev.dimension.ecs.internal.wire.Wire;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One peer's inputs, filed by tick. Each tick takes exactly one, so sending more gains nothing. */
final class InputQueue {
    private static final int WINDOW_TICKS = Wire.MAX_INPUT_LEAD;

    private static final double STAND_IN_SECONDS = 0.25;
    private static final int USUAL_LEAD_TICKS = 10;
    private static final int MAX_LAG = 1 << 20;

    private final InputType type;
    private final int size;
    private final InputHolder holder;
    private final Row waiting;
    private final long[] waitingTicks = new long[WINDOW_TICKS];
    private final int[] waitingLags = new int[WINDOW_TICKS];
    private final byte[] waitingPromises = new byte[WINDOW_TICKS];
    private final Row parsed;
    private final Row latest;
    private final Row current;
    /** Of each press, the total that the systems have seen, and the highest that the client has sent. */
    private final Row pressesTaken;

    private final Row pressesReceived;
    private final Row relayed;
    private final Row relayedBefore;
    private final Row pressesRelayed;
    private final long[] digestTicks = new long[WINDOW_TICKS];
    private final int[] digests = new int[WINDOW_TICKS];
    private long restarts;
    private long latestTick = ComponentHistory.NEVER;
    private int latestLag;

    /** For how many ticks after {@link #latestTick} the client sends nothing unless its input changes. */
    private int latestPromise;

    private int lag;
    private boolean isStandIn = true;

    private long highestTick = ComponentHistory.NEVER;
    private long reportedTick = ComponentHistory.NEVER;
    private long reportedArrival;

    InputQueue(InputType type, RowContext context) {
        this.type = type;
        size = type.size();
        holder = new InputHolder(type, context);
        waiting = new Row(WINDOW_TICKS * size);
        parsed = new Row(size);
        latest = new Row(size);
        current = new Row(size);
        pressesTaken = new Row(size);
        pressesReceived = new Row(size);
        pressesReceived.copy(0, type.neutral(), 0, size);
        relayed = new Row(size);
        relayedBefore = new Row(size);
        pressesRelayed = new Row(size);
        Arrays.fill(waitingTicks, ComponentHistory.NEVER);
        Arrays.fill(digestTicks, ComponentHistory.NEVER);
    }

    /**
     * Reads a packet: the newest tick, how many came before it, and from the oldest on each input (for all but the
     * first, after a bit that says whether it changed) with the change of its lag. In format 2 a flag follows for a
     * digest of the prediction, with how far before the newest its tick is, and then how often the client has restarted.
     * A client that leaves packets out adds a set bit, the ticks that it promises, and how many before the newest are fresh.
     *
     * @param now the last tick that has run
     */
    void handle(byte[] data, long now) {
        long restartsNow = read(new BitReader(data), now);
        if (restartsNow != restarts) {
            // The client's clock was set back. It makes new inputs for ticks that it has sent already.
            restarts = restartsNow;
            Arrays.fill(waitingTicks, ComponentHistory.NEVER);
            highestTick = ComponentHistory.NEVER;
            read(new BitReader(data), now);
        }
    }

    /** Returns the count of restarts. */
    private long read(BitReader in, long now) {
        long newest = Wire.readTick(in);
        long oldest = newest - in.readCount(Wire.MAX_INPUTS_PER_PACKET - 1);
        long claimedLag = 0;
        long firstNew = Math.max(oldest, highestTick + 1);
        for (long tick = oldest; tick <= newest; tick++) {
            if (tick == oldest || in.readFlag()) {
                RowCodec.readWhole(in, type.type().wire(), parsed, 0);
                type.sanitize(parsed, 0);
                type.raisePresses(pressesReceived, parsed);
            }
            claimedLag += in.readNumber(-MAX_LAG, MAX_LAG);
            file(tick, (int) Math.max(0, claimedLag), now);
        }
        long restartsNow = in.hasMore() ? readDigest(in, newest) : 0;
        if (in.hasMore() && in.readFlag()) {
            notePromise(newest, in.readCount(Wire.MAX_PROMISED_TICKS));
            // Those that were left out come late on purpose, and say nothing about the way here.
            firstNew = Math.max(firstNew, newest - in.readCount(Wire.MAX_INPUTS_PER_PACKET - 1));
        }
        if (firstNew <= newest && (!hasReport() || firstNew - now < reportedTick - reportedArrival)) {
            reportedTick = firstNew;
            reportedArrival = now;
        }
        return restartsNow;
    }

    /** Returns the count of restarts, which follows it. */
    private long readDigest(BitReader in, long newest) {
        if (in.readFlag()) {
            long tick = newest - in.readCount(WINDOW_TICKS);
            digests[Math.floorMod(tick, WINDOW_TICKS)] = (int) in.read(Wire.DIGEST_BITS);
            digestTicks[Math.floorMod(tick, WINDOW_TICKS)] = tick;
        }
        return in.read(Wire.RESTART_COUNT_BITS);
    }

    private void notePromise(long tick, int ticks) {
        if (isWaiting(tick)) {
            waitingPromises[Math.floorMod(tick, WINDOW_TICKS)] = (byte) ticks;
        }
    }

    private void file(long tick, int claimedLag, long now) {
        if (tick > now + WINDOW_TICKS) {
            return;
        }
        highestTick = Math.max(highestTick, tick);
        int place = Math.floorMod(tick, WINDOW_TICKS);
        if (tick > now && waitingTicks[place] != tick) {
            waiting.copy(place * size, parsed, 0, size);
            waitingTicks[place] = tick;
            waitingLags[place] = claimedLag;
            waitingPromises[place] = 0;
        } else if (tick <= now && tick > latestTick) {
            keep(parsed, 0, tick, claimedLag); // Too late for its tick, but the best guess for the next.
            latestPromise = 0;
        }
    }

    /**
     * Makes the input of this tick, or its stand-in, the current one.
     *
     * @param visible the network ids that it may name; null for all
     */
    void advance(long tick, int tickRate, @Nullable IntPredicate visible) {
        int place = Math.floorMod(tick, WINDOW_TICKS);
        if (waitingTicks[place] == tick) {
            keep(waiting, place * size, tick, waitingLags[place]);
            latestPromise = waitingPromises[place];
        }
        isStandIn = tick > latestTick + latestPromise;
        if (visible != null) {
            type.keepReferences(latest, visible);
        }
        current.copy(0, isRecent(tick, tickRate) ? latest : type.neutral(), 0, size);
        type.takePresses(latest, 0, pressesTaken, current);
        holder.set(current, 0);
        lag = latestLag;
    }

    private boolean isRecent(long tick, int tickRate) {
        return tick - (latestTick + latestPromise) <= Math.ceil(STAND_IN_SECONDS * tickRate);
    }

    /**
     * Writes, for another client, the inputs that the ticks after this one will take: as far as they have come, and
     * at least the first. Each is a flag that says that there is one more, a flag for a change, and then its values. The
     * first has only the values.
     *
     * @param visible the network ids that the other client may know
     */
    void writeUpcoming(BitWriter out, long tick, int tickRate, IntPredicate visible) {
        pressesRelayed.copy(0, pressesTaken, 0, size);
        long next = tick + 1;
        do {
            boolean isKnown = isWaiting(next);
            Row source = isKnown ? waiting : latest;
            int at = isKnown ? Math.floorMod(next, WINDOW_TICKS) * size : 0;
            relayed.copy(0, isKnown || isRecent(next, tickRate) ? source : type.neutral(), at, size);
            type.takePresses(source, at, pressesRelayed, relayed);
            type.keepReferences(relayed, visible);
            if (next == tick + 1 || out.writeFlag(!relayed.same(0, relayedBefore, 0, size))) {
                RowCodec.writeWhole(out, type.type().wire(), relayed, 0);
            }
            relayedBefore.copy(0, relayed, 0, size);
        } while (out.writeFlag(++next <= tick + Wire.MAX_RELAYED_INPUTS && isWaiting(next)));
    }

    /** Writes, in the same form, that the player does nothing. */
    void writeNeutral(BitWriter out) {
        RowCodec.writeWhole(out, type.type().wire(), type.neutral(), 0);
        out.writeFlag(false);
    }

    private boolean isWaiting(long tick) {
        return waitingTicks[Math.floorMod(tick, WINDOW_TICKS)] == tick;
    }

    /** Whether the client has said that its prediction of this tick has this digest. */
    boolean hasPredicted(long tick, int digest) {
        int place = Math.floorMod(tick, WINDOW_TICKS);
        return digestTicks[place] == tick && digests[place] == (digest & ((1 << Wire.DIGEST_BITS) - 1));
    }

    /** The default input with the totals of the presses so far, from which a new process must count on. */
    Row pressesReceived() {
        return pressesReceived;
    }

    /** Names and totals of the presses that the systems have seen, for a room that moves. */
    Map<String, Long> savePresses() {
        Map<String, Long> totals = new LinkedHashMap<>();
        for (int slot : type.pressSlots()) {
            totals.put(type.type().wire().slot(slot).name(), pressesTaken.numbers[slot]);
        }
        return totals;
    }

    void restorePresses(Map<String, Long> totals) {
        for (int slot : type.pressSlots()) {
            pressesTaken.numbers[slot] =
                    totals.getOrDefault(type.type().wire().slot(slot).name(), 0L);
        }
        type.raisePresses(pressesReceived, pressesTaken);
    }

    private void keep(Row row, int at, long tick, int claimedLag) {
        latest.copy(0, row, at, size);
        latestTick = tick;
        latestLag = claimedLag;
    }

    InputHolder current() {
        return holder;
    }

    boolean isStandIn() {
        return isStandIn;
    }

    /** How far the player's picture trailed the current tick, by its own word. */
    double lagTicks() {
        return (double) lag / Wire.LAG_UNITS_PER_TICK;
    }

    boolean hasReport() {
        return reportedTick != ComponentHistory.NEVER;
    }

    /** Tells the client of the input that came with the least time to spare since the last report. */
    void writeReport(BitWriter out, long tick) {
        out.writeNumber(tick - reportedArrival);
        out.writeNumber(reportedTick - reportedArrival);
        reportedTick = ComponentHistory.NEVER;
    }

    void addTo(WorkingSet set) {
        set.add(this).add(holder).add(holder.get()).add(waiting).add(waitingPromises);
        set.add(parsed)
                .add(parsed.numbers)
                .add(latest)
                .add(latest.numbers)
                .add(current)
                .add(current.numbers);
    }

    /** Reads where the inputs of the next ticks are filed. The result means nothing. */
    long loadForTurn(long tick) {
        long read = 0;
        for (int ahead = 1; ahead < USUAL_LEAD_TICKS; ahead++) {
            int place = Math.floorMod(tick + ahead, WINDOW_TICKS);
            read += waitingTicks[place] + waitingLags[place] + digestTicks[place] + digests[place];
            read += size == 0 ? 0 : waiting.numbers[place * size];
        }
        return read;
    }
}
