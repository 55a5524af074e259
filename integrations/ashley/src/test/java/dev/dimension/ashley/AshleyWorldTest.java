package dev.dimension.ashley;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntityListener;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.ashley.systems.IteratingSystem;
import com.badlogic.gdx.utils.Pool;
import dev.dimension.ashley.Components.Health;
import dev.dimension.ashley.Components.Keys;
import dev.dimension.ecs.ClientWorld;
import dev.dimension.ecs.Interpolated;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.ReplicationSchema;
import dev.dimension.ecs.ServerWorld;
import dev.dimension.ecs.StepAware;
import dev.dimension.ecs.WorldStep;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.sim.Match;
import dev.dimension.liveops.Scripts;
import dev.dimension.packets.PacketFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a game does through Ashley's own API. */
class AshleyWorldTest {
    record Boom() {}

    record NoComponent() {}

    public static final class Spot implements Component, Pool.Poolable {
        @Interpolated
        public float x;

        @Override
        public void reset() {
            x = 0;
        }
    }

    record Unmakable(int size) implements Component, Pool.Poolable {
        @Override
        public void reset() {}
    }

    private final ReplicationSchema schema =
            new ReplicationSchema().replicate(Health.class).event(Boom.class);
    private final Engine server = new PooledEngine();
    private final AshleyWorld world = new AshleyWorld(server);
    private final Engine client = new PooledEngine();
    private final List<String> heard = new ArrayList<>();
    private ServerWorld<Entity> replication;

    @Test
    void theMoverArrivesWithoutDominionsEngine() throws Exception {
        assertThatThrownBy(() -> Class.forName("dev.dominion.ecs.engine.IntEntity"))
                .isInstanceOf(ClassNotFoundException.class);
        Mover.main(new String[0]);
    }

    @Test
    void anEntityFromTheGamesOwnPoolIsANewSpawn() {
        Entity bullet = new Entity().add(new ReplicatedComponent()).add(health(1));
        server.addEntity(bullet);
        Match match = start();
        match.runFor(Duration.ofSeconds(1));

        server.removeEntity(bullet);
        bullet.getComponent(Health.class).value = 2;
        server.addEntity(bullet);
        match.runFor(Duration.ofSeconds(1));

        assertThat(heard).containsExactly("added 1", "removed 1", "added 2");
    }

    @Test
    void aRewindLeavesAComponentAloneThatThePoolHasHandedOutAgain() {
        schema.replicate(Spot.class).input(Keys.class);
        Spot spot = server.createComponent(Spot.class);
        Entity target = server.createEntity().add(new ReplicatedComponent()).add(spot);
        server.addEntity(target.add(health(1)));
        Match match = start();
        ClientWorld.find(match.client()).orElseThrow().setInput(new Keys());
        match.sim().every(Duration.ofMillis(10), () -> spot.x++);
        match.runFor(Duration.ofSeconds(1));
        float present = spot.x;

        replication.rewind(match.room(Room.class).peers().iterator().next(), () -> {
            float seen = spot.x;
            world.remove(target, Spot.class);
            Spot blast = server.createComponent(Spot.class);
            assertThat(blast).isSameAs(spot);
            blast.x = seen;
        });

        assertThat(spot.x).isPositive().isLessThan(present);
    }

    @Test
    void aSystemMayEmitAtAnEntityThatAshleyHasNotAddedYet() {
        Match match = start();

        update(server, () -> {
            Entity crater = server.createEntity().add(new ReplicatedComponent()).add(health(3));
            server.addEntity(crater);
            replication.emit(new Boom(), crater);
        });
        match.runFor(Duration.ofSeconds(1));

        assertThat(heard).containsExactly("added 3", "boom");
    }

    @Test
    void aPredictedSystemRunsAloneAndMayRemoveWhileItLoops() {
        class Reaper extends IteratingSystem implements StepAware<Entity> {
            WorldStep<Entity> step;

            Reaper() {
                super(Family.all(Health.class).get());
            }

            @Override
            public void setStep(WorldStep<Entity> step) {
                this.step = step;
            }

            @Override
            protected void processEntity(Entity entity, float deltaTime) {
                step.despawn(entity);
            }
        }
        var reaper = world.predicted(new Reaper());
        for (int i = 0; i < 5; i++) {
            server.addEntity(server.createEntity().add(health(i)));
        }
        update(server, () -> heard.add("drawn"));
        assertThat(server.getEntities()).hasSize(5);

        reaper.accept(WorldStep.offline(world, schema, 60, 0));

        assertThat(server.getEntities()).isEmpty();
        assertThat(heard).containsExactly("drawn");
    }

