package dev.dimension.endpoint.internal.migration;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.endpoint.internal.dispatch.Futures;
import dev.dimension.endpoint.internal.room.RoomDriver;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Saves a room while it plays on. The sessions' streams are left out, since the clients will be ahead of them. */
public final class RoomCheckpoint {
    private RoomCheckpoint() {}

    public static CompletableFuture<byte[]> take(RoomDriver room, Executor serializer) {
        CompletableFuture<RoomImage> image = new CompletableFuture<>();
        room.post(() -> Futures.completeWith(image, () -> {
            if (room.hasEnded()) {
                throw new IllegalStateException("The room is closed");
            }
            List<PeerImage> peers = room.seating().peers().stream()
                    .map(peer -> PeerImage.withoutStreams(
                            peer, room.engine().members().isDropped(peer)))
                    .collect(toList());
            return RoomImage.withoutPeers(room).withPeers(peers);
        }));
        return image.thenApplyAsync(RoomImage::toBytes, serializer);
    }
}
