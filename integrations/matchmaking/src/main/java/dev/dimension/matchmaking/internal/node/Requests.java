package dev.dimension.matchmaking.internal.node;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.dimension.core.internal.ratelimit.AddressKey;
import dev.dimension.core.internal.ratelimit.KeyedRateLimiter;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.Subscription;
import dev.dimension.matchmaking.MatchmakingException;
import dev.dimension.matchmaking.MatchmakingFailure;
import dev.dimension.matchmaking.MatchmakingSettings;
import dev.dimension.matchmaking.Party;
import dev.dimension.matchmaking.QueueMode;
import dev.dimension.matchmaking.QueueState;
import dev.dimension.matchmaking.Rating;
import dev.dimension.matchmaking.internal.protocol.Command;
import dev.dimension.matchmaking.internal.wire.Answer;
import dev.dimension.matchmaking.internal.wire.Ask;
import dev.dimension.matchmaking.internal.wire.Texts;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks what players ask for, adds their ratings, and passes it on. On the server's thread. */
final class Requests {
    private static final Logger LOG = LoggerFactory.getLogger(Requests.class);
    private static final Duration RATINGS_TIMEOUT = Duration.ofSeconds(5);
    /** Right codes count until they are answered, so this leaves room for a hall full of players behind one address. */
    private static final int GUESS_BURST = 256;

    private final KeyedRateLimiter guesses = new KeyedRateLimiter(GUESS_BURST, TimeUnit.SECONDS.toNanos(GUESS_BURST));
    private final ServerThread thread;
    private final MatchmakingSettings settings;
    private final LocalPlayers players;
    private final Outbox outbox;

    Requests(ServerThread thread, MatchmakingSettings settings, LocalPlayers players, Outbox outbox) {
        this.thread = thread;
        this.settings = settings;
        this.players = players;
        this.outbox = outbox;
    }

    CompletableFuture<Answer> handle(Peer peer, Ask ask) {
        try {
            LocalPlayer player = admit(peer);
            Ask.Action action = ask.action();
            String subject = ask.subject();
            if (action == null || subject == null) {
                throw new MatchmakingException(MatchmakingFailure.INVALID, "The server does not know that request");
            }
            int limit = action == Ask.Action.SAY ? Texts.MAX_MESSAGE_CHARACTERS : Texts.MAX_NAME_CHARACTERS;
            if (!Texts.fits(subject, limit)) {
                throw new MatchmakingException(
                        MatchmakingFailure.INVALID, "That text may have " + limit + " characters, and no NUL");
            }
            return switch (action) {
                case JOIN_ROOM -> joinRoom(player, subject);
                case JOIN_PARTY -> joinParty(player, subject);
                case ENQUEUE -> passOn(player, rated(player, subject));
                default -> {
                    var operation = Command.Operation.valueOf(action.name());
                    yield passOn(player, completedFuture(player.command(operation, subject, thread.newCode())));
                }
            };
        } catch (MatchmakingException refusal) {
            return completedFuture(Answer.refusal(refusal));
        }
    }

    private LocalPlayer admit(Peer peer) {
        LocalPlayer player = players.session(peer.id());
        if (player == null) {
            throw new MatchmakingException(
                    MatchmakingFailure.INVALID,
                    "An identity may have " + Texts.MAX_NAME_CHARACTERS + " characters, and no NUL");
        }
        if (!player.requestRate.tryTake(thread.nanoTime(), 1)) {
            throw new MatchmakingException(MatchmakingFailure.RATE_LIMITED, "Too many requests. Try again shortly");
        }
        players.activate(player);
        player.connection = null;
        return player;
    }

    private CompletableFuture<Answer> passOn(LocalPlayer player, CompletableFuture<Command> command) {
        CompletableFuture<Outbox.Entry> added =
                player.lastRequest.thenCompose(earlier -> command).thenApply(outbox::add);
        player.lastRequest = added.handle((entry, refusal) -> true);
        return added.thenCompose(entry -> entry.answer)
                .exceptionally(error -> error.getCause() instanceof MatchmakingException refusal
                        ? Answer.refusal(refusal)
                        : Outbox.unavailable());
    }

