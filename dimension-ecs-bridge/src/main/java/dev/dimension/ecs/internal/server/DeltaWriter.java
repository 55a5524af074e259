package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.schema.Row;
import java.util.Arrays;

/** Chooses the form of an entity's {@link Delta}, and writes its values. It reads only the entity's histories. */
final class DeltaWriter {
    /** A pace is trusted for this many times the span over which it was kept. */
    private static final int MAX_REACH = 16;

    private final SendRates rates;
    private final Traffic traffic;
    private final Row expected;
    /** Pairs of a type's index and the bits that it took. */
    private int[] shares = new int[16];

    private int sharesEnd;
    private long tick;

    DeltaWriter(Catalog catalog, SendRates rates, Traffic traffic) {
        this.rates = rates;
        this.traffic = traffic;
        expected = new Row(catalog.maxSlots());
    }

    void begin(long now) {
        tick = now;
        sharesEnd = 0;
    }

    /** Returns the delta's head. */
    long plan(ComponentHistory[] histories, Baseline baseline) {
        long base = baseline.base;
        long basis = baseline.basis;
        long age = tick - base;
        int found = 0;
        long restUntil = Long.MAX_VALUE;
        for (ComponentHistory history : histories) {
            found |= history.seek(base, basis);
            restUntil = Math.min(restUntil, history.restUntil(base, rates, baseline.forOwner));
        }
        if (age == 0 || age > Delta.MAX_AGE || (found & ComponentHistory.BASE_FORGOTTEN) != 0) {
            return Delta.WHOLE;
        }
        long rest = restOf(restUntil, base, tick);
        boolean isExtrapolated = rest == 0
                && basis != ComponentHistory.NEVER
                && (found & ComponentHistory.BASIS_FORGOTTEN) == 0
                && age <= MAX_REACH * (base - basis)
                && ((found & ComponentHistory.STOPPED) == 0 || gainsByExtrapolating(histories, baseline.forOwner));
        return Delta.headOf(age, rest, isExtrapolated);
    }

    /** The ticks since the entity stopped resting, if its picture stayed as at {@code since} for a later reading; else zero. */
    static long restOf(ComponentHistory[] histories, long since, long tick, SendRates rates, boolean forOwner) {
        long until = Long.MAX_VALUE;
        for (ComponentHistory history : histories) {
            history.seek(since, ComponentHistory.NEVER);
            until = Math.min(until, history.restUntil(since, rates, forOwner));
        }
        return restOf(until, since, tick);
    }

    private static long restOf(long until, long since, long tick) {
        return until > tick || until <= since ? 0 : tick - until;
    }

    /** After a seek: whether the pace that was kept up to the baseline is worth carrying on. */
    private static boolean gainsByExtrapolating(ComponentHistory[] histories, boolean forOwner) {
        int gain = 0;
        for (ComponentHistory history : histories) {
            gain += history.isLive() && history.isFor(forOwner) ? history.gainOfExtrapolating() : 0;
        }
        return gain >= 0;
    }

    /** Straight after the delta's head was planned. Its shares last until the next call, unless they are {@link #keep kept}. */
    void write(Delta delta, ComponentHistory[] histories, Baseline baseline, BitWriter out) {
        long basis = Delta.isExtrapolated(delta.head) ? baseline.basis : ComponentHistory.NEVER;
        if (sharesEnd + 2 * histories.length > shares.length) {
            shares = Arrays.copyOf(shares, 2 * (sharesEnd + 2 * histories.length));
        }
        int at = sharesEnd;
        for (ComponentHistory history : histories) {
            if (history.isLive() && history.isFor(baseline.forOwner)) {
                int start = out.bits();
                if (delta.head == Delta.WHOLE) {
                    history.writeWhole(out);
                } else {
                    history.writeDelta(out, tick, baseline.base, basis, expected, baseline.hasPatches);
                }
                shares[at++] = history.type.index();
                shares[at++] = out.bits() - start;
            }
        }
        delta.sharesStart = sharesEnd;
        delta.sharesEnd = at;
    }

    /** Keeps the shares of the delta that was written last until the end of the send. */
    void keep(Delta delta) {
        sharesEnd = delta.sharesEnd;
    }

    /** Adds the delta to the room's traffic by type. */
    void count(Delta delta, int uses) {
        for (int at = delta.sharesStart; at < delta.sharesEnd; at += 2) {
            traffic.count(shares[at], (long) uses * shares[at + 1]);
        }
    }
}
