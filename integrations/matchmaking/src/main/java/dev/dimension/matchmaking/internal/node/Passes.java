package dev.dimension.matchmaking.internal.node;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.matchmaking.Proposal;
import dev.dimension.matchmaking.QueueMode;
import dev.dimension.matchmaking.QueueSnapshot;
import dev.dimension.matchmaking.QueueTicket;
import dev.dimension.matchmaking.Vacancy;
import dev.dimension.matchmaking.internal.protocol.MatchPlan;
import dev.dimension.matchmaking.internal.protocol.OpenSeats;
import dev.dimension.matchmaking.internal.protocol.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a mode's rule, and checks what it proposes. */
public final class Passes {
    private static final Logger LOG = LoggerFactory.getLogger(Passes.class);

    private Passes() {}

    public static List<MatchPlan> run(QueueMode mode, Reply.Pass pass, Supplier<String> ids) {
        List<QueueTicket> tickets = pass.tickets().stream()
                .map(it -> new QueueTicket(
                        it.id(), it.players(), it.size(), it.rating(), Duration.ofMillis(it.waitedMillis())))
                .collect(toList());
        List<Vacancy> vacancies = pass.offers().stream().map(Passes::vacancyOf).collect(toList());
        List<MatchPlan> plans = new ArrayList<>();
        try {
            var queue = new QueueSnapshot(mode.name(), mode.teams(), mode.teamSize(), tickets, vacancies);
            for (Proposal proposal : mode.rule().propose(queue)) {
                plans.add(planOf(mode, proposal, ids.get()));
            }
        } catch (RuntimeException e) {
            LOG.error("The rule of the mode {} failed. Its players wait on", mode.name(), e);
        }
        return plans;
    }

    private static Vacancy vacancyOf(Reply.Offer offer) {
        OpenSeats seats = offer.seats();
        return new Vacancy(
                seats.room(),
                seats.team(),
                seats.seats(),
                seats.rating(),
                Duration.ofMillis(offer.waitedMillis()),
                Set.copyOf(seats.excluded()));
    }

    private static MatchPlan planOf(QueueMode mode, Proposal proposal, String id) {
        Vacancy vacancy = proposal.vacancy().orElse(null);
        int teams = vacancy == null ? mode.teams() : 1;
        int seats = vacancy == null ? mode.teamSize() : vacancy.seats();
        List<QueueTicket> seen = new ArrayList<>();
        List<List<String>> tickets = new ArrayList<>(teams);
        for (List<QueueTicket> team : proposal.teams()) {
            List<String> members = new ArrayList<>(team.size());
            int players = 0;
            for (QueueTicket ticket : team) {
                requireUnseen(ticket, seen);
                members.add(ticket.id());
                players += ticket.size();
            }
            if (players > seats) {
                throw new IllegalArgumentException("A team was proposed with more than " + seats + " players");
            }
            tickets.add(members);
        }
        if (tickets.size() != teams || seen.isEmpty()) {
            throw new IllegalArgumentException("A proposal needs " + teams + " teams, and at least one ticket");
        }
        return new MatchPlan(
                id,
                mode.name(),
                mode.roomKind(),
                mode.teamSize(),
                mode.timeToAccept().toMillis(),
                mode.refills(),
                tickets,
                vacancy == null ? "" : vacancy.roomId(),
                vacancy == null ? 0 : vacancy.team());
    }

    /** Only to name the mistake: the state checks the ids. Reading each id here would cost a long queue a cache miss. */
    @SuppressWarnings("ReferenceEquality")
    private static void requireUnseen(QueueTicket ticket, List<QueueTicket> seen) {
        for (QueueTicket other : seen) {
            if (other == ticket) {
                throw new IllegalArgumentException("A ticket was proposed twice in one match");
            }
        }
        seen.add(ticket);
    }
}
