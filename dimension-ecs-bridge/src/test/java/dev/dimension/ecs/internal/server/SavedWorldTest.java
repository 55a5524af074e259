package dev.dimension.ecs.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.core.IdFactory;
import dev.dimension.ecs.PlainWorld;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.schema.Declarations;
import dev.dimension.endpoint.Peer;
import dev.dimension.packets.PacketFactory;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SavedWorldTest {
    private static final long ABSENT = 7;

    @Test
    void anAbsentOwnerOfFormatOneIsReleasedExceptInAReplayOfThatRelease() {
        assertThat(restoredOwner(false)).isEqualTo(Replicated.NO_OWNER);
        assertThat(restoredOwner(true)).isEqualTo(ABSENT);
    }

    @Test
    void formatTwoKeepsComponentsWithNoClassAndWhomASpectatorFollows() throws IOException {
        var catalog = new Catalog(new Declarations(), new PacketFactory());
        var registry = new EntityRegistry(new PlainWorld(), catalog, false);
        var clients = new ReplicationClients(registry, new Traffic(catalog));
        ReplicationClient player = clients.add(peerWithId(476_054_939));
        ReplicationClient spectator = clients.add(peerWithId(476_054_940));

        try (var fixture = getClass().getResourceAsStream("/saved-world-2-followed.hex")) {
            String hex = new String(fixture.readAllBytes(), StandardCharsets.UTF_8);
            SavedWorld.restore(HexFormat.of().parseHex(hex.replaceAll("\\s", "")), registry, clients);
        }

        Replicated hero = registry.entities().get(0).mark;
        assertThat(hero.owner()).isEqualTo(player.peerId);
        assertThat(hero.component("Shield").orElseThrow()).hasToString("Shield{hp=5}");
        assertThat(hero.component("Titles").orElseThrow()).hasToString("Titles{all=[Dame]}");
        assertThat(spectator.viewpoint).isSameAs(player);
    }

    /** A server picks its own ids, and the fixture names these. */
    private static Peer peerWithId(long id) {
        Map<String, Object> answers = Map.of("id", id, "protocolRevision", 0);
        return (Peer) Proxy.newProxyInstance(
                Peer.class.getClassLoader(),
                new Class<?>[] {Peer.class},
                (peer, method, arguments) -> answers.get(method.getName()));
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
