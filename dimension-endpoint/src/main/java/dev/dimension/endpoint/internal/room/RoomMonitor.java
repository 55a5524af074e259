package dev.dimension.endpoint.internal.room;

import dev.dimension.endpoint.internal.runtime.Observers;
import dev.dimension.endpoint.internal.runtime.TaskStrand;
import dev.dimension.endpoint.internal.runtime.WarmUp;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports a room that is slow, stuck or failing: to the observers each time, and to the log sparingly. */
public final class RoomMonitor {
    private static final Logger LOG = LoggerFactory.getLogger(RoomMonitor.class);
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long PASS_OVER_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final int MAX_LOGGED_ERRORS = 20;

    private final Listing listing;
    private final Observers observers;
    private final WarmUp warmUp;
    private final AtomicLong turns = new AtomicLong();
    private long slowTurns;
    private long loggedAtNanos;
    private long errors;

    RoomMonitor(Listing listing, Observers observers, WarmUp warmUp) {
        this.listing = listing;
        this.observers = observers;
        this.warmUp = warmUp;
        warmUp.note("room " + listing.kind());
    }

    void handleJoin() {
        warmUp.note("player in " + listing.kind());
    }

    void handleTurn(long startNanos, long endNanos, long periodNanos) {
        turns.incrementAndGet();
        listing.setStuck(false);
        long tookNanos = endNanos - startNanos;
        if (tookNanos <= periodNanos) {
            return;
        }
        observers.onSlowRoom(listing.info(), tookNanos);
        if (warmUp.isCold()) {
            return;
        }
        // One slow turn is mostly the JVM collecting.
        if (++slowTurns == 3 || (slowTurns > 3 && endNanos - loggedAtNanos >= QUIET_NANOS)) {
            loggedAtNanos = endNanos;
            LOG.warn(
                    "Room {} is slow: a turn took {} ms of the {} ms that it has, {} times so far",
                    listing.name(),
                    TimeUnit.NANOSECONDS.toMillis(tookNanos),
                    TimeUnit.NANOSECONDS.toMillis(periodNanos),
                    slowTurns);
        }
    }

    /** Called by the watchdog's thread. */
    public void handleStuck(TaskStrand matchmaker) {
        // Matchmaking waits longer than the watchdog: passing over a room that is only loading classes opens a needless
        // one.
        long stuckTurn = turns.get();
        matchmaker.schedule(PASS_OVER_NANOS, 0, () -> {
            if (turns.get() == stuckTurn) {
                listing.setStuck(true);
                // The turn may have ended just now, and a room without ticks may get no other.
                listing.setStuck(turns.get() == stuckTurn);
            }
        });
        observers.onStuckRoom(listing.info());
    }

    void handleFailure(Throwable error) {
        if (++errors <= MAX_LOGGED_ERRORS || Long.bitCount(errors) == 1) {
            LOG.error("Room {} threw; that is error {} of this room", listing.name(), errors, error);
        }
        observers.onRoomFailed(listing.info(), error);
    }
}
