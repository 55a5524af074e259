package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OfflineStepTest {
    record Trigger(boolean isHeld) {}

    record Bullet(long firedAt) {}

    private final Dominion world = Worlds.create();
    private final ReplicationSchema schema = new ReplicationSchema().input(Trigger.class);

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void aSpawnIsMarkedAndCarriesItsSpawnersInputAsOnAServer() {
        Entity gun = world.createEntity(new Replicated(), new Trigger(true));
        Step step = Step.offline(world, schema, 50, 7);

        Entity bullet = step.spawn(gun, new Bullet(step.tick()));

        assertThat(step.deltaSeconds()).isEqualTo(0.02f);
        assertThat(bullet.get(Bullet.class)).isEqualTo(new Bullet(7));
        assertThat(bullet.get(Trigger.class)).isEqualTo(new Trigger(true));
        assertThat(bullet.get(Replicated.class)).isNotNull().isNotSameAs(gun.get(Replicated.class));
        step.despawn(bullet);
        step.despawn(bullet);
        assertThat(world.findEntitiesWith(Bullet.class)).isEmpty();
    }

    @Test
    void aSpawnIsSharedIfItsSpawnerIs() {
        Step step = Step.offline(world, schema, 50, 7);
        for (boolean isShared : new boolean[] {true, false}) {
            Entity bullet = step.spawn(world.createEntity(new Replicated().setShared(isShared)), new Bullet(7));

            assertThat(bullet.get(Replicated.class).isShared()).isEqualTo(isShared);
        }
    }

    @Test
    void whatAServerWouldRefuseIsRefused() {
        Entity unmarked = world.createEntity(new Trigger(true));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Step.offline(world, schema, 60, 0).spawn(unmarked, new Bullet(0)))
                .withMessageContaining("no Replicated");
        assertThatIllegalArgumentException().isThrownBy(() -> Step.offline(world, schema, 0, 0));
    }
}
