package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Up to 64 entities, in the order in which they came to need a full state, so that one {@code long} names any set of them.
 * Clients get their full states in that order too. A place is never used again.
 */
final class Page {
    static final int SIZE = Long.SIZE;

    private static final HandleRun[] NO_RUNS = {};
    private static final long[] NO_MASKS = {};

    final long number;
    /** Those that changed at this send, as their owners see them, and as others do. */
    long changedForOwner;

    long changedForOthers;
    /** Those of them that the {@link Prefetcher} has read. */
    long prefetched;
    /** The places in the {@link DeltaCache} of what has been encoded of it, if that was in this send. */
    int firstBaseline;

    int firstPiece;
    long cachedInSend;

    private final @Nullable ServerEntity[] entities = new ServerEntity[SIZE];
    /** Those of the entities, which an update then need not touch. With other components, an entity gets another place. */
    private final ComponentHistory[] @Nullable [] histories = new ComponentHistory[SIZE][];

    private int used;
    private @Nullable HandleRun[] runs = NO_RUNS;
    /** The entities of each run, kept here so that a change touches only the runs that it concerns. */
    private long[] masks = NO_MASKS;

    private int runCount;

    Page(long number) {
        this.number = number;
    }

    boolean isFull() {
        return used == SIZE;
    }

    void add(ServerEntity entity) {
        entity.page = this;
        entity.place = number * SIZE + used;
        for (ComponentHistory history : entity.histories) {
            history.page = this;
            history.placeInPage = (byte) used;
        }
        histories[used] = entity.histories;
        entities[used++] = entity;
    }

    static void remove(ServerEntity entity) {
        if (entity.page != null) {
            entity.page.entities[(int) (entity.place % SIZE)] = null;
            entity.page.histories[(int) (entity.place % SIZE)] = null;
            entity.page = null;
        }
    }

    /** The entity at the mask's lowest bit; null if it has gone, or moved to another page. */
    @Nullable
    ServerEntity find(long mask) {
        return entities[Long.numberOfTrailingZeros(mask)];
    }

    ServerEntity first(long mask) {
        return requireNonNull(find(mask));
    }

    ComponentHistory[] historiesOf(long bit) {
        return requireNonNull(histories[Long.numberOfTrailingZeros(bit)]);
    }

    int runCount() {
        return runCount;
    }

    /** Follows a run's set of entities. A run that has none left is dropped. */
    void update(HandleRun run) {
        if (run.placeInPage < 0) {
            if (runCount == runs.length) {
                resize(Math.max(4, 2 * runCount));
            }
            run.placeInPage = runCount;
            runs[runCount++] = run;
        }
        masks[run.placeInPage] = run.live;
        if (run.live == 0) {
            HandleRun last = requireNonNull(runs[--runCount]);
            runs[run.placeInPage] = last;
            masks[run.placeInPage] = masks[runCount];
            last.placeInPage = run.placeInPage;
            runs[runCount] = null;
            run.placeInPage = -1;
            if (runs.length > 4 && runCount <= runs.length / 4) {
                resize(runs.length / 2);
            }
        }
    }

    private void resize(int capacity) {
        runs = Arrays.copyOf(runs, capacity);
        masks = Arrays.copyOf(masks, capacity);
    }

    /** Tells each client that has a changed entity. */
    void announceChanges() {
        for (int i = 0; i < runCount; i++) {
            if ((masks[i] & changedForOwner) != 0) {
                HandleRun run = requireNonNull(runs[i]);
                run.markDirty(changedForOthers | (changedForOwner & run.withOwnerOnly));
            }
        }
    }
}
