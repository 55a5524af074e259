package dev.dimension.matchmaking;

import static dev.dimension.core.internal.backport.Backports.toList;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A server's parties and modes. Immutable: each {@code with} returns a copy. */
public final class MatchmakingSettings {
    private static final int LARGEST_PARTY = 16;
    private static final Duration LONGEST_GRACE = Duration.ofDays(1);

    private final List<QueueMode> modes;
    private final BiFunction<String, String, ? extends CompletionStage<Rating>> ratings;
    private final int maxPartySize;
    private final Duration reconnectGrace;

    private MatchmakingSettings(
            List<QueueMode> modes,
            BiFunction<String, String, ? extends CompletionStage<Rating>> ratings,
            int maxPartySize,
            Duration reconnectGrace) {
        this.modes = modes;
        this.ratings = ratings;
        this.maxPartySize = maxPartySize;
        this.reconnectGrace = reconnectGrace;
    }

    /** Returns settings for parties of up to 8, with no mode to queue for, and one rating for everybody. */
    public static MatchmakingSettings defaults() {
        return new MatchmakingSettings(
                List.of(), (identity, mode) -> completedFuture(Rating.of(0)), 8, Duration.ofMinutes(1));
    }

    /** Returns what players can queue for. */
    public List<QueueMode> modes() {
        return modes;
    }

    /** Adds a mode. */
    public MatchmakingSettings withMode(QueueMode mode) {
        if (modes.stream().anyMatch(other -> other.name().equals(mode.name()))) {
            throw new IllegalArgumentException("There is a mode named " + mode.name() + " already");
        }
        return new MatchmakingSettings(
                Stream.concat(modes.stream(), Stream.of(mode)).collect(toList()),
                ratings,
                maxPartySize,
                reconnectGrace);
    }

    /** Returns the hook that gives ratings. */
    public BiFunction<String, String, ? extends CompletionStage<Rating>> ratings() {
        return ratings;
    }

    /**
     * Sets the hook that gives the rating of an identity in a mode. It is called on the server's thread for each member of a
     * party that queues, and its stage has five seconds. Fail with a {@link MatchmakingException} to keep the party out.
     */
    public MatchmakingSettings withRatings(BiFunction<String, String, ? extends CompletionStage<Rating>> hook) {
        return new MatchmakingSettings(modes, hook, maxPartySize, reconnectGrace);
    }

    /** Returns the most members of a party. */
    public int maxPartySize() {
        return maxPartySize;
    }

    /** Sets {@link #maxPartySize()}, from 1 to 16. */
    public MatchmakingSettings withMaxPartySize(int players) {
        if (players < 1 || players > LARGEST_PARTY) {
            throw new IllegalArgumentException("maxPartySize is 1 to " + LARGEST_PARTY + ", not " + players);
        }
        return new MatchmakingSettings(modes, ratings, players, reconnectGrace);
    }

    /** Returns how long a player who has lost its connection keeps its party and its ticket; by default a minute. */
    public Duration reconnectGrace() {
        return reconnectGrace;
    }

    /** Sets {@link #reconnectGrace()}, up to a day. */
    public MatchmakingSettings withReconnectGrace(Duration time) {
        if (time.isNegative() || time.compareTo(LONGEST_GRACE) > 0) {
            throw new IllegalArgumentException("reconnectGrace is zero to a day, not " + time);
        }
        return new MatchmakingSettings(modes, ratings, maxPartySize, time);
    }
}
