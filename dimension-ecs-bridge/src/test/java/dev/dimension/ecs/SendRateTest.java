package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.dimension.ecs.Parts.Health;
import dev.dimension.ecs.Parts.Label;
import dev.dimension.ecs.Parts.Position;
import dev.dimension.endpoint.sim.Link;
import dev.dominion.ecs.api.Entity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SendRateTest {
    private static final SpatialGrid<Position> GRID = SpatialGrid.of(Position.class, it -> it.x, it -> it.y, 1000);

    private final Game game = new Game(Parts.plain(), Link.delay(20), room -> room.replication.setSendRate(20));

    @Test
    void aTypeGoesAtItsOwnRateAndItsLastValueArrives() {
        game.room.replication.setSendRate(Label.class, 2);
        Entity unit = game.room.spawn(new Health(0), new Label(""));
        var player = game.join();
        int[] changes = {0, 0};
        player.replication.onChange(Health.class, (entity, health) -> changes[0]++);
        player.replication.onChange(Label.class, (entity, label) -> changes[1]++);
        game.room.eachTick = tick -> {
            unit.get(Health.class).points++;
            Worlds.replace(unit, new Label("tick " + tick));
        };
        game.run(5);
        game.room.eachTick = tick -> {};
        game.run(1);

        assertThat(changes[0]).isBetween(99, 101);
        assertThat(changes[1]).isBetween(10, 11);
        assertThat(player.sees(unit, Label.class)).isEqualTo(unit.get(Label.class));
    }

    @Test
    void whatIsFarGoesLessOftenButNotWhatIsOwned() {
        game.room.replication.setGrid(
                GRID.around(Label.class).withSendRateBeyond(500, 2).withSendRateBeyond(100, 5));
        var player = game.join();
        game.room.spawn(Replicated.ownedBy(player.peer()), new Position(), new Label("eyes"));
        List<Entity> units = List.of(
                game.room.spawn(new Position(50, 0), new Health(0)),
                game.room.spawn(new Position(200, 0), new Health(0)),
                game.room.spawn(new Position(0, 600), new Health(0)),
                game.room.spawn(Replicated.ownedBy(player.peer()), new Position(0, 700), new Health(0)));
        game.room.eachTick = tick -> units.forEach(unit -> unit.get(Health.class).points++);
        game.run(1);
        Map<Entity, Integer> changes = new HashMap<>();
        player.replication.onChange(Health.class, (entity, health) -> changes.merge(entity, 1, Integer::sum));

        game.run(5);
        assertThat(units.stream().map(unit -> changes.get(player.replicaOf(unit))))
                .containsExactly(100, 25, 10, 100);

        game.room.eachTick = tick -> {};
        game.run(1);
        assertThat(player.all(Health.class))
                .allMatch(health -> health.points == units.get(0).get(Health.class).points);
    }

    @Test
    void whatGoesLessOftenStillGlides() {
        game.room.replication.setGrid(GRID.withSendRateBeyond(100, 4));
        var player = game.join();
        game.room.spawn(Replicated.ownedBy(player.peer()), new Position());
        Entity far = game.room.spawn(new Position(200, 0));
        game.room.eachTick = tick -> far.get(Position.class).x += 0.5f;
        game.run(3);

        List<Double> steps = Rink.steps(player, far);
        game.run(2);

        assertThat(steps)
                .hasSizeGreaterThan(100)
                .allSatisfy(step -> assertThat(step).isCloseTo(0.5, within(0.1)));
    }

    /** The shot is updated every 15 ticks, so these end it at each point between two updates. */
    @ParameterizedTest
    @CsvSource({"true, 0", "true, 3", "true, 6", "true, 9", "true, 12", "false, 0", "false, 7"})
    void whatGoesLessOftenFliesOnToWhereItEndsWithWhatItCarries(boolean isFar, int moreTicks) {
        if (isFar) {
            game.room.replication.setGrid(GRID.withSendRateBeyond(100, 4));
        } else {
            game.room.replication.setSendRate(Position.class, 4);
        }
        var player = game.join();
        game.room.spawn(Replicated.ownedBy(player.peer()), new Position());
        var place = new Position(200, 0);
        Entity shot = game.room.spawn(place);
        game.room.spawn(new Replicated().setParent(EntityRef.to(shot)).setDespawnWithParent(true), new Label("trail"));
        game.room.eachTick = tick -> place.x++;
        game.run(3);
        game.runTicks(moreTicks);
        Position shown = player.sees(shot, Position.class);
        List<Double> steps = Rink.steps(player, shot);
        List<Float> ends = new ArrayList<>();
        player.replication.onDespawn(entity -> ends.add(shown.x));

        game.room.eachTick = tick -> {};
        game.room.world.deleteEntity(shot);
        game.run(1);

        assertThat(ends).hasSize(2).allSatisfy(x -> assertThat(x).isCloseTo(place.x, within(3f)));
        assertThat(steps)
                .filteredOn(step -> step != 0)
                .allSatisfy(step -> assertThat(step).isCloseTo(1, within(0.2)));
    }

    @Test
    void whatStoppedFarAwayDespawnsWithNoDelay() {
        game.room.replication.setGrid(GRID.withSendRateBeyond(100, 1));
        var player = game.join();
        game.room.spawn(Replicated.ownedBy(player.peer()), new Position());
        Entity monster = game.room.spawn(new Position(200, 0), new Health(2));
        game.room.eachTick = tick -> monster.get(Position.class).x += 0.1f;
        game.run(8);
        game.room.eachTick = tick -> {};
        game.run(3.5);

        game.room.world.deleteEntity(monster);
        game.run(0.25);

        assertThat(player.all(Health.class)).isEmpty();
    }

    @Test
    void whatIsFarDoesNotStarveWhenItsTurnIsMoreThanASendTakes() {
        game.room.replication.setGrid(GRID.withSendRateBeyond(100, 2));
        var player = game.join();
        game.room.spawn(Replicated.ownedBy(player.peer()), new Position());
        List<Entity> far = IntStream.range(0, 60)
                .mapToObj(i -> game.room.spawn(new Position(200, i), new Health(0)))
                .toList();
        game.run(1);
        var random = new Random(1);
        game.room.replication.setBudget(1500);
        game.room.eachTick = tick -> far.forEach(it -> it.get(Health.class).points = 1 + random.nextInt(1 << 30));

        game.run(3);

        assertThat(player.all(Health.class)).hasSize(60).allMatch(health -> health.points > 0);
    }

    @Test
    void whatAnOwnedEntityCarriesKeepsUpWithIt() {
        game.room.replication.setGrid(GRID.around(Label.class).withSendRateBeyond(100, 2));
        var player = game.join();
        game.room.spawn(Replicated.ownedBy(player.peer()), new Position(), new Label("eyes"));
        Entity cart = game.room.spawn(Replicated.ownedBy(player.peer()), new Position(500, 0));
        Entity load = game.room.spawn(new Replicated().setParent(EntityRef.to(cart)), new Position(500, 0));
        game.room.eachTick = tick -> load.get(Position.class).x = ++cart.get(Position.class).x;
        game.run(1);

        for (int i = 0; i < 10; i++) {
            game.runTicks(3);
            assertThat(player.sees(load, Position.class).x).isEqualTo(player.sees(cart, Position.class).x);
        }
    }

    @Test
    void whatStoppedFarAwayIsNotShownLateFromNearby() {
        game.room.replication.setGrid(GRID.withSendRateBeyond(100, 1));
        var player = game.join();
        var eyes = new Position();
        game.room.spawn(Replicated.ownedBy(player.peer()), eyes);
        Entity monster = game.room.spawn(new Position(200, 0), new Health(2));
        game.room.eachTick = tick -> monster.get(Position.class).x += 0.1f;
        game.run(8);
        game.room.eachTick = tick -> {};
        game.run(3.5);
        eyes.x = 200;

        monster.get(Health.class).points = 1;
        game.run(0.25);

        assertThat(player.sees(monster, Health.class).points).isEqualTo(1);
    }

    @Test
    void ratesThatCannotWorkAreRefused() {
        var shooter = new Shooter(Link.delay(20));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> shooter.game.room.replication.setSendRate(Position.class, 5))
                .withMessageContaining("PREDICTED");
        assertThatIllegalArgumentException().isThrownBy(() -> game.room.replication.setSendRate(Health.class, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> game.room.replication.setSendRate(String.class, 5));
        assertThatIllegalArgumentException().isThrownBy(() -> GRID.withSendRateBeyond(Double.NaN, 5));
    }

    @Test
    void familiesKeepToTheBudgetAndNoneStarves() {
        List<Entity> all = new ArrayList<>();
        for (int family = 0; family < 20; family++) {
            Entity parent = game.room.spawn(new Health(0));
            all.add(parent);
            IntStream.range(0, 30)
                    .forEach(i ->
                            all.add(game.room.spawn(new Replicated().setParent(EntityRef.to(parent)), new Health(0))));
        }
        var player = game.join();
        var random = new Random(1);
        game.room.replication.setBudget(2000);
        game.room.eachTick = tick -> all.forEach(it -> it.get(Health.class).points = 1 + random.nextInt(1 << 20));

        assertKeepsTo(game, 2000);
        assertThat(player.all(Health.class)).allMatch(health -> health.points > 0);
    }

    @Test
    void aNewChildBringsItsParentPastTheOtherSpawns() {
        game.room.replication.setBudget(2000);
        List<Entity> all = IntStream.range(0, 1000)
                .mapToObj(i -> game.room.spawn(new Health(i)))
                .toList();
        var player = game.newPlayer().enter();
        game.run(0.2);

        Entity child = game.room.spawn(new Replicated().setParent(EntityRef.to(all.get(999))), new Health(0));
        game.runUntil(() -> player.replicaOf(child) != null);

        assertThat(player.replicaOf(all.get(999))).isNotNull();
    }

    @Test
    void aPredictedSetWaitsUntilItIsPaidFor() {
        var rink = new Rink(Link.delay(20));
        List<Entity> pucks = IntStream.range(0, 150).mapToObj(rink::puck).toList();
        pucks.forEach(puck -> Rink.mark(puck).setShared(true));
        var player = rink.join();
        var random = new Random(1);
        rink.game.room.replication.setBudget(3000);
        rink.game.room.eachTick = tick -> pucks.forEach(it -> it.get(Position.class).y = 1 + random.nextInt(1000));

        assertKeepsTo(rink.game, 3000);
        assertThat(player.all(Position.class)).filteredOn(it -> it.y > 0).hasSize(150);
    }

    /** At no moment has more been sent than the budget has given since now, with the tenth of a second that it had saved. */
    private static void assertKeepsTo(Game game, int bytesPerSecond) {
        long before = game.room.replication.sentBytes();
        for (int ticks = 3; ticks <= 300; ticks += 3) {
            game.runTicks(3);
            assertThat(game.room.replication.sentBytes() - before)
                    .isLessThanOrEqualTo(bytesPerSecond * (ticks + 6L) / 60);
        }
    }
}