    @Test
    void aPredictedEntitysComponentsReturnToThePool() {
        Health health = server.createComponent(Health.class);

        world.delete(world.createPredicted(List.of(health)));

        assertThat(server.createComponent(Health.class)).isSameAs(health);
    }

    @Test
    void anOfflineSpawnGetsItsOwnCopyOfAPooledInput() {
        Keys keys = server.createComponent(Keys.class);
        keys.value = 7;
        Entity ship = world.create(List.of(new Replicated(), keys));
        var step = WorldStep.offline(world, new ReplicationSchema().input(Keys.class), 60, 0);

        Entity shot = step.spawn(ship);
        assertThat(shot.getComponent(Keys.class).value).isEqualTo(7);
        step.despawn(shot);

        assertThat(keys.value).isEqualTo(7);
    }

    @Test
    void aBatchInsideAnUpdateSeesEarlierChangesAndLeavesLaterOnesDeferred() {
        update(server, () -> {
            for (int before = 0; before < 2; before++) {
                world.create(List.of(health(1)));
                world.batch(() -> heard.add("batch " + server.getEntities().size()));
            }
            server.removeAllEntities();
            heard.add("system " + server.getEntities().size());
        });

        assertThat(heard).containsExactly("batch 1", "batch 2", "system 2");
        assertThat(server.getEntities()).isEmpty();
    }

    @Test
    void pausingAndResumingAllSystemsLeavesAPredictedOneWithItsSteps() {
        var predicted = world.predicted(new EntitySystem() {
            @Override
            public void update(float deltaTime) {
                heard.add("step");
            }
        });

        for (boolean isRunning : List.of(false, true)) {
            server.getSystems().forEach(system -> system.setProcessing(isRunning));
            predicted.accept(WorldStep.offline(world, schema, 60, 0));
            server.update(1);
        }

        assertThat(heard).containsExactly("step", "step");
    }

    @Test
    void theGamesFirstSystemDoesNotRunInABatch() {
        client.addSystem(new EntitySystem(Integer.MIN_VALUE) {
            @Override
            public void update(float deltaTime) {
                heard.add("system");
            }
        });

        new AshleyWorld(client).batch(() -> heard.add("batch"));
        client.update(0);

        assertThat(heard).containsExactly("batch", "system");
    }

    @Test
    void aClassThatAshleyCannotHoldOrMakeIsRefusedAtAttach() {
        Client player = Match.of(new PacketFactory()).clients(0).start().newClient();

        assertThatThrownBy(() -> world.attach(player, new ReplicationSchema().input(NoComponent.class)))
                .hasMessageContainingAll("NoComponent", "input", "implement com.badlogic.ashley.core.Component");
        assertThatThrownBy(() -> world.attach(player, new ReplicationSchema().replicate(Unmakable.class)))
                .hasMessageContainingAll("Unmakable", "constructor without arguments");
    }

    @Test
    @Tag("slow")
    void aScriptGetsTheEngineAsItsWorld(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("crate.groovy"), """
                import dev.dimension.ashley.*
                after(Duration.ofMillis(100)) {
                    world.addEntity(world.createEntity().add(new ReplicatedComponent()).add(new Components.Health(value: 9)))
                }
                """);
        Match match = start();

        try (var scripts = Scripts.load(match.server(), folder)) {
            match.runFor(Duration.ofSeconds(2));
        }

        assertThat(heard).containsExactly("added 9");
    }

    private Match start() {
        client.addEntityListener(new EntityListener() {
            @Override
            public void entityAdded(Entity entity) {
                heard.add("added " + entity.getComponent(Health.class).value);
            }

            @Override
            public void entityRemoved(Entity entity) {
                heard.add("removed " + entity.getComponent(Health.class).value);
            }
        });
        return Match.of(new PacketFactory())
                .room(() -> new Room() {
                    @Override
                    protected void onCreate() {
                        replication = world.attach(this, schema);
                    }
                })
                .onClient(player -> new AshleyWorld(client)
                        .attach(player, schema)
                        .onEvent(Boom.class, (boom, tick) -> heard.add("boom")))
                .start();
    }

    private static Health health(int points) {
        var health = new Health();
        health.value = points;
        return health;
    }

    private static void update(Engine engine, Runnable system) {
        engine.addSystem(new EntitySystem() {
            @Override
            public void update(float deltaTime) {
                system.run();
            }
        });
        engine.update(0);
    }
}
