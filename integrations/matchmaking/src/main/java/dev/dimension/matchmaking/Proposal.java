package dev.dimension.matchmaking;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Players whom a {@link MatchRule} puts together. It keeps the lists that it is given. For the rule's thread. */
public final class Proposal {
    private final List<List<QueueTicket>> teams;
    private final @Nullable Vacancy vacancy;

    private Proposal(List<List<QueueTicket>> teams, @Nullable Vacancy vacancy) {
        this.teams = teams;
        this.vacancy = vacancy;
    }

    /** Proposes a new match. A team may be short of players, and then starts with vacant seats. */
    public static Proposal match(List<List<QueueTicket>> teams) {
        return new Proposal(teams, null);
    }

    /** Proposes players for some or all of a vacancy's seats. */
    public static Proposal refill(Vacancy vacancy, List<QueueTicket> tickets) {
        return new Proposal(List.of(tickets), Objects.requireNonNull(vacancy));
    }

    /** Returns the tickets of each team; for a refill, of its one team. */
    public List<List<QueueTicket>> teams() {
        return teams;
    }

    /** Returns the seats to refill; empty for a new match. */
    public Optional<Vacancy> vacancy() {
        return Optional.ofNullable(vacancy);
    }

    @Override
    public String toString() {
        return vacancy == null ? "match of " + teams : "refill of " + vacancy + " with " + teams;
    }
}
