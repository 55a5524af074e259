package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.core.Delivery;
import dev.dimension.ecs.Parts.Position;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.packets.DynamicPacket;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.PacketOptions;
import dev.dimension.packets.PacketSchema;
import dev.dimension.packets.internal.types.SelfDescribing;
import dev.dominion.ecs.api.Entity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class NamedComponentsTest {
    static final PacketSchema SHIELD = schema("Shield").field("hp", int.class).build();
    static final PacketSchema TITLES =
            schema("Titles").listField("all", String.class).build();

    private final Game game = new Game(Parts.plain(), Link.delay(25).loss(0.2), room -> {});
    private final Entity knight = game.room.spawn(new Position());
    private final Replicated mark = knight.get(Replicated.class);

    private static PacketSchema.Builder schema(String name) {
        return PacketSchema.builder(name, PacketOptions.of(Delivery.UNRELIABLE));
    }

    @Test
    void aListenerHearsOfItsOwnComponentAlone() {
        Game.Player player = game.join();
        List<String> heard = new ArrayList<>();
        player.replication.onChange("Shield", (entity, shield) -> heard.add(shield.toString()));
        player.replication.onRemove("Shield", entity -> heard.add("gone"));
        var shield = new DynamicPacket(SHIELD).set("hp", 5);

        for (Runnable step : List.<Runnable>of(
                () -> mark.putComponent(shield),
                () -> mark.putComponent(new DynamicPacket(TITLES).set("all", List.of("Sir"))),
                () -> shield.set("hp", 4),
                () -> mark.removeComponent("Shield"),
                () -> mark.removeComponent("Titles"),
                () -> mark.putComponent(shield),
                () -> mark.removeComponent("Shield"))) {
            step.run();
            game.run(1);
        }

        assertThat(heard).containsExactly("Shield{hp=5}", "Shield{hp=4}", "gone", "Shield{hp=4}", "gone");
        assertThat(player.sees(knight, Replicated.class).componentNames()).isEmpty();
    }

    @Test
    void listenersThatAreWiredOnceHearTheSameLiveAndInAReplay() {
        Game.Player player = game.join();
        List<String> live = wire(player.replication);
        var recorder = ClientRecorder.keepLast(player.replication, Duration.ofMinutes(1));
        var shield = new DynamicPacket(SHIELD).set("hp", 5);
        for (Runnable step : List.<Runnable>of(
                () -> mark.putComponent(shield),
                () -> mark.putComponent(new DynamicPacket(TITLES).set("all", List.of("Sir"))),
                () -> shield.set("hp", 4),
                () -> mark.removeComponent("Shield"),
                () -> game.room.world.deleteEntity(knight))) {
            step.run();
            game.run(0.5);
        }

        var replay = ClientReplay.of(
                recorder.last(Duration.ofMinutes(1)), new PlainWorld(), Parts.plain(), new PacketFactory());
        List<String> replayed = wire(replay);
        while (!replay.isAtEnd()) {
            replay.advance(Duration.ofMillis(20));
        }

        assertThat(replayed).isEqualTo(live).containsExactly("Shield{hp=5}", "Shield{hp=4}", "gone", "despawned");
    }

    private static List<String> wire(ShownWorld<?> world) {
        List<String> heard = new ArrayList<>();
        world.onChange("Shield", (entity, shield) -> heard.add(shield.toString()));
        world.onRemove("Shield", entity -> heard.add("gone"));
        world.onDespawn(entity -> heard.add("despawned"));
        return heard;
    }

    @Test
    void aLateJoinerGetsThemWithTheSpawnAndALateListenerHearsOfTheirRemoval() {
        mark.putComponent(new DynamicPacket(TITLES).set("all", List.of("Sir")));
        mark.putComponent(new DynamicPacket(SHIELD).set("hp", 5));
        Game.Player player = game.newPlayer();
        List<Object> heard = new ArrayList<>();
        player.replication.onSpawn(
                entity -> heard.add(entity.get(Replicated.class).componentNames()));
        player.enter().synchronize();
        game.run(0.5);

        player.replication.onRemove("Titles", entity -> heard.add("gone"));
        mark.removeComponent("Titles");
        game.run(1);

        assertThat(heard).containsExactly(List.of("Shield", "Titles"), "gone");
    }

    @Test
    void aChangeDoesNotRepeatTheSchemaAndRestCostsNothing() {
        var quiet = new Game(Parts.plain(), Link.delay(25), room -> {});
        var shield = new DynamicPacket(SHIELD).set("hp", 50);
        quiet.room.spawn().get(Replicated.class).putComponent(shield);
        quiet.join();
        quiet.run(1);
        long before = quiet.room.replication.sentBytes();

        shield.set("hp", 49);
        quiet.run(2);

        assertThat(quiet.room.replication.sentBytes() - before).isBetween(1L, 12L);
    }

    @Test
    void aComponentIsStoredWithItsSchema() {
        // The name, the options, "fields follow", an object with one int named hp, and 5 as a zigzag.
        byte[] stored = HexFormat.of().parseHex("06536869656c64" + "00" + "00" + "160102687004" + "0a");

        assertThat(SelfDescribing.read(stored)).hasToString("Shield{hp=5}");
        assertThat(SelfDescribing.write(new DynamicPacket(SHIELD).set("hp", 5))).isEqualTo(stored);
    }

    @Test
    void theyCountInTheChecksumAndShowInTheInspector() {
        var shield = new DynamicPacket(SHIELD).set("hp", 5);
        mark.putComponent(shield);
        game.run(0.1);
        long before = game.room.hooks().checksum();

        shield.set("hp", 6);

        assertThat(game.room.hooks().checksum()).isNotEqualTo(before);
        assertThat(game.room.hooks().inspect().toString()).contains("Shield={hp=6}");
    }
}
