package dev.dimension.matchmaking;

import dev.dimension.matchmaking.internal.wire.Texts;
import java.time.Duration;
import java.util.stream.Stream;

/** Something to queue for, such as ranked two against two. Immutable: each {@code with} returns a copy. */
public final class QueueMode {
    private static final int MAX_NAME_CHARACTERS = 64;
    private static final int MAX_SEATS = 128;
    private static final Duration MAX_TIME_TO_ACCEPT = Duration.ofMinutes(10);

    private final String name;
    private final String roomKind;
    private final int teams;
    private final int teamSize;
    private final Duration timeToAccept;
    private final boolean refills;
    private final MatchRule rule;

    private QueueMode(
            String name,
            String roomKind,
            int teams,
            int teamSize,
            Duration timeToAccept,
            boolean refills,
            MatchRule rule) {
        if (Stream.of(name, roomKind).anyMatch(it -> it.isEmpty() || !Texts.fits(it, MAX_NAME_CHARACTERS))) {
            throw new IllegalArgumentException(
                    "A mode's name and its kind of room have 1 to " + MAX_NAME_CHARACTERS + " characters");
        }
        if (teams < 1 || teamSize < 1 || (long) teams * teamSize > MAX_SEATS) {
            throw new IllegalArgumentException(
                    "A match has 1 to " + MAX_SEATS + " seats, not " + teams + " teams of " + teamSize);
        }
        if (timeToAccept.isNegative() || timeToAccept.compareTo(MAX_TIME_TO_ACCEPT) > 0) {
            throw new IllegalArgumentException("The time to accept is zero to ten minutes, not " + timeToAccept);
        }
        this.name = name;
        this.roomKind = roomKind;
        this.teams = teams;
        this.teamSize = teamSize;
        this.timeToAccept = timeToAccept;
        this.refills = refills;
        this.rule = rule;
    }

    /**
     * Returns a mode with the {@linkplain MatchRule#balanced() default rule}, which asks nobody to accept and refills no seat.
     *
     * @throws IllegalArgumentException unless the name and the kind have 1 to 64 characters, and a match 1 to 128 seats
     */
    public static QueueMode of(String name, String roomKind, int teams, int teamSize) {
        return new QueueMode(name, roomKind, teams, teamSize, Duration.ZERO, false, MatchRule.balanced());
    }

    /** Asks all players to accept each match within this time, of up to ten minutes. */
    public QueueMode withTimeToAccept(Duration time) {
        return new QueueMode(name, roomKind, teams, teamSize, time, refills, rule);
    }

    /** Fills the seats that leavers free. */
    public QueueMode withRefills() {
        return new QueueMode(name, roomKind, teams, teamSize, timeToAccept, true, rule);
    }

    /** Replaces the rule. */
    public QueueMode withRule(MatchRule replacement) {
        return new QueueMode(name, roomKind, teams, teamSize, timeToAccept, refills, replacement);
    }

    /** Returns what players ask for. */
    public String name() {
        return name;
    }

    /** Returns the kind of room that its matches are played in. */
    public String roomKind() {
        return roomKind;
    }

    /** Returns how many teams a match has. */
    public int teams() {
        return teams;
    }

    /** Returns the seats of each team. */
    public int teamSize() {
        return teamSize;
    }

    /** Returns how long players have to accept a match; zero if they are not asked. */
    public Duration timeToAccept() {
        return timeToAccept;
    }

    /** Returns whether the queue fills the seats that leavers free. */
    public boolean refills() {
        return refills;
    }

    /** Returns who decides which players meet. */
    public MatchRule rule() {
        return rule;
    }
}
