package dev.dimension.matchmaking.internal.node;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.RoomExtension;
import dev.dimension.endpoint.Server;
import dev.dimension.matchmaking.MatchmakingSettings;
import dev.dimension.matchmaking.QueueMode;
import dev.dimension.matchmaking.internal.protocol.Command;
import dev.dimension.matchmaking.internal.protocol.Exchange;
import dev.dimension.matchmaking.internal.protocol.Notice;
import dev.dimension.matchmaking.internal.protocol.Reply;
import dev.dimension.matchmaking.internal.wire.Ask;
import dev.dimension.matchmaking.internal.wire.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins one server to the shared state, by one exchange at a time. On the server's thread. */
public final class MatchmakingNode {
    private static final Logger LOG = LoggerFactory.getLogger(MatchmakingNode.class);
    private static final Duration TICK = Duration.ofMillis(250);
    private static final int IDLE_TICKS = 4;
    private static final int OFFER_TICKS = 40;

    private final ServerThread thread;
    private final MatchmakingSettings settings;
    private final Membership membership;
    private final Outbox outbox = new Outbox(this::exchangeSoon);
    private final LocalPlayers players;
    private final MatchRooms rooms;

    private long ticks;
    private long sequence = 1;
    /** The commands of the exchange that has not been answered. */
    private @Nullable List<Outbox.Entry> batch;

    private boolean isBusy;
    private boolean isFailing;

    public MatchmakingNode(Server server, MatchmakingSettings settings, Membership membership) {
        this.settings = settings;
        this.membership = membership;
        thread = new ServerThread(server);
        players = new LocalPlayers(thread, outbox);
        rooms = new MatchRooms(thread, players, outbox);
        Wire.register(server.packets());
        server.onRequestAsync(Ask.class, new Requests(thread, settings, players, outbox)::handle);
        server.onConnect(peer -> {
            if (membership.isPlayer().test(peer)) {
                players.handleConnect(peer);
            }
        });
        server.onDisconnect(players::handleDisconnect);
        server.extendRooms(room -> new RoomExtension() {
            @Override
            public String name() {
                return "matchmaking";
            }

            @Override
            public void onReturn(Peer peer, boolean fresh) {
                server.executor().execute(() -> players.refresh(peer));
            }
        });
        server.every(TICK, this::tick);
        server.executor().execute(this::exchangeSoon);
    }

    public LocalPlayers players() {
        return players;
    }

    public MatchRooms matchRooms() {
        return rooms;
    }

    private void tick() {
        boolean waits = players.scan();
        if (++ticks % OFFER_TICKS == 0 && !isFailing) {
            rooms.repeatOffers();
        }
        if (waits || isFailing || ticks % IDLE_TICKS == 0) {
            schedule();
        }
    }

    private void exchangeSoon() {
        if (!isFailing) {
            schedule();
        }
    }

    private void schedule() {
        if (!isBusy) {
            isBusy = true;
            thread.server().executor().execute(this::exchange);
        }
    }

    private void exchange() {
        List<Outbox.Entry> entries = batch == null ? outbox.pollBatch() : batch;
        batch = entries;
        // With a backlog, a pass would see tickets that its own earlier proposals are about to take.
        List<String> modes = outbox.isEmpty() && !thread.server().isDraining()
                ? settings.modes().stream().map(QueueMode::name).collect(toList())
                : List.of();
        var exchange = new Exchange(
                membership.node(),
                sequence,
                settings.maxPartySize(),
                settings.reconnectGrace().toMillis(),
                modes,
                entries.stream().map(entry -> entry.command).collect(toList()));
        thread.then(
                () -> membership.coordinator().apply(exchange),
                reply -> handle(entries, reply),
                error -> handleFailure(entries, error));
    }

    /** The exchange may have taken effect, so it is repeated as it is, though its requests are not kept waiting. */
    private void handleFailure(List<Outbox.Entry> entries, Throwable error) {
        if (!isFailing) {
            LOG.warn("Waiting for the queue: {}", error.toString());
        }
        isFailing = true;
        isBusy = false;
        entries.forEach(entry -> entry.answer.complete(Outbox.unavailable()));
        outbox.refuseRequests();
    }

    private void handle(List<Outbox.Entry> entries, Reply reply) {
        if (isFailing) {
            LOG.info("In touch with the queue");
        }
        sequence++;
        batch = null;
        isFailing = false;
        isBusy = false;
        // Views go first, so that a client's state is current when its request completes.
        Map<LocalPlayer, Notice.View> views = new LinkedHashMap<>();
        reply.notices().forEach(notice -> handle(notice, views));
        for (int i = 0; i < entries.size(); i++) {
            entries.get(i).answer.complete(reply.answers().get(i));
        }
        seat(views);
        if (!reply.known()) {
            players.reportAll();
            rooms.reportAll();
        }
        reply.passes().forEach(this::run);
        if (reply.more() || !outbox.isEmpty()) {
            schedule();
        }
    }

    private void handle(Notice notice, Map<LocalPlayer, Notice.View> views) {
        if (notice.room() != null) {
            rooms.open(notice.room());
            return;
        }
        LocalPlayer player = players.named(notice.player());
        if (player == null || player.peer.id() != notice.session()) {
            return;
        }
        if (notice.view() != null) {
            player.show(notice.view().party(), notice.view().queue());
            views.put(player, notice.view());
        } else if (notice.message() != null) {
            player.peer.send(notice.message());
        } else {
            views.remove(player);
            players.handleNewerSession(player);
        }
    }

    private void seat(Map<LocalPlayer, Notice.View> views) {
        record Move(String match, Notice.Seat seat) {}
        Map<Move, List<LocalPlayer>> moves = new LinkedHashMap<>();
        views.forEach((player, view) -> {
            Notice.Seat seat = view.seat();
            String match = view.queue().match();
            if (seat == null || player.seating.equals(match)) {
                return;
            }
            player.seating = match;
            if (seat.referral() == null) {
                moves.computeIfAbsent(new Move(match, seat), key -> new ArrayList<>())
                        .add(player);
            } else {
                rooms.redirect(player, seat.referral());
            }
        });
        moves.forEach(
                (move, party) -> rooms.move(party, move.match(), move.seat().room()));
    }

    private void run(Reply.Pass pass) {
        for (QueueMode mode : settings.modes()) {
            if (mode.name().equals(pass.mode())) {
                Passes.run(mode, pass, thread::newId).forEach(plan -> outbox.add(Command.of(plan)));
            }
        }
    }
}
