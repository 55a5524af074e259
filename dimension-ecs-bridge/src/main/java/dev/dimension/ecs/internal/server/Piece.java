package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.bits.BitWriter;
import java.util.Arrays;

/**
 * Some entities of one page as they stand in an update, with the gaps between their handles and their heads. Any stretch of
 * it can be copied into the message of a client that has the same baselines. Instances are reused.
 */
final class Piece {
    /** A group is a mask, and the two ticks of its baseline. */
    private static final int GROUP = 3;

    /** The place of the page's next one in the {@link DeltaCache}, or -1. */
    int next;
    /** Those that are sent as whole values. */
    long whole;

    /** For each entity, the place of its delta, and that one's head. */
    private final int[] deltas = new int[Page.SIZE];

    private final long[] heads = new long[Page.SIZE];
    /** For each entity, where its values start in the cache's bits, after its gap and head, and where they end. */
    private final int[] starts = new int[Page.SIZE];

    private final int[] ends = new int[Page.SIZE];
    /** For each entity, how many more clients were sent it than the one before. */
    private final int[] moreUses = new int[Page.SIZE + 1];

    private long mask;
    private long spawned;
    private boolean hasPatches;
    private long[] groups = new long[GROUP];
    private int groupsEnd;

    void encode(HandleRun run, long entities, boolean patches, DeltaCache cache) {
        mask = entities;
        spawned = run.spawned;
        hasPatches = patches;
        groupsEnd = 0;
        for (int group = 0, all = run.groupCount(); group < all; group++) {
            long members = run.maskOf(group) & entities;
            if (members != 0) {
                addGroup(run.page, members, cache.baseline(run, group, false, patches), cache);
            }
        }
        join(run, cache);
    }

    private void addGroup(Page page, long members, Baseline baseline, DeltaCache cache) {
        if (groupsEnd == groups.length) {
            groups = Arrays.copyOf(groups, 2 * groupsEnd);
        }
        groups[groupsEnd++] = members;
        groups[groupsEnd++] = baseline.base;
        groups[groupsEnd++] = baseline.basis;
        for (long left = members; left != 0; left &= left - 1) {
            long bit = Long.lowestOneBit(left);
            deltas[indexOf(bit)] = cache.encode(page, bit, baseline);
        }
    }

    private void join(HandleRun run, DeltaCache cache) {
        BitWriter out = cache.pieceBits;
        whole = 0;
        long previousHandle = 0;
        int index = 0;
        for (long left = mask; left != 0; left &= left - 1, index++) {
            long bit = Long.lowestOneBit(left);
            long handle = run.handleOf(bit);
            Delta delta = cache.deltaAt(deltas[index]);
            if (index > 0) {
                Delta.writeHeader(out, handle - previousHandle - 1, delta.head, heads[index - 1]);
            }
            previousHandle = handle;
            whole |= delta.head == Delta.WHOLE ? bit : 0;
            heads[index] = delta.head;
            starts[index] = out.bits();
            out.append(cache.bits, delta.start, delta.end);
            ends[index] = out.bits();
        }
    }

    /** Whether encoding those entities for the run would give these very bits. */
    boolean serves(HandleRun run, long entities, boolean patches) {
        if (entities != mask || run.spawned != spawned || patches != hasPatches) {
            return false;
        }
        for (int group = 0, all = run.groupCount(); group < all; group++) {
            long members = run.maskOf(group) & entities;
            if (members != 0 && !hasGroup(members, run.baseOf(group), run.basisOf(group))) {
                return false;
            }
        }
        return true;
    }

    private boolean hasGroup(long members, long base, long basis) {
        for (int i = 0; i < groupsEnd; i += GROUP) {
            if (groups[i] == members) {
                return groups[i + 1] == base && groups[i + 2] == basis;
            }
        }
        return false;
    }

    int indexOf(long bit) {
        return Long.bitCount(mask & (bit - 1));
    }

    long headOf(int index) {
        return heads[index];
    }

    /** Appends as many of the wanted entities as fit, from the values of the first on, and returns how many those are. */
    int copy(UpdateBuilder update, int first, int wanted, int maxBits) {
        int limit = starts[first] + maxBits - update.bits();
        int fitting = wanted;
        while (fitting > 0 && ends[first + fitting - 1] > limit) {
            fitting--;
        }
        if (fitting > 0) {
            update.splice(starts[first], ends[first + fitting - 1]);
            moreUses[first]++;
            moreUses[first + fitting]--;
        }
        return fitting;
    }

    /** Adds its uses to those of its deltas. */
    void passUsesOn(DeltaCache cache) {
        int count = Long.bitCount(mask);
        int uses = 0;
        for (int i = 0; i < count; i++) {
            uses += moreUses[i];
            moreUses[i] = 0;
            cache.deltaAt(deltas[i]).uses += uses;
        }
        moreUses[count] = 0;
    }
}
