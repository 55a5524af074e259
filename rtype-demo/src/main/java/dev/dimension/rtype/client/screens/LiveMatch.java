package dev.dimension.rtype.client.screens;

import dev.dimension.ecs.ClientReplication;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.ClientState;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.RoomInfo;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.platform.Platform;
import dev.dimension.rtype.bots.Squadron;
import dev.dimension.rtype.client.Action;
import dev.dimension.rtype.client.Explanations;
import dev.dimension.rtype.client.Route;
import dev.dimension.rtype.client.Session;
import dev.dimension.rtype.client.audio.Cue;
import dev.dimension.rtype.client.render.Canvas;
import dev.dimension.rtype.client.render.Effects;
import dev.dimension.rtype.client.render.Ink;
import dev.dimension.rtype.client.render.MatchView;
import dev.dimension.rtype.shared.Field;
import dev.dimension.rtype.shared.Queries;
import dev.dimension.rtype.shared.components.Charge;
import dev.dimension.rtype.shared.components.Keys;
import dev.dimension.rtype.shared.components.Pilot;
import dev.dimension.rtype.shared.components.Pod;
import dev.dimension.rtype.shared.components.Position;
import dev.dimension.rtype.shared.components.Round;
import dev.dimension.rtype.shared.components.Shot;
import dev.dimension.rtype.shared.components.Standing;
import dev.dimension.rtype.shared.messages.Collected;
import dev.dimension.rtype.shared.messages.Explosion;
import dev.dimension.rtype.shared.messages.Ready;
import dev.dominion.ecs.api.Entity;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A match on a server, from connecting to the score table. */
final class LiveMatch implements Scene {
    static final String ROOM_LIST_INVITATION = "Others can join from the room list";

    private static final Logger LOG = LoggerFactory.getLogger(LiveMatch.class);
    private static final int HINT_TICKS = Field.ticks(5);

    /** Even an idle server sends a keep-alive every second. */
    private static final float MAX_SILENT_SECONDS = 1.5f;

    private final Game game;
    private final Route route;
    private final boolean isLocal;
    private final MatchView view;
    private final Session session;
    private final ChatBox chat;
    private @Nullable Squadron bots;
    private @Nullable Notice ending;
    private long datagramsHeard;
    private float silentSeconds;
    private boolean wasCharged;
    private Pod.State lastPodState = Pod.State.NONE;

    @SuppressWarnings("FutureReturnValueIgnored")
    LiveMatch(Game game, Route route, RoomRequest request, boolean withBots) {
        this.game = game;
        this.route = route;
        isLocal = game.remote().isEmpty();
        view = new MatchView(game.speaker());
        Effects effects = view.effects();
        session = new Session(game.overlay().platform(), game.name(), effects);

        ClientReplication replication = session.replication();
        replication.onEvent(Explosion.class, (explosion, tick) -> effects.explode(explosion));
        replication.onEvent(Collected.class, (collected, tick) -> effects.collect(collected));
        replication.onSpawn(entity -> {
            if (entity.has(Shot.class)) {
                effects.fire(entity.get(Shot.class), entity.get(Position.class), replication.isMine(entity));
            }
        });

        Client client = session.client();
        chat = new ChatBox(client, game.speaker());
        client.onDisconnect(why -> ending = new Notice(game, "Disconnected", Explanations.of(why, route.address())));
        client.onRoomLeft(exit -> {
            if (exit.reason() != LeaveReason.ROLLED_BACK) { // Then the match goes on, under a new host.
                ending = new Notice(game, "The match is over", Explanations.of(exit));
            }
        });
        session.enter(route, request)
                .whenCompleteAsync(
                        (room, failure) -> {
                            if (failure != null) {
                                ending = new Notice(game, "Could not join", Explanations.of(failure, route.address()));
                            } else if (withBots) {
                                bots = new Squadron(
                                        Platform.system(),
                                        room.maxPeers() - room.peers(),
                                        route,
                                        RoomRequest.byId(room.id()));
                            }
                        },
                        client.executor());
    }

    @Override
    public void frame(Canvas canvas, Keys keys, float deltaSeconds, boolean covered) {
        Round round = round();
        boolean flying = !covered && !chat.isTyping() && round != null && round.phase != Round.Phase.LOBBY;
        session.poll(flying ? keys : Keys.NONE);
        if (bots != null) {
            bots.poll();
        }
        long datagrams = session.client().stats().receivedDatagrams();
        silentSeconds = datagrams == datagramsHeard ? silentSeconds + deltaSeconds : 0;
        datagramsHeard = datagrams;
        Entity me = session.pilot();
        double tick = session.replication().shownTick();
        view.draw(
                canvas,
                session.world(),
                tick,
                deltaSeconds,
                me == null ? -1 : me.get(Pilot.class).seat());
        if (me != null) {
            playShipSounds(me);
        }
        if (!covered) {
            drawPanels(canvas, me, tick, deltaSeconds);
        }
        if (ending != null) {
            game.fail(ending.title(), ending.reason());
        }
    }

