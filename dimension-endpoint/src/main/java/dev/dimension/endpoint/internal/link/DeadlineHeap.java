package dev.dimension.endpoint.internal.link;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Links by deadline. Each link has an id that leads to its place, so moving a deadline allocates nothing and searches
 * nothing. The heap holds only ids and times, so keeping it in order fetches no link from memory.
 */
final class DeadlineHeap {
    static final int ABSENT = -1;

    // By id.
    private final List<LiveLink> links = new ArrayList<>();
    private long[] wantedNanos = new long[4];
    private int[] places = new int[4];

    // By place in the heap.
    private long[] deadlinesNanos = new long[4];
    private int[] ids = new int[4];

    boolean isEmpty() {
        return links.isEmpty();
    }

    long firstNanos() {
        return deadlinesNanos[0];
    }

    /**
     * Returns the link whose deadline has come, and forgets it. Most deadlines, such as those of acks and probes, move
     * on with each datagram. A link therefore keeps its early place until that comes up, and only then sinks.
     */
    @Nullable
    LiveLink pollDue(long nowNanos) {
        while (!isEmpty() && firstNanos() - nowNanos <= 0) {
            int id = ids[0];
            if (wantedNanos[id] - nowNanos <= 0) {
                LiveLink link = links.get(id);
                remove(link);
                return link;
            }
            settle(id, wantedNanos[id], 0);
        }
        return null;
    }

    /** Sets the link's deadline. */
    void wakeBy(LiveLink link, long deadlineNanos) {
        int id = link.deadlineId;
        if (id == ABSENT) {
            id = link.deadlineId = links.size();
            if (id == ids.length) {
                wantedNanos = Arrays.copyOf(wantedNanos, 2 * id);
                places = Arrays.copyOf(places, 2 * id);
                deadlinesNanos = Arrays.copyOf(deadlinesNanos, 2 * id);
                ids = Arrays.copyOf(ids, 2 * id);
            }
            links.add(link);
            settle(id, deadlineNanos, id);
        } else if (deadlineNanos - deadlinesNanos[places[id]] < 0) {
            settle(id, deadlineNanos, places[id]);
        }
        wantedNanos[id] = deadlineNanos;
    }

    void remove(LiveLink link) {
        int id = link.deadlineId;
        if (id == ABSENT) {
            return;
        }
        int last = links.size() - 1;
        LiveLink heir = links.remove(last);
        if (places[id] != last) {
            settle(ids[last], deadlinesNanos[last], places[id]);
        }
        if (id != last) { // The link with the highest id takes the one that is free.
            links.set(id, heir);
            heir.deadlineId = id;
            wantedNanos[id] = wantedNanos[last];
            places[id] = places[last];
            ids[places[id]] = id;
        }
        link.deadlineId = ABSENT;
    }

    /** Moves a hole up or down to where the deadline belongs, and fills it with the id. */
    private void settle(int id, long deadlineNanos, int hole) {
        while (hole > 0 && deadlineNanos - deadlinesNanos[(hole - 1) / 2] < 0) {
            hole = moveInto(hole, (hole - 1) / 2);
        }
        for (int child = 2 * hole + 1; child < links.size(); child = 2 * hole + 1) {
            if (child + 1 < links.size() && deadlinesNanos[child + 1] - deadlinesNanos[child] < 0) {
                child++;
            }
            if (deadlinesNanos[child] - deadlineNanos >= 0) {
                break;
            }
            hole = moveInto(hole, child);
        }
        place(id, deadlineNanos, hole);
    }

    private int moveInto(int hole, int from) {
        place(ids[from], deadlinesNanos[from], hole);
        return from;
    }

    private void place(int id, long deadlineNanos, int place) {
        ids[place] = id;
        deadlinesNanos[place] = deadlineNanos;
        places[id] = place;
    }
}
