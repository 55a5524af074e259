package dev.dimension.ecs.internal.server;

import java.util.Arrays;

/**
 * Entities of one {@link Page} that one client knows by consecutive handles, with what it has of them. Each set is a mask
 * over the page. Entities that travel together share a baseline, so a send or an ack costs the same for 64 as for one.
 */
final class HandleRun {
    /** A group is a mask, its baseline's tick, and the tick of the baseline that this one was sent against. */
    private static final int GROUP = 3;

    final Page page;
    final ClientView view;
    final long firstHandle;

    /** All that ever took a handle here. */
    long spawned;
    /** Those that updates may still name. */
    long live;
    /** Those with a change that is neither with the client nor under way. */
    long dirty;
    /** Those that go in this send. */
    long chosen;

    /** The dirty ones that had their turn in a send that the budget cut short. They need not wait for the next turn. */
    long overdue;

    long withOwnerOnly;
    long predicted;
    /** What one entity took in the last update. */
    int bitsEach = 24;

    int placeInPage = -1;
    boolean isQueued;

    private long lastSentTick = ComponentHistory.NEVER;
    private long lastSent;
    private long[] groups = new long[GROUP];
    private int end;

    HandleRun(Page page, ClientView view, long firstHandle) {
        this.page = page;
        this.view = view;
        this.firstHandle = firstHandle;
    }

    /** Whether the entity can take the next handle here. Handles must rise with the bits. */
    boolean canTake(ServerEntity entity) {
        return entity.page == page && live != 0 && (spawned & -entity.bit()) == 0;
    }

    /** Adds an entity whose full state is sent at this tick. */
    void add(ClientEntity known, long tick) {
        spawned |= known.bit;
        live |= known.bit;
        withOwnerOnly |= known.forOwner && known.entity.hasOwnerOnly ? known.bit : 0;
        predicted |= known.isPredicted ? known.bit : 0;
        join(known.bit, tick, ComponentHistory.NEVER);
        page.update(this);
    }

    void remove(long bit) {
        live &= ~bit;
        dirty &= ~bit;
        chosen &= ~bit;
        overdue &= ~bit;
        leave(bit);
        page.update(this);
    }

    long handleOf(long bit) {
        return firstHandle + Long.bitCount(spawned & (bit - 1));
    }

    void markDirty(long mask) {
        dirty |= mask & live;
        if (!isQueued && dirty != 0) {
            isQueued = true;
            view.dirtyRuns.add(this);
        }
    }

    int groupCount() {
        return end / GROUP;
    }

    long maskOf(int group) {
        return groups[group * GROUP];
    }

    /** The newest tick whose values the client has, or will have before it reads on. */
    long baseOf(int group) {
        return groups[group * GROUP + 1];
    }

    long basisOf(int group) {
        return groups[group * GROUP + 2];
    }

    int groupOf(long bit) {
        int group = 0;
        while ((groups[group * GROUP] & bit) == 0) {
            group++;
        }
        return group;
    }

    /** A tick whose values have arrived or are under way; the newest, if the entity went with the run's last update. */
    long sentTickOf(long bit) {
        return (lastSent & ~dirty & bit) != 0 ? lastSentTick : baseOf(groupOf(bit));
    }

    boolean wasSentAt(long tick) {
        return lastSentTick == tick;
    }

    void onSent(long mask, long tick) {
        lastSent = tick == lastSentTick ? lastSent | mask : mask;
        lastSentTick = tick;
        dirty &= ~mask;
        overdue &= ~mask;
    }

    void onArrived(long mask, long tick, long basis) {
        long advancing = olderThan(mask, tick);
        if (advancing != 0) {
            leave(advancing);
            join(advancing, tick, basis);
        }
    }

    /** Sends again what no later update stands in for. */
    void onLost(long mask, long tick) {
        long lost = olderThan(mask, tick) & ~(lastSentTick > tick ? lastSent : 0);
        for (long left = lost; left != 0; left &= left - 1) {
            ServerEntity entity = page.find(left);
            long bit = Long.lowestOneBit(left);
            if (entity != null) {
                view.restorePriority(entity, tick);
                markDirty(entity.changedTick((withOwnerOnly & bit) != 0) <= tick ? bit : 0);
            }
        }
        lastSent &= ~lost;
    }

    /** Makes the next update of the entity carry whole values. */
    void dropBaseline(long bit) {
        leave(bit);
        join(bit, ComponentHistory.NEVER, ComponentHistory.NEVER);
        markDirty(bit);
    }

    private long olderThan(long mask, long tick) {
        long older = 0;
        for (int i = 0; i < end; i += GROUP) {
            older |= groups[i + 1] < tick ? groups[i] : 0;
        }
        return older & mask;
    }

    private void leave(long mask) {
        for (int i = end - GROUP; i >= 0; i -= GROUP) {
            groups[i] &= ~mask;
            if (groups[i] == 0) {
                end -= GROUP;
                groups[i] = groups[end];
                groups[i + 1] = groups[end + 1];
                groups[i + 2] = groups[end + 2];
            }
        }
    }

    private void join(long mask, long base, long basis) {
        for (int i = 0; i < end; i += GROUP) {
            if (groups[i + 1] == base && groups[i + 2] == basis) {
                groups[i] |= mask;
                return;
            }
        }
        if (end == groups.length) {
            groups = Arrays.copyOf(groups, 2 * end);
        }
        groups[end] = mask;
        groups[end + 1] = base;
        groups[end + 2] = basis;
        end += GROUP;
    }
}
