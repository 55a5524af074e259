package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads ahead what the next stretch of a send will use. In a large room all that has left the processor's cache since the
 * last send. Met one after another, each object stalls the processor for a trip to memory; in a short loop the trips overlap.
 * It changes no result.
 */
final class Prefetcher {
    /** How many to read at a time: enough to overlap, and few enough to stay in the cache. */
    static final int CLIENTS = 16;

    static final int COMPONENTS = 128;

    /** Kept so that the JIT does not drop the reads. */
    @SuppressWarnings("UnusedVariable")
    private long sum;

    void loadComponents(List<?> components, int from) {
        int read = 0;
        for (int i = from, end = Math.min(from + COMPONENTS, components.size()); i < end; i++) {
            read += components.get(i) instanceof Prefetcher ? 1 : 0;
        }
        sum += read;
    }

    /** Those that the mask names, counted from the first. */
    void loadHistories(@Nullable ComponentHistory[] histories, int first, long mask) {
        long read = 0;
        for (long left = mask; left != 0; left &= left - 1) {
            read += requireNonNull(histories[first + Long.numberOfTrailingZeros(left)])
                    .loadForChange();
        }
        sum += read;
    }

    /** Their connections, and the histories of the changed entities that they are the first to get. */
    void loadClients(List<ReplicationClient> clients, int from) {
        int end = Math.min(from + CLIENTS, clients.size());
        long read = 0;
        for (int i = from; i < end; i++) {
            ReplicationClient client = clients.get(i);
            read += client.toldTickRate + client.view.leaving.size() + client.view.predicted.size();
            read += client.peer.maxTrackedBytes() + (client.peer.isWritable() == client.peer.isSpectator() ? 1 : 0);
        }
        for (int i = from; i < end; i++) {
            List<HandleRun> runs = clients.get(i).view.dirtyRuns;
            // The runs of one that is away may still name entities that have left their page.
            for (int j = 0; !clients.get(i).isAway && j < runs.size(); j++) {
                read += loadChanged(runs.get(j).page, runs.get(j).dirty);
            }
        }
        sum += read;
    }

    private static long loadChanged(Page page, long wanted) {
        long read = 0;
        long left = wanted & page.changedForOwner & ~page.prefetched;
        page.prefetched |= left;
        for (; left != 0; left &= left - 1) {
            for (ComponentHistory history : page.historiesOf(left)) {
                read += history.loadForDelta();
            }
        }
        return read;
    }
}
