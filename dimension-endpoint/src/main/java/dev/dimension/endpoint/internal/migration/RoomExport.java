package dev.dimension.endpoint.internal.migration;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.endpoint.Departure;
import dev.dimension.endpoint.Destination;
import dev.dimension.endpoint.Subscription;
import dev.dimension.endpoint.internal.dispatch.Futures;
import dev.dimension.endpoint.internal.peer.ServerPeer;
import dev.dimension.endpoint.internal.peer.ServerSession;
import dev.dimension.endpoint.internal.room.RoomDriver;
import dev.dimension.endpoint.internal.room.RoomEngine;
import dev.dimension.endpoint.internal.runtime.ServerRuntime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Takes a room off its server. The order is what loses nothing: the sessions stop delivering, the room handles what was
 * delivered and saves itself, and the sessions save what is left, the room's last answers included.
 */
public final class RoomExport implements Departure {
    private static final long PULL_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int MAX_PULL_WAITS = 100;
    /** The players wait while the spectators' backlog travels, and a pool sends the whole room as one message. */
    private static final int MAX_BACKLOG_BYTES = 4 << 20;

    private static final long PREPARE_LIMIT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final ServerRuntime server;
    private final RoomDriver room;
    private final CompletableFuture<Departure> ready = new CompletableFuture<>();
    private final AtomicBoolean isDecided = new AtomicBoolean();
    private final Set<ServerPeer> paused = new LinkedHashSet<>();
    private int pullWaits;
    private byte[] bytes = new byte[0];

    private RoomExport(ServerRuntime server, RoomDriver room) {
        this.server = server;
        this.room = room;
    }

    /** Starts once the players have connected to the destination, so that their handshakes are no part of the freeze. */
    public static CompletableFuture<Departure> startFor(
            ServerRuntime server, RoomDriver room, Destination destination) {
        CompletableFuture<Void> prepared = new CompletableFuture<>();
        Subscription limit = server.matchmaker().schedule(PREPARE_LIMIT_NANOS, 0, () -> prepared.complete(null));
        room.postUrgent(() -> {
            List<ServerPeer> peers = room.hasEnded() || room.isFrozen()
                    ? List.of()
                    : room.seating().peers();
            Futures.always(
                    Futures.all(peers.stream()
                            .map(peer -> peer.session().migration().prepareMove(destination))
                            .collect(toList())),
                    () -> prepared.complete(null));
        });
        return prepared.thenCompose(none -> {
            limit.close();
            return start(server, room);
        });
    }

    public static CompletableFuture<Departure> start(ServerRuntime server, RoomDriver room) {
        RoomExport export = new RoomExport(server, room);
        room.postUrgent(() -> {
            if (room.hasEnded() || room.isFrozen() || !room.listing().pauseIfOpen()) {
                export.ready.completeExceptionally(
                        new IllegalStateException("The room is closed, or is moving already"));
            } else {
                export.step(export::pauseSessions);
            }
        });
        return export.ready;
    }

    private void step(Runnable step) {
        try {
            if (room.hasEnded()) {
                throw new IllegalStateException("The room closed before it was saved");
            }
            step.run();
        } catch (Throwable error) {
            giveUp(error);
        }
    }

    private void giveUp(Throwable error) {
        abort();
        ready.completeExceptionally(error);
    }

    // The room's next step waits in its queue, behind all that the sessions had delivered. A player who was seated in
    // the meantime makes it go round again.
    private void pauseSessions() {
        List<ServerPeer> flowing =
                room.seating().peers().stream().filter(paused::add).collect(toList());
        if (flowing.isEmpty()) {
            saveOncePulled();
            return;
        }
        Futures.always(
                Futures.all(flowing.stream()
                        .map(peer -> onThreadOf(peer, () -> {
                            peer.session().migration().setPaused(true);
                            return peer;
                        }))
                        .collect(toList())),
                () -> room.post(() -> step(this::pauseSessions)));
    }

    // Packets that wait for the room to pull them are in neither its state nor the streams.
    private void saveOncePulled() {
        if (room.engine().pullQueue().isEmpty()) {
            save();
        } else if (++pullWaits > MAX_PULL_WAITS) {
            throw new IllegalStateException("Room " + room.listing().name() + " has not emptied its receive queue");
        } else {
            server.matchmaker().schedule(PULL_WAIT_NANOS, 0, () -> room.post(() -> step(this::pauseSessions)));
        }
    }

    private void save() {
        RoomEngine engine = room.engine();
        RoomImage image = RoomImage.withoutPeers(room);
        byte[] backlog = room.spectatorDelay()
                .saveBacklog(
                        Math.min(MAX_BACKLOG_BYTES, server.settings().protocol().maxMessageBytes() / 4));
        if (backlog.length > 0) {
            image.settings().put(RoomImage.SPECTATOR_BACKLOG, backlog);
        }
        room.setFrozen(true);
        List<ServerPeer> members = room.seating().peers();
        paused.stream().filter(peer -> !members.contains(peer)).forEach(RoomExport::unpause);
        paused.retainAll(members);
        List<CompletableFuture<PeerImage>> peers = members.stream()
                .map(peer -> onThreadOf(
                        peer, () -> PeerImage.of(peer, engine.members().isDropped(peer))))
                .collect(toList());
        Futures.then(
                Futures.all(peers)
                        .thenRunAsync(
                                () -> {
                                    bytes = image.withPeers(peers.stream()
                                                    .map(CompletableFuture::join)
                                                    .collect(toList()))
                                            .toBytes();
                                },
                                server.completions()),
                written -> ready.complete(this),
                this::giveUp);
    }

    private static <T> CompletableFuture<T> onThreadOf(ServerPeer peer, Callable<T> step) {
        CompletableFuture<T> done = new CompletableFuture<>();
        peer.session().execute(() -> Futures.completeWith(done, step));
        return done;
    }

    private static void unpause(ServerPeer peer) {
        ServerSession session = peer.session();
        // Not in the task: the room may tick before the I/O thread gets to it.
        session.outbox().setFrozen(false);
        session.execute(() -> {
            if (!session.hasEnded()) {
                session.migration().setPaused(false);
            }
        });
    }

    @Override
    public byte[] bytes() {
        return bytes.clone();
    }

    @Override
    public void commit(Destination destination) {
        if (isDecided.compareAndSet(false, true)) {
            room.postUrgent(() -> {
                for (ServerPeer peer : paused) {
                    peer.membership().vacate();
                    peer.session().execute(() -> peer.session().migration().handOver(destination));
                }
                if (!room.isClosed()) {
                    room.dispose();
                }
            });
        }
    }

    @Override
    public void abort() {
        if (isDecided.compareAndSet(false, true)) {
            room.postUrgent(() -> {
                paused.forEach(RoomExport::unpause);
                if (!room.hasEnded()) {
                    room.listing().setPaused(false);
                    room.setFrozen(false);
                }
            });
        }
    }
}
