package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.ecs.Parts.Keys;
import dev.dimension.ecs.Parts.Position;
import dev.dimension.endpoint.sim.Link;
import dev.dominion.ecs.api.Entity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A game that draws from {@code onChange} and {@code onRemove} alone ends with what its predicted entities hold. */
class PredictedHooksTest {
    record Stun(long untilTick) {}

    private static final PredictedSystem RULES = (world, step) -> {
        for (var car : world.findEntitiesWith(Position.class, Keys.class)) {
            car.comp1().x += car.comp2().dx();
            Stun stun = car.entity().get(Stun.class);
            if (stun != null && step.tick() >= stun.untilTick()) {
                car.entity().remove(stun);
            }
        }
    };

    private final Game game = new Game(
            new ReplicationSchema()
                    .replicate(Position.class, Sync.PREDICTED)
                    .replicate(Stun.class, Sync.PREDICTED)
                    .input(Keys.class),
            Link.delay(60),
            room -> room.replication.addSystem(RULES));
    private final Game.Player player = game.newPlayer();

    @Test
    void theLastStepBeforeAStopIsHeard() {
        List<Float> heard = new ArrayList<>();
        player.replication.onChange(Position.class, (entity, position) -> heard.add(position.x));
        join();
        player.renderEvery(Duration.ofMillis(7));
        Entity car = game.room.spawn(Replicated.ownedBy(player.peer()), new Position());

        for (int trip = 0; trip < 5; trip++) {
            player.replication.setInput(new Keys(1, 0, false));
            game.run(0.5);
            player.replication.setInput(new Keys(0, 0, false));
            game.run(0.5);

            assertThat(heard).last().isEqualTo(player.sees(car, Position.class).x);
        }
        heard.clear();
        game.run(1);
        assertThat(heard).isEmpty();
    }

    @Test
    void aComponentThatEndsAsItsEntityBecomesPredictedIsHeardToGo() {
        List<String> heard = new ArrayList<>();
        player.replication.onChange(Stun.class, (entity, stun) -> heard.add("stunned"));
        player.replication.onRemove(Stun.class, entity -> heard.add("free"));
        join();
        Entity car = game.room.spawn(new Position(), new Stun(game.room.tick() + 64));
        game.runTicks(60);

        car.get(Replicated.class).setOwner(player.peer());
        game.run(1);

        assertThat(player.sees(car, Stun.class)).isNull();
        assertThat(heard).containsExactly("stunned", "free");
    }

    private void join() {
        player.replication.addSystem(RULES);
        player.enter().synchronize();
    }
}
