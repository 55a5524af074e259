package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.WorldAdapter;
import dev.dimension.ecs.internal.identity.ReplicatedAccess;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.internal.room.RoomAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notes whose an entity was when its owner goes, and gives it back when a player with that identity comes. */
final class AbsentOwners {
    private final Room room;
    private final EntityRegistry registry;
    private final WorldAdapter<Object> world;

    AbsentOwners(Room room, EntityRegistry registry) {
        this.registry = registry;
        this.room = room;
        world = registry.world;
    }

    /** Whom a peer's entities wait for. Not a spectator's: its camera would later pass for a player's avatar. */
    static @Nullable String identityOf(Peer owner) {
        return owner.isBot() || owner.isSpectator() ? null : owner.identity();
    }

    /** Takes a leaver's entities from it. */
    void release(Peer leaver, List<Object> owned) {
        for (Object entity : owned) {
            Replicated mark = ReplicatedAccess.of(world, entity);
            mark.setOwner(null);
            ReplicatedAccess.setAbsentOwner(mark, identityOf(leaver));
        }
        // A player's new session may have come in before its old one timed out.
        if (!owned.isEmpty() && identityOf(leaver) != null) {
            room.peers().stream()
                    .filter(peer -> peer.identity().equals(leaver.identity()))
                    .forEach(this::giveBack);
        }
    }

    /** Only in a room that is saved: in any other, release 0.1.0 left such entities without an owner. */
    void giveBack(Peer peer) {
        String identity = identityOf(peer);
        if (identity == null || identity.isEmpty() || !RoomAccess.get().isKept(room) || world.isClosed()) {
            return;
        }
        registry.findLeftBy(identity)
                .forEach(entity -> ReplicatedAccess.of(world, entity).setOwner(peer));
    }
}
