package dev.dimension.endpoint.internal.peer;

import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.internal.messages.RoomMessages;
import dev.dimension.endpoint.internal.session.Control;
import dev.dimension.endpoint.internal.session.Inbound;
import dev.dimension.endpoint.internal.session.MessageReceiver;
import dev.dimension.packets.DataObject;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Where a player is, and whether it can be reached. Rooms and the I/O thread both change this, and its lock makes sure
 * that each change of the connection is either seen by the room that seats the player or posted to it, never both.
 *
 * <p>Each membership has a number, its epoch. The client's packets reach a room only after it has echoed that number, so that nothing
 * meant for one room arrives in the next.
 */
public final class RoomMembership {
    /** How a room finds the player that it seats. */
    public enum Entry {
        CONNECTED,
        DROPPED,
        ENDED
    }

    private final ServerSession session;
    private volatile @Nullable PeerRoom room;
    private volatile @Nullable MessageReceiver route;
    private volatile boolean isBetweenRooms;
    private volatile boolean isSpectator;
    private final AtomicInteger epoch = new AtomicInteger();
    private volatile Entry state = Entry.CONNECTED;
    private volatile Duration grace = Duration.ZERO;

    RoomMembership(ServerSession session) {
        this.session = session;
    }

    @Nullable
    PeerRoom room() {
        return room;
    }

    /** Hands a message to the room, once the client knows that it is there, and otherwise to the server. */
    void route(Inbound message, MessageReceiver server, Executor wakeLater) {
        MessageReceiver target = route;
        if (target == null && isBetweenRooms) {
            message.markStray();
        }
        (target == null ? server : target).handleDataReceived(message, wakeLater);
    }

    /** Returns whether the client may still believe that it is in a room that it has left. */
    public boolean isBetweenRooms() {
        return isBetweenRooms;
    }

    boolean isSpectator() {
        return isSpectator;
    }

    public int epoch() {
        return epoch.get();
    }

    Duration grace() {
        return grace;
    }

    public synchronized void setGrace(Duration next) {
        grace = next;
        session.sendNow(
                new Control(Control.Kind.GRACE, new DataObject().put("graceMillis", next.toMillis())).barrier());
    }

    /** Puts the player in a room, and tells its client. For that room's thread. */
    public Entry enter(PeerRoom next, boolean asSpectator, int requestId) {
        DataObject fields = new DataObject().put("room", RoomMessages.room(next.info()));
        synchronized (this) {
            if (state != Entry.ENDED) {
                settle(next, asSpectator, next.grace());
                announce(fields, requestId, LeaveReason.MOVED, "");
            }
            return state;
        }
    }

    /** Puts the player back where it was on another server. */
    public synchronized void restore(PeerRoom next, boolean asSpectator, int savedEpoch, boolean hadEchoed) {
        settle(next, asSpectator, next.grace());
        epoch.set(savedEpoch);
        isBetweenRooms = true;
        if (hadEchoed) {
            handleEcho(savedEpoch);
        }
    }

    private void settle(@Nullable PeerRoom next, boolean asSpectator, Duration nextGrace) {
        room = next;
        route = null;
        isSpectator = asSpectator;
        grace = nextGrace;
        session.outbox().setSendingRoom(next);
    }

    /** Takes the player out of its room. It keeps its grace period, for it may be on its way to another. */
    public synchronized void vacate() {
        settle(null, false, grace);
        session.peer().unpinRoundTrip();
        isBetweenRooms = true;
        epoch.incrementAndGet();
    }

    public synchronized void announceNoRoom(int requestId, LeaveReason reason, String detail) {
        if (room == null) {
            grace = Duration.ZERO;
            announce(new DataObject(), requestId, reason, detail);
        }
    }

    private void announce(DataObject fields, int requestId, LeaveReason reason, String detail) {
        isBetweenRooms = true;
        epoch.incrementAndGet();
        fields.put("stay", epoch())
                .put("id", requestId)
                .put("reason", reason.name())
                .put("detail", RoomMessages.cut(detail))
                .put("graceMillis", grace.toMillis());
        session.sendNow(new Control(Control.Kind.MEMBERSHIP, fields).barrier());
    }

    synchronized void handleEcho(int echoedEpoch) {
        PeerRoom now = room;
        if (echoedEpoch == epoch()) {
            isBetweenRooms = false;
            route = now == null ? null : now.endpoint();
        }
    }

    void handleDrop() {
        PeerRoom told = setState(Entry.DROPPED);
        if (told != null) {
            told.post(() -> told.seating().handleDrop(session.peer()));
        }
    }

    /** Takes the player out of its room, and then runs the task: on that room's thread, if there is one. */
    void handleEnd(LeaveReason reason, Runnable afterwards) {
        PeerRoom told = setState(Entry.ENDED);
        if (told == null) {
            afterwards.run();
        } else {
            told.post(() -> {
                told.seating().unseat(session.peer(), reason);
                afterwards.run();
            });
        }
    }

    /** Notes the state of the connection, and returns the room that must be told. */
    synchronized @Nullable PeerRoom setState(Entry next) {
        state = next;
        return room;
    }

    /** Notes that a new process has the session, and returns the room that must tell it where it is. */
    synchronized @Nullable PeerRoom restart() {
        // What was said before makes no sense to the newcomer. The room is heard again once it has been told.
        session.outbox().setSendingRoom(null);
        session.outbox().removeIf(message -> true);
        route = null;
        isBetweenRooms = false;
        return setState(Entry.CONNECTED);
    }
}
