package dev.dimension.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.RoomInfo;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.matchmaking.Arena.Player;
import dev.dimension.matchmaking.internal.wire.Answer;
import dev.dimension.matchmaking.internal.wire.Ask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PartyTest {
    private final Arena arena = new Arena(
            1, Link.delay(10), settings -> settings.withMaxPartySize(3).withMode(Arena.DUOS));

    @Test
    void friendsJoinByInvitationOrByACodeAsPeopleTypeIt() {
        Player ann = arena.player("ann");
        Player bob = arena.player("bob");
        Player cat = arena.player("cat");

        arena.await(ann.parties.invite("bob"));
        assertThat(bob.parties.invitations())
                .containsExactly(new Invitation("ann", ann.party().code()));
        arena.await(bob.parties.join(bob.parties.invitations().get(0).code()));
        arena.await(cat.parties.join(" " + ann.party().code().toLowerCase(Locale.ROOT) + "\n"));

        assertThat(bob.party())
                .isEqualTo(new Party(ann.party().code(), "ann", List.of("ann", "bob", "cat"), List.of()));
        assertThat(bob.parties.invitations()).isEmpty();
        assertThat(arena.matchmaking.partyOf(arena.match.peer(cat.client))).contains(bob.party());
        assertThat(arena.refusalOf(arena.player("dan").parties.join(ann.party().code())))
                .isEqualTo(MatchmakingFailure.FULL);
    }

    @Test
    void messagesReachTheMembersInAnyRoomAndNobodyElse() {
        List<Player> party = arena.party("ann", "bob");
        List<PartyMessage> heard = new ArrayList<>();
        party.get(1).parties.onMessage(heard::add);
        arena.player("eve").parties.onMessage(heard::add);
        arena.await(party.get(1).client.joinOrCreate("lobby"));

        arena.await(party.get(0).parties.say("<b>go</b>"));

        assertThat(heard).containsExactly(new PartyMessage("ann", "<b>go</b>"));
    }

    @Test
    void onlyTheLeaderKicksAndTheKickedCannotComeBackByTheOldCode() {
        List<Player> party = arena.party("ann", "bob", "cat");
        String code = party.get(0).party().code();
        assertThat(arena.refusalOf(party.get(1).parties.kick("cat"))).isEqualTo(MatchmakingFailure.NOT_LEADER);

        arena.await(party.get(0).parties.promote("bob"));
        arena.await(party.get(1).parties.kick("cat"));

        assertThat(party.get(0).party().members()).containsExactly("ann", "bob");
        assertThat(party.get(0).party().leader()).isEqualTo("bob");
        assertThat(party.get(2).parties.party()).isEmpty();
        assertThat(arena.refusalOf(party.get(2).parties.join(code))).isEqualTo(MatchmakingFailure.NO_SUCH_PARTY);
    }

    @Test
    void aMemberKeepsItsPlaceForAMinuteAndThenTheNextOneLeads() {
        List<Player> party = arena.party("ann", "bob");
        arena.await(party.get(0).client.disconnect());
        assertThat(party.get(1).party().away()).containsExactly("ann");
        assertThat(party.get(0).parties.party()).isEmpty();

        Player again = arena.player("ann");
        assertThat(again.party().leader()).isEqualTo("ann");
        assertThat(party.get(1).party().away()).isEmpty();

        arena.await(again.client.disconnect());
        arena.runFor(61);
        assertThat(party.get(1).party().members()).containsExactly("bob");
        assertThat(party.get(1).party().leader()).isEqualTo("bob");
    }

    @Test
    void aGameSetsHowLongAPlaceIsKept() {
        var hasty = new Arena(1, Link.delay(10), settings -> settings.withReconnectGrace(Duration.ofSeconds(5)));
        List<Player> party = hasty.party("ann", "bob");
        hasty.await(party.get(0).client.disconnect());

        hasty.runFor(3);
        assertThat(party.get(1).party().members()).containsExactly("ann", "bob");
        hasty.runFor(4);
        assertThat(party.get(1).party().members()).containsExactly("bob");
    }

    @Test
    void aNewProcessThatResumesTheSessionLearnsOfItsParty() {
        List<Player> party = arena.party("ann", "bob");
        Client old = party.get(1).client;
        arena.await(old.joinOrCreate("lobby"));
        Player fresh = arena.new Player("bob");

        arena.await(fresh.client.resume(
                old.server().orElseThrow(), old.resumeToken().orElseThrow()));

        assertThat(fresh.party()).isEqualTo(party.get(0).party());
    }

    @Test
    void aNewProcessThatResumesOutsideAnyRoomLearnsOfItsPartyAndItsWait() {
        List<Player> party = arena.party("ann", "bob");
        arena.await(party.get(0).queue.join("duos"));
        Client old = party.get(1).client;
        Player fresh = arena.new Player("bob");

        arena.await(fresh.client.resume(
                old.server().orElseThrow(), old.resumeToken().orElseThrow()));
        arena.runFor(1);

        assertThat(fresh.parties.party()).contains(party.get(0).party());
        assertThat(fresh.state()).isEqualTo(QueueState.WAITING);
    }

    @Test
    void aPartyEntersARoomAsAWholeButNotOneThatOnlyTheServerFills() {
        Stream.of("x", "y")
                .forEach(name -> arena.await(arena.player(name).client.joinOrCreate("lobby")));
        List<Player> party = arena.party("ann", "bob");

        arena.await(party.get(0).parties.joinRoom("lobby"));

        assertThat(arena.match.server().rooms()).extracting(RoomInfo::peers).containsExactly(2, 2);
        assertThat(arena.refusalOf(party.get(0).parties.joinRoom("tag"))).isEqualTo(MatchmakingFailure.OTHER);
        assertThat(arena.games).isEmpty();
    }

    @Test
    void invitationsAreLimitedAndExpire() {
        Player star = arena.player("star");
        IntStream.range(0, 16)
                .forEach(i -> arena.await(arena.player("fan" + i).parties.invite("star")));
        Player late = arena.player("late");
        assertThat(arena.refusalOf(late.parties.invite("star"))).isEqualTo(MatchmakingFailure.FULL);
        assertThat(late.parties.party()).isEmpty();

        arena.await(star.parties.dismiss(star.parties.invitations().get(0)));
        assertThat(star.parties.invitations()).hasSize(15);
        arena.runFor(61);
        assertThat(star.parties.invitations()).isEmpty();
    }

    @Test
    void badRequestsAreRefusedByName() {
        Player ann = arena.player("ann");
        assertThat(arena.refusalOf(ann.parties.say("hello"))).isEqualTo(MatchmakingFailure.NOT_IN_PARTY);
        assertThat(arena.refusalOf(ann.parties.say("x".repeat(5_000_000)))).isEqualTo(MatchmakingFailure.INVALID);
        assertThat(arena.refusalOf(ann.parties.invite("a\0b"))).isEqualTo(MatchmakingFailure.INVALID);
        assertThat(arena.refusalOf(ann.parties.invite("nobody"))).isEqualTo(MatchmakingFailure.NO_SUCH_PLAYER);
        assertThat(arena.refusalOf(ann.parties.joinRoom("k".repeat(100)))).isEqualTo(MatchmakingFailure.OTHER);
        assertThat(arena.refusalOf(arena.player("n".repeat(121)).parties.create()))
                .isEqualTo(MatchmakingFailure.INVALID);
        assertThat(arena.await(ann.client.request(new Ask(null, null), Answer.class))
                        .failure())
                .isEqualTo(MatchmakingFailure.INVALID);

        var guesses = IntStream.range(0, 40)
                .mapToObj(i -> ann.parties.join("CODE" + i))
                .toList();
        assertThat(arena.refusalOf(guesses.get(0))).isEqualTo(MatchmakingFailure.NO_SUCH_PARTY);
        assertThat(arena.refusalOf(guesses.get(39))).isEqualTo(MatchmakingFailure.RATE_LIMITED);
    }

    @Test
    void newSessionsGiveAnAddressNoMoreGuessesButItsInvitationsStillWork() {
        Player ann = arena.player("ann");
        List<CompletableFuture<Void>> guesses = new ArrayList<>();
        Player guesser = arena.player("eve");
        for (int session = 0; session < 12; session++) {
            IntStream.range(0, 25).forEach(i -> guesses.add(guesser.parties.join("CODE" + i)));
            arena.refusalOf(guesses.get(guesses.size() - 1));
            arena.await(guesser.client.disconnect());
            arena.await(guesser.connect());
        }

        assertThat(arena.refusalOf(guesses.get(249))).isEqualTo(MatchmakingFailure.NO_SUCH_PARTY);
        assertThat(arena.refusalOf(guesses.get(299))).isEqualTo(MatchmakingFailure.RATE_LIMITED);
        arena.await(ann.parties.invite("eve"));
        IntStream.range(0, 5).forEach(i -> guesses.add(guesser.parties.join("CODE" + i)));
        arena.await(guesser.parties.join(ann.party().code()));
    }

    @Test
    void guestsPartyByCode() {
        assertThat(arena.party("", "").get(0).party().members()).hasSize(2);
    }
}
