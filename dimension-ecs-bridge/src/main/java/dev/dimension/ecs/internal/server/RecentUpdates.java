package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.endpoint.internal.peer.SharedPacket;
import dev.dimension.packets.basics.UpdateEntity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns updates into packets, and gives clients whose updates came out the same in a send one packet. */
final class RecentUpdates {
    private static final int PLACES = 61;

    private final BitWriter pieceBits;
    private final BitWriter scratch = new BitWriter();
    private final @Nullable UpdateBuilder[] updates = new UpdateBuilder[PLACES];
    private final @Nullable SharedPacket[] packets = new SharedPacket[PLACES];
    private boolean isEmpty = true;

    RecentUpdates(BitWriter pieceBits) {
        this.pieceBits = pieceBits;
    }

    SharedPacket packetOf(UpdateBuilder update) {
        return new SharedPacket(new UpdateEntity(update.toBytes(pieceBits, scratch)));
    }

    SharedPacket share(UpdateBuilder update) {
        int place = update.bits() % PLACES;
        UpdateBuilder known = updates[place] == null ? new UpdateBuilder() : updates[place];
        SharedPacket packet = packets[place];
        if (packet == null || !known.sameAs(update)) {
            packet = packetOf(update);
            known.copyFrom(update);
            updates[place] = known;
            packets[place] = packet;
            isEmpty = false;
        }
        return packet;
    }

    /** Ends the send, after which the same places hold other bits. */
    void clear() {
        if (!isEmpty) {
            Arrays.fill(packets, null);
            isEmpty = true;
        }
    }
}