    /** Wrong codes count for the address, since a guesser can open more sessions. */
    private CompletableFuture<Answer> joinParty(LocalPlayer player, String code) {
        Object address = AddressKey.of(player.peer.address());
        boolean isGuess = !player.isInvitedTo(code);
        if (isGuess && guesses.tryTake(thread.nanoTime(), address, 1) > 0) {
            throw new MatchmakingException(MatchmakingFailure.RATE_LIMITED, "Too many wrong codes. Try again shortly");
        }
        return passOn(player, completedFuture(player.command(Command.Operation.JOIN_PARTY, code, "")))
                .thenApply(answer -> {
                    if (isGuess && answer.failure() != MatchmakingFailure.NO_SUCH_PARTY) {
                        guesses.giveBack(address, 1);
                    }
                    return answer;
                });
    }

    /** The command to queue, once the game has rated each member. It completes on the server's thread. */
    private CompletableFuture<Command> rated(LocalPlayer player, String name) {
        QueueMode mode = settings.modes().stream()
                .filter(it -> it.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new MatchmakingException(MatchmakingFailure.NO_SUCH_MODE, "There is no such mode"));
        if (thread.server().isDraining()) {
            throw new MatchmakingException(MatchmakingFailure.UNAVAILABLE, "The server is about to stop");
        }
        Party party = player.party();
        List<String> members = party == null ? List.of(player.name) : party.members();
        if (members.size() > mode.teamSize()) {
            throw new MatchmakingException(
                    MatchmakingFailure.PARTY_TOO_LARGE, "A team of that mode has " + mode.teamSize() + " players");
        }
        var command = new CompletableFuture<Command>();
        Subscription timeout = thread.server()
                .after(RATINGS_TIMEOUT, () -> fail(command, new IllegalStateException("It gave no answer in time")));
        Map<String, Rating> ratings = new LinkedHashMap<>();
        for (String member : members) {
            thread.<Rating>then(
                    () -> settings.ratings().apply(member, name).thenApply(Objects::requireNonNull),
                    rating -> {
                        ratings.put(member, rating);
                        if (ratings.size() == members.size()) {
                            timeout.close();
                            command.complete(player.command(Command.Operation.ENQUEUE, name, thread.newId())
                                    .withRatings(ratings));
                        }
                    },
                    error -> fail(command, error));
        }
        return command;
    }

    private static void fail(CompletableFuture<Command> command, Throwable error) {
        if (command.completeExceptionally(error) && !(error instanceof MatchmakingException)) {
            LOG.error("The hook that gives ratings failed", error);
        }
    }

    private CompletableFuture<Answer> joinRoom(LocalPlayer player, String kind) {
        Party party = player.party();
        if (party != null && !party.leader().equals(player.name)) {
            throw new MatchmakingException(MatchmakingFailure.NOT_LEADER, "Only the party's leader may do that");
        }
        List<Peer> peers = players.partyPeers(player.peer);
        for (Peer peer : peers) {
            LocalPlayer member = requireNonNull(players.session(peer.id()));
            if (member.state() == QueueState.STARTING || member.state() == QueueState.PLAYING) {
                throw new MatchmakingException(MatchmakingFailure.PARTY_NOT_READY, member.name + " is in a match");
            }
        }
        var answer = new CompletableFuture<Answer>();
        thread.then(
                () -> thread.server()
                        .movePeers(peers, RoomRequest.joinOrCreate(kind).withClientRules()),
                room -> answer.complete(Answer.DONE),
                error -> answer.complete(Answer.refusal(MatchmakingFailure.OTHER, String.valueOf(error.getMessage()))));
        return answer;
    }
}
