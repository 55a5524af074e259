package dev.dimension.matchmaking;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.RoomExtension;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.matchmaking.internal.node.MatchRooms;
import dev.dimension.matchmaking.internal.protocol.OpenSeats;
import dev.dimension.matchmaking.internal.wire.Lineup;
import dev.dimension.matchmaking.internal.wire.SavedSeats;
import dev.dimension.matchmaking.internal.wire.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Who plays in which team of a room that the queue has made. It tells the queue who is playing, and offers it the seats
 * that leavers free. Bots and spectators take none of its seats. Only the room's thread may call.
 */
public final class MatchSeats implements RoomExtension {
    /** Longer than the queue tries to bring a player, so that no seat is given twice. */
    private static final Duration ARRIVAL_TIME = Duration.ofSeconds(35);

    private static final int MAX_EXCLUDED = 32;

    private final Room room;
    private final Lineup lineup;
    /** By seat: the id of the peer in it, or 0. */
    private final long[] seated;
    /** A newcomer takes the oldest, so a recording and a moved room agree on its team without being told. */
    private final List<Integer> vacant = new ArrayList<>();

    /** The latest of those whom a refill must not bring, oldest first. */
    private final List<String> excluded = new ArrayList<>();

    private boolean isFinished;
    /** Not the same as finished, which the room's last save would hold. */
    private boolean isClosing;

    private @Nullable MatchRooms queue;

    private MatchSeats(Room room, Lineup lineup) {
        this.room = room;
        this.lineup = lineup;
        seated = new long[lineup.players().size()];
        seats().filter(seat -> lineup.players().get(seat).isEmpty()).forEach(vacant::add);
    }

    /**
     * Call it in the room's {@code onCreate}.
     *
     * @throws IllegalStateException if the queue did not make the room
     */
    public static MatchSeats attach(Room room) {
        var seats = new MatchSeats(
                room,
                room.options(Lineup.class)
                        .orElseThrow(() -> new IllegalStateException("The queue did not make this " + room.kind()
                                + ": define its kind with RoomPolicy.defaults().serverOnly()")));
        room.extend(seats);
        room.after(ARRIVAL_TIME, seats::giveUpOnAbsentees);
        return seats;
    }

    /** Returns the name of the mode. */
    public String mode() {
        return lineup.mode();
    }

    /** Returns a player's team, from 0, from the room's {@code onJoin} to its {@code onLeave}; empty if it has no seat. */
    public OptionalInt teamOf(Peer peer) {
        int seat = seatOf(peer);
        return seat < 0 ? OptionalInt.empty() : OptionalInt.of(seat / lineup.teamSize());
    }

    /** Returns the players who are in a team now. */
    public List<Peer> team(int team) {
        return room.peers().stream()
                .filter(peer -> teamOf(peer).equals(OptionalInt.of(team)))
                .collect(toList());
    }

    /** Returns whether every seat has a player. In a pool they arrive one by one. */
    public boolean isFull() {
        return seats().allMatch(seat -> seated[seat] != 0);
    }

    /** Returns whether {@link #finish()} has been called. */
    public boolean isFinished() {
        return isFinished;
    }

    /** Ends the match for the queue: no seat is refilled, and the players may queue again from where they are. */
    public void finish() {
        isFinished = true;
        report();
    }

    /** Finishes, and moves the players on, each party as a whole. A party that gets no seats stays in this room. */
    public void finish(RoomRequest lobby) {
        finish();
        if (queue != null) {
            queue.moveByParty(room, players(), lobby);
        }
    }

    void reportTo(MatchRooms rooms) {
        queue = rooms;
    }

    @Override
    public void onJoin(Peer peer) {
        if (peer.isBot()) {
            return;
        }
        if (peer.isSpectator()) {
            exclude(peer);
            report();
            return;
        }
        int own = lineup.players().indexOf(Texts.nameOf(peer));
        if (own >= 0 && isAwaited(own)) {
            seated[own] = peer.id();
        } else if (!vacant.isEmpty()) {
            seated[vacant.remove(0)] = peer.id();
        } else {
            room.kick(peer, "The match has no free seat");
        }
        report();
    }

    @Override
    public void onLeave(Peer peer, LeaveReason reason) {
        int seat = seatOf(peer);
        if (seat >= 0) {
            seated[seat] = 0;
            vacant.add(seat);
            if (reason == LeaveReason.KICKED) {
                exclude(peer);
            }
            report();
        }
    }

    private void exclude(Peer peer) {
        String name = Texts.nameOf(peer);
        if (Texts.fits(name, Texts.MAX_NAME_CHARACTERS) && !excluded.contains(name)) {
            excluded.add(name);
        }
        if (excluded.size() > MAX_EXCLUDED) {
            excluded.remove(0);
        }
    }

    /** The room may stay a while for delayed spectators, and must offer no seats meanwhile. */
    @Override
    public void beforeClose() {
        isClosing = true;
        report();
    }

    @Override
    public void onDispose() {
        finish();
    }

    private void giveUpOnAbsentees() {
        seats().filter(this::isAwaited).forEach(vacant::add);
        report();
    }

    private boolean isAwaited(int seat) {
        return seated[seat] == 0 && !vacant.contains(seat);
    }

    private IntStream seats() {
        return IntStream.range(0, seated.length);
    }

    private int seatOf(Peer peer) {
        return seats().filter(seat -> seated[seat] == peer.id()).findFirst().orElse(-1);
    }

    private List<Peer> players() {
        return room.peers().stream().filter(peer -> seatOf(peer) >= 0).collect(toList());
    }

    private void report() {
        if (queue == null) {
            return;
        }
        int team = vacant.isEmpty() ? 0 : vacant.get(0) / lineup.teamSize();
        int offered = 0;
        while (offered < vacant.size() && vacant.get(offered) / lineup.teamSize() == team) {
            offered++;
        }
        queue.report(
                new OpenSeats(
                        room.id(),
                        lineup.mode(),
                        team,
                        lineup.refills() && !isFinished && !isClosing ? offered : 0,
                        lineup.rating(),
                        List.copyOf(excluded)),
                isFinished ? List.of() : players().stream().map(Texts::nameOf).collect(toList()));
    }

    @Override
    public String name() {
        return "match-seats";
    }

    @Override
    public byte[] onSave() {
        return new SavedSeats(LongStream.of(seated).boxed().collect(toList()), vacant, isFinished).toBytes();
    }

    @Override
    public void onRestore(byte[] state) {
        SavedSeats saved = SavedSeats.read(state, seated.length);
        // A room that is loaded from a save has none of its players, and waits for them as at its start.
        Arrays.setAll(
                seated,
                seat -> room.peer(saved.seated().get(seat)).map(Peer::id).orElse(0L));
        vacant.clear();
        vacant.addAll(saved.vacant());
        isFinished = saved.isFinished();
        // An imported room may still be called off. Its timers run only once it is this server's.
        room.after(Duration.ZERO, this::report);
    }
}