    @Override
    public String title() {
        Round round = round();
        if (round == null || session.client().state() != ClientState.CONNECTED) {
            return round == null ? "Connecting" : "Reconnecting";
        }
        String phase = switch (round.phase) {
            case LOBBY -> "Ready check";
            case COUNTDOWN -> "Get ready";
            case PLAYING -> session.pilot() == null ? "Watching" : "Playing";
            case CLEARED -> "Stage clear";
            case LOST -> "Game over";
        };
        return phase
                + hostCode().map(code -> " - host " + code).orElse("")
                + code().map(code -> " - room " + code).orElse("");
    }

    @Override
    public boolean act(Action action) {
        if (chat.act(action) || game.overlay().act(action, session.replication())) {
            return true;
        }
        Entity me = session.pilot();
        Round round = round();
        if (action == Action.CONFIRM && me != null && round != null && asksForReady(round)) {
            session.client().send(new Ready(!me.get(Standing.class).ready));
            game.speaker().play(Cue.CHOOSE);
            return true;
        }
        return false;
    }

    @Override
    public boolean type(char letter) {
        return chat.type(letter);
    }

    @Override
    public CompletableFuture<Void> close() {
        Entity me = session.pilot();
        if (me != null) {
            LOG.info("Left the match with {} points", me.get(Standing.class).score);
        }
        return bots == null ? session.close() : CompletableFuture.allOf(session.close(), bots.close());
    }

    @Override
    public Duration goodbyeWait(Duration usual) {
        return route.goodbyeWait(usual);
    }

    private void drawPanels(Canvas canvas, @Nullable Entity me, double tick, float deltaSeconds) {
        Round round = round();
        if (round == null) {
            Dialog.message(
                    canvas, "Connecting", Ink.ACCENT, "Looking for a seat at " + route.address() + "...", "Esc: menu");
            return;
        }
        String enter = me == null
                ? ""
                : me.get(Standing.class).ready
                        ? "Enter: not yet    "
                        : round.isOver() ? "Enter: play again    " : "Enter: ready    ";
        String keys = enter + "T: chat    Esc: menu";
        if (round.phase == Round.Phase.LOBBY && round.readyCheck) {
            Roster.drawLobby(canvas, session.world(), invitation(), keys);
        } else if (Roster.showsScores(round, tick)) {
            long left = (long) (round.phaseTick + Field.RESULTS_TICKS - tick) / Field.TICKS_PER_SECOND;
            Roster.drawScores(
                    canvas, session.world(), round, round.readyCheck ? keys : keys + "    Next: " + left + " s");
        } else if (me == null) {
            canvas.textCentred("You are watching.  T: chat  Esc: menu", Dialog.CENTRE, 18, 1, Ink.DIM);
        } else if (!game.overlay().isVisible()
                && (round.phase == Round.Phase.COUNTDOWN || tick - round.stageStartTick < HINT_TICKS)) {
            canvas.textCentred(
                    "Arrows: fly   Space: fire   Hold X: beam   C: pod   F1: network   Esc: menu",
                    Dialog.CENTRE,
                    6,
                    1,
                    Ink.TEXT);
        }
        chat.draw(canvas, deltaSeconds, round.waitsForPlayers());

        if (session.client().state() != ClientState.CONNECTED) {
            Dialog.message(
                    canvas,
                    "Reconnecting",
                    Ink.GOLD,
                    "The connection is lost. Your seat is held while the game tries to get you back.",
                    "Esc: menu");
        } else if (silentSeconds > MAX_SILENT_SECONDS) {
            Dialog.message(canvas, "Hold on", Ink.GOLD, "Nothing is arriving from the server.", "Esc: menu");
        } else {
            game.overlay().draw(canvas, session);
        }
    }

    private String invitation() {
        if (hostCode().isPresent() && code().isEmpty()) {
            return "Friends choose Join a friend, and type " + hostCode().get();
        }
        if (game.isAlone()) {
            return "This server is for you alone";
        }
        String open = game.remote().isEmpty() ? game.edition().invitation() : ROOM_LIST_INVITATION;
        return code().map(code -> "Room code: " + code).orElse(open);
    }

    private void playShipSounds(Entity me) {
        boolean charged = me.get(Charge.class).ticks == Charge.FULL_TICKS;
        Pod.State podState = me.get(Pod.class).state;
        if (charged && !wasCharged) {
            game.speaker().play(Cue.CHARGED);
        }
        if ((podState == Pod.State.ATTACHED) != (lastPodState == Pod.State.ATTACHED)) {
            game.speaker().play(Cue.POD);
        }
        wasCharged = charged;
        lastPodState = podState;
    }

    private boolean asksForReady(Round round) {
        return round.phase == Round.Phase.LOBBY
                || Roster.showsScores(round, session.replication().shownTick());
    }

    private Optional<String> hostCode() {
        return isLocal ? game.edition().hostCode() : route.hostCode();
    }

    private Optional<String> code() {
        return session.client().room().map(RoomInfo::code);
    }

    private @Nullable Round round() {
        return Queries.single(session.world(), Round.class);
    }
}
