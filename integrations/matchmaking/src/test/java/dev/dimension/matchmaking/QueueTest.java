package dev.dimension.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Recordings;
import dev.dimension.endpoint.Replay;
import dev.dimension.endpoint.RoomInfo;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.Spectators;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.matchmaking.Arena.Game;
import dev.dimension.matchmaking.Arena.Player;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.basics.ClientEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueueTest {
    private static final QueueMode ASKING = Arena.DUOS.withTimeToAccept(Duration.ofSeconds(10));

    @Test
    void theTeamsAreBalancedByTheServersRatings() {
        var arena = new Arena(Arena.DUOS);
        var players = List.of(
                arena.waiting("a", 1540), arena.waiting("b", 1530), arena.waiting("c", 1480), arena.waiting("d", 1470));

        arena.untilAll(players, QueueState.PLAYING);

        assertThat(arena.games.get(0).teams()).containsExactlyInAnyOrder(Set.of("a", "d"), Set.of("b", "c"));
        assertThat(arena.refusalOf(players.get(0).queue.join("duos"))).isEqualTo(MatchmakingFailure.ALREADY_QUEUED);
    }

    @Test
    void theSearchWidensWhileAPlayerWatchesItsWaitFromARoom() {
        var arena = new Arena(Arena.DUOS);
        Player star = arena.waiting("star", 1900);
        arena.waiting("a", "b", "c");
        arena.await(star.client.joinOrCreate("lobby"));

        arena.runFor(25);
        assertThat(star.state()).isEqualTo(QueueState.WAITING);
        assertThat(star.queue.status().waited()).isBetween(Duration.ofSeconds(25), Duration.ofSeconds(28));

        arena.runFor(7);
        assertThat(star.client.room().orElseThrow().kind()).isEqualTo("tag");
        assertThat(arena.waiting("next", 0).queue.status().typicalWait())
                .isBetween(Duration.ofSeconds(28), Duration.ofSeconds(32));
    }

    @Test
    void aPartyGoesFromLobbyToMatchAndBackAndQueuesAgain() {
        var arena = new Arena(Arena.DUOS);
        List<Player> party = arena.party("ann", "bob");
        arena.await(party.get(0).parties.joinRoom("lobby"));
        assertThat(arena.refusalOf(party.get(1).queue.join("duos"))).isEqualTo(MatchmakingFailure.NOT_LEADER);
        arena.waiting("x", "y");
        arena.await(party.get(0).queue.join("duos"));
        arena.untilAll(party, QueueState.PLAYING);
        Game game = arena.games.get(0);
        assertThat(game.teams()).contains(Set.of("ann", "bob"));

        game.executor().execute(() -> game.seats.finish(RoomRequest.joinOrCreate("lobby")));
        arena.runFor(1);

        RoomInfo lobby = party.get(0).client.room().orElseThrow();
        assertThat(lobby.kind()).isEqualTo("lobby");
        assertThat(party.get(1).client.room().map(RoomInfo::id)).contains(lobby.id());
        arena.await(party.get(0).queue.join("duos"));
        assertThat(party.get(1).state()).isEqualTo(QueueState.WAITING);
    }

    @Test
    void whoDeclinesOrIsSilentLeavesAndTheOthersKeepTheirWait() {
        var arena = new Arena(ASKING);
        List<Player> players = arena.waiting("a", "b", "c", "d");
        arena.untilAll(players, QueueState.ACCEPTING);
        arena.await(players.get(0).queue.accept());
        assertThat(players.get(1).queue.status().accepted()).isEqualTo(1);
        arena.await(players.get(3).queue.decline());
        assertThat(players.get(3).queue.status().exit()).isEqualTo(QueueExit.DECLINED);
        assertThat(arena.refusalOf(players.get(1).queue.accept())).isEqualTo(MatchmakingFailure.TOO_LATE);

        Player silent = arena.waiting("silent", 1500);
        List<Player> keen = players.subList(0, 3);
        arena.untilAll(keen, QueueState.ACCEPTING);
        keen.forEach(player -> arena.await(player.queue.accept()));
        arena.untilAll(keen, QueueState.WAITING);
        arena.runFor(1);

        assertThat(silent.queue.status().exit()).isEqualTo(QueueExit.NOT_ACCEPTED);
        assertThat(keen.get(0).queue.status().waited()).isGreaterThan(Duration.ofSeconds(12));
        assertThat(arena.games).isEmpty();
    }

    @Test
    void aChangeOfThePartyOrAnyMembersCancelEndsItsWait() {
        var arena = new Arena(Arena.DUOS);
        List<Player> party = arena.party("ann", "bob");
        arena.await(party.get(0).queue.join("duos"));
        arena.await(party.get(1).queue.cancel());
        assertThat(party.get(0).queue.status().exit()).isEqualTo(QueueExit.CANCELLED);

        arena.await(party.get(0).queue.join("duos"));
        arena.await(arena.player("cat").parties.join(party.get(0).party().code()));

        assertThat(party.get(1).queue.status().exit()).isEqualTo(QueueExit.PARTY_CHANGED);
        assertThat(arena.refusalOf(party.get(0).queue.join("duos"))).isEqualTo(MatchmakingFailure.PARTY_TOO_LARGE);
        assertThat(arena.refusalOf(party.get(0).queue.join("chess"))).isEqualTo(MatchmakingFailure.NO_SUCH_MODE);
    }

    @Test
    void aPartyWhoseMemberHasLostItsConnectionKeepsItsPlaceButIsNotMatched() {
        var arena = new Arena(Arena.DUOS);
        List<Player> party = arena.party("ann", "bob");
        arena.await(party.get(0).parties.joinRoom("lobby"));
        arena.await(party.get(0).queue.join("duos"));
        arena.match.host(party.get(1).client).blackout(Duration.ofSeconds(20));
        arena.untilAll(party.subList(0, 1), QueueState.PAUSED);

        arena.waiting("x", "y");
        arena.runFor(3);
        assertThat(arena.games).isEmpty();

        arena.untilAll(party, QueueState.PLAYING);
    }

    @Test
    void leaversSeatsAreRefilledTeamByTeamAndARecordingAgrees(@TempDir Path folder) throws IOException {
        var arena = new Arena(Arena.DUOS.withRefills());
        Recordings.record(arena.match.server(), folder);
        List<Player> players = arena.waiting("a", "b", "c", "d");
        arena.untilAll(players, QueueState.PLAYING);
        Game game = arena.games.get(0);
        String stays = game.names(0).stream().sorted().findFirst().orElseThrow();
        Set<String> second = game.names(1);
        players.stream().filter(it -> second.contains(it.name)).forEach(it -> arena.await(it.client.leave()));
        players.stream()
                .filter(it -> game.names(0).contains(it.name) && !it.name.equals(stays))
                .forEach(it -> arena.await(it.client.disconnect()));

        List<Player> party = arena.party("ann", "bob");
        arena.await(party.get(0).queue.join("duos"));
        arena.untilAll(party, QueueState.PLAYING);
        arena.untilAll(arena.waiting("x"), QueueState.PLAYING);

        assertThat(game.teams()).containsExactlyInAnyOrder(Set.of(stays, "x"), Set.of("ann", "bob"));
        arena.runFor(2);
        arena.match.server().close();
        arena.runFor(2);
        var packets = new PacketFactory();
        Matchmaking.registerPackets(packets);
        var replayed = new Game();
        try (Stream<Path> files = Files.list(folder);
                Replay replay = Replay.open(files.findFirst().orElseThrow(), packets, () -> replayed)) {
            assertThat(replay.playToEnd()).isEmpty();
            assertThat(replayed.joins).isEqualTo(game.joins);
        }
    }

    @Test
    void aPlayerWhomTheRoomRefusesLeavesTheQueueAndItsSeatIsRefilled() {
        var arena = new Arena(Arena.DUOS.withRefills());
        Player banned = arena.waiting("a", "b", "c", "banned").get(3);
        arena.runFor(3);
        assertThat(banned.queue.status().exit()).isEqualTo(QueueExit.NOT_SEATED);

        arena.untilAll(arena.waiting("d"), QueueState.PLAYING);

        assertThat(arena.games).singleElement().matches(game -> game.seats.isFull());
    }

    @Test
    void aRefillPassesOverWhoWasKickedFromThatMatchOrWatchesIt() {
        var arena = new Arena(Arena.DUOS.withRefills());
        List<Player> players = arena.waiting("a", "b", "c", "d");
        arena.untilAll(players, QueueState.PLAYING);
        Game game = arena.games.get(0);
        Player kicked = players.get(0);
        Peer peer = arena.match.peer(kicked.client);
        game.executor().execute(() -> game.kick(peer, "Play fair"));
        arena.untilAll(List.of(kicked), QueueState.IDLE);
        Player fan = arena.player("fan");
        arena.await(fan.client.join(RoomRequest.byId(game.id()).asSpectator()));

        arena.await(kicked.queue.join("duos"));
        arena.await(fan.queue.join("duos"));
        arena.runFor(3);
        assertThat(List.of(kicked.state(), fan.state())).containsOnly(QueueState.WAITING);
        arena.untilAll(List.of(arena.waiting("e", 1520)), QueueState.PLAYING);
    }

    @Test
    void aMatchThatHasClosedOffersNoSeatsWhileADelayedSpectatorSeesItsEnd() {
        var arena = new Arena(Arena.DUOS.withRefills().withTimeToAccept(Duration.ofSeconds(15)));
        List<Player> players = arena.waiting("a", "b", "c", "d");
        arena.untilAll(players, QueueState.ACCEPTING);
        players.forEach(player -> arena.await(player.queue.accept()));
        arena.untilAll(players, QueueState.PLAYING);
        Game game = arena.games.get(0);
        Player fan = arena.player("fan");
        arena.await(fan.client.join(RoomRequest.byId(game.id()).asSpectator()));
        Player next = arena.waiting("e", 1500);

        game.executor().execute(() -> {
            Spectators.setDelay(game, Duration.ofSeconds(30));
            game.broadcast(new ClientEvent("whistle", new DataObject()));
            game.close();
        });
        arena.runFor(3);

        assertThat(fan.client.room()).isPresent();
        assertThat(players).extracting(Player::state).containsOnly(QueueState.IDLE);
        assertThat(next.state()).isEqualTo(QueueState.WAITING);
    }

    @Test
    void whoseMatchFinishesBeforeTheyArriveWaitAgain() {
        var arena = new Arena(Arena.DUOS);
        List<Player> players = arena.waiting("forfeit1", "forfeit2", "forfeit3", "forfeit4");
        arena.runFor(3);

        assertThat(players)
                .extracting(Player::state)
                .containsExactlyInAnyOrder(QueueState.IDLE, QueueState.WAITING, QueueState.WAITING, QueueState.WAITING);
    }

    @Test
    void aGamesOwnRuleMayStartShortAndOneThatFailsLosesNobody() {
        var rules = new ArrayDeque<MatchRule>(List.of(
                queue -> {
                    throw new IllegalStateException("A fault in the game's rule");
                },
                queue -> List.of(Proposal.match(List.of(queue.tickets(), queue.tickets()))),
                queue -> List.of(Proposal.match(List.of(List.of(), queue.tickets())))));
        var arena = new Arena(Arena.DUOS.withRule(queue -> rules.remove().propose(queue)));

        arena.untilAll(arena.waiting("a"), QueueState.PLAYING);

        assertThat(rules).isEmpty();
        assertThat(arena.games).singleElement().matches(game -> game.names(1).equals(Set.of("a")));
    }

    @Test
    void ratingsMayRefuseOrHangAndACancelDoesNotOvertakeThem() {
        var slow = new CompletableFuture<Rating>();
        var arena = new Arena(
                1,
                Link.delay(10),
                settings -> settings.withMode(Arena.DUOS).withRatings((name, mode) -> switch (name) {
                    case "slow" -> slow;
                    case "lost" -> new CompletableFuture<Rating>();
                    default -> throw new MatchmakingException(MatchmakingFailure.OTHER, "Reach level 10 first");
                }));
        assertThat(arena.refusalOf(arena.player("new").queue.join("duos"))).isEqualTo(MatchmakingFailure.OTHER);
        assertThat(arena.refusalOf(arena.player("lost").queue.join("duos"))).isEqualTo(MatchmakingFailure.UNAVAILABLE);

        Player player = arena.player("slow");
        var joined = player.queue.join("duos");
        var cancelled = player.queue.cancel();
        arena.match.sim().after(Duration.ofSeconds(1), () -> slow.complete(Rating.of(1)));
        arena.await(CompletableFuture.allOf(joined, cancelled));

        assertThat(player.queue.status().exit()).isEqualTo(QueueExit.CANCELLED);
    }

    @Test
    void ofTwoSessionsOfOneIdentityOnlyTheLatestIsSeated() {
        var arena = new Arena(Arena.DUOS);
        Player old = arena.waiting("a", 1500);
        Player latest = arena.player("a");
        assertThat(List.of(old.state(), latest.state())).containsExactly(QueueState.IDLE, QueueState.WAITING);

        arena.untilAll(arena.waiting("b", "c", "d"), QueueState.PLAYING);

        assertThat(latest.client.room()).isPresent();
        assertThat(old.client.room()).isEmpty();
    }
}
