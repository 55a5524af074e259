package dev.dimension.endpoint;

import dev.dimension.endpoint.internal.room.RoomHooks;
import dev.dimension.endpoint.internal.session.Inbound;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Lets the engine call a room's hooks, which are protected. */
record HooksOfRoom(Room room) implements RoomHooks {
    @Override
    public void handleDataReceived(Inbound message, Executor wakeLater) {
        room.handleDataReceived(message, wakeLater);
    }

    @Override
    public void onCreate() {
        room.onCreate();
    }

    @Override
    public void onJoinRequest(Peer peer, JoinAttempt attempt) {
        room.onJoinRequest(peer, attempt);
    }

    @Override
    public void onJoin(Peer peer) {
        room.onJoin(peer);
    }

    @Override
    public void onTick(long tick) {
        room.onTick(tick);
    }

    @Override
    public void onDrop(Peer peer) {
        room.onDrop(peer);
    }

    @Override
    public void onReturn(Peer peer, boolean fresh) {
        room.onReturn(peer, fresh);
    }

    @Override
    public void onLeave(Peer peer, LeaveReason reason) {
        room.onLeave(peer, reason);
    }

    @Override
    public void onDrain() {
        room.onDrain();
    }

    @Override
    public void onDispose() {
        room.onDispose();
    }

    @Override
    public ErrorAction onError(Throwable error, @Nullable Peer cause) {
        return room.onError(error, cause);
    }

    @Override
    public byte @Nullable [] onSave() {
        return room.onSave();
    }

    @Override
    public void onRestore(byte[] state) {
        room.onRestore(state);
    }

    @Override
    public long checksum() {
        return room.checksum();
    }
}
