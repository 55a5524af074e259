package dev.dimension.ecs.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.core.IdFactory;
import dev.dimension.ecs.PlainWorld;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.schema.Declarations;
import dev.dimension.packets.PacketFactory;
import org.junit.jupiter.api.Test;

class SavedWorldTest {
    private static final long ABSENT = 7;

    @Test
    void anAbsentOwnerOfFormatOneIsReleasedExceptInAReplayOfThatRelease() {
        assertThat(restoredOwner(false)).isEqualTo(Replicated.NO_OWNER);
        assertThat(restoredOwner(true)).isEqualTo(ABSENT);
    }

    private static long restoredOwner(boolean replaysFirstFormat) {
        var catalog = new Catalog(new Declarations(), new PacketFactory());
        var registry = new EntityRegistry(new PlainWorld(), catalog, replaysFirstFormat);
        SavedWorld.restore(oneEntityInFormatOne(), registry, new ReplicationClients(registry, new Traffic(catalog)));
        return registry.entities().get(0).mark.owner();
    }

    private static byte[] oneEntityInFormatOne() {
        var ids = new IdFactory();
        int networkId = ids.next();
        var out = new BitWriter();
        out.write(1, 8);
        out.writeBytes(ids.save());
        out.writeCount(0); // Peers.
        out.writeCount(0); // Types.
        out.writeCount(1);
        out.writeNumber(networkId);
        out.writeNumber(ABSENT);
        out.writeCount(0); // Its components.
        return out.toBytes();
    }
}
