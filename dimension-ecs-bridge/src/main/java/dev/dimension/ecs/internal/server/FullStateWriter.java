package dev.dimension.ecs.internal.server;

import dev.dimension.core.IdFactory;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.wire.Wire;
import dev.dimension.packets.basics.CreateEntity;
import dev.dimension.packets.basics.DestroyEntity;

/**
 * Writes what is reliable: a full state gives an entity's owner, components and whole values, and takes the client's
 * next handle; a despawn ends a handle. A room has one, and uses it for one client after another.
 */
final class FullStateWriter {
    /** Pieces of about a datagram can be applied as they come. */
    private static final int PIECE_BYTES = 1000;

    private final BitWriter out = new BitWriter();
    private final SendRates rates;
    private final Traffic traffic;
    private final PredictionWriter prediction;

    FullStateWriter(SendRates rates, Traffic traffic, PredictionWriter prediction) {
        this.prediction = prediction;
        this.rates = rates;
        this.traffic = traffic;
    }

    /** Writes the entity, which thereby gets its new handle. */
    void writeFullState(ReplicationClient client, ClientEntity known, long tick) {
        ServerEntity entity = known.entity;
        boolean forOwner = known.isSeenAsOwner();
        open(tick);
        out.writeFlag(true);
        if (out.writeFlag(known.handle != 0)) {
            out.writeCount(client.nextHandle - 1 - known.handle);
            out.writeFlag(entity.teleportTick > known.fullStateTick);
            long since = Math.max(known.sentTick, known.fullStateTick);
            out.writeCount(DeltaWriter.restOf(entity.histories, since, tick, rates, forOwner));
        } else {
            out.writeNumber(IdFactory.indexOf(entity.networkId));
            out.writeCount(IdFactory.generationOf(entity.networkId));
            if (out.writeFlag(client.mayHaveSpawned(entity))) {
                out.writeCount(tick - entity.spawnTick);
                out.writeCount(entity.spawnOrdinal);
                client.confirmations++;
            }
        }
        if (out.writeFlag(entity.owner != Replicated.NO_OWNER) && !out.writeFlag(entity.owner == client.peerId)) {
            out.writeNumber(entity.owner);
        }
        if (client.format > Wire.FIRST_FORMAT) {
            out.writeFlag(known.isToPredict);
            out.writeNumber(entity.parent == null ? 0 : entity.parent.networkId);
        }
        writeComponents(known, forOwner);
        if (client.format > Wire.FIRST_FORMAT && known.isToPredict) {
            prediction.write(out, client, known, tick, true);
        }
        client.view.onFullState(known, tick);
        if (out.bytes() >= PIECE_BYTES) {
            flushFullStates(client);
        }
    }

    private void writeComponents(ClientEntity known, boolean forOwner) {
        int previous = -1;
        for (ComponentHistory history : known.entity.histories) {
            if (history.isFor(forOwner)) {
                out.writeCount((long) history.type.index() - previous);
                previous = history.type.index();
            }
        }
        out.writeCount(0);
        for (ComponentHistory history : known.entity.histories) {
            if (history.isFor(forOwner) && history.type.size() > 0) {
                boolean asBefore = history.changedTick() <= known.fullStateTick && history.isFor(known.forOwner);
                if (known.handle == 0 || !out.writeFlag(asBefore)) {
                    int start = out.bits();
                    history.writeWhole(out);
                    traffic.count(history.type.index(), out.bits() - start);
                }
            }
        }
    }

    /** Bytes written but not yet charged to the client. */
    int pendingBytes() {
        return out.bytes();
    }

    void flushFullStates(ReplicationClient client) {
        if (out.bits() > 0) {
            var packet = new CreateEntity();
            packet.data = close();
            client.send(packet, packet.data.length);
        }
    }

    void despawn(ReplicationClient client, ClientEntity clientEntity, long tick) {
        open(tick);
        out.writeFlag(true);
        out.writeCount(client.nextHandle - 1 - clientEntity.handle);
        if (out.bytes() >= PIECE_BYTES) {
            flushDespawns(client);
        }
    }

    void flushDespawns(ReplicationClient client) {
        if (out.bits() > 0) {
            var packet = new DestroyEntity();
            packet.data = close();
            client.send(packet, packet.data.length);
        }
    }

    private void open(long tick) {
        if (out.bits() == 0) {
            out.writeNumber(tick);
        }
    }

    private byte[] close() {
        out.writeFlag(false);
        byte[] data = out.toBytes();
        out.clear();
        return data;
    }
}
