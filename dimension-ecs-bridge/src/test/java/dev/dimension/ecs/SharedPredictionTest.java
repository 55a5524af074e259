package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.dimension.ecs.Parts.Position;
import dev.dimension.ecs.Rink.Controls;
import dev.dimension.ecs.Rink.Speed;
import dev.dimension.endpoint.sim.Link;
import dev.dominion.ecs.api.Entity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedPredictionTest {
    private final Rink rink = new Rink(Shooter.POOR);
    private final Game game = rink.game;

    @Test
    void aSharedPuckIsDrawnAtTheTickOfTheOwnSkater() {
        var player = rink.join();
        Entity shared = rink.puck(10);
        Entity plain = rink.puck(10);
        Rink.mark(shared).setShared(true);
        long born = game.room.tick() - 1;

        game.run(5);

        assertThat(player.replication.isPredicted(player.replicaOf(shared))).isTrue();
        assertThat(player.sees(shared, Position.class).x * 6.0 + born)
                .isCloseTo(player.replication.shownPredictedTick(), within(0.05));
        assertThat(player.sees(plain, Position.class).x * 6.0 + born)
                .isCloseTo(player.replication.shownTick(), within(0.05));
        assertThat(Rink.corrections(player)).isZero();
    }

    @Test
    void anotherPlayerIsPredictedWithItsOwnInputs() {
        var watcher = rink.join();
        var runner = rink.join();
        Entity skater = rink.skater(runner);
        Rink.mark(skater).setShared(true);
        runner.replication.setInput(Controls.move(1));
        game.run(2);
        long corrections = Rink.corrections(watcher);

        game.run(5);

        assertThat(watcher.sees(skater, Controls.class).dx()).isOne();
        assertThat(watcher.sees(skater, Position.class).x).isGreaterThan(skater.get(Position.class).x + 0.4f);
        assertThat(Rink.corrections(watcher)).isEqualTo(corrections);

        runner.replication.setInput(Controls.jumping());
        game.run(2);
        assertThat(watcher.sees(skater, Rink.Jumps.class).count).isOne();
        assertThat(watcher.sees(skater, Position.class).x).isEqualTo(skater.get(Position.class).x);
    }

    @Test
    void theInputsOfAHiddenEntityAreNotSent() {
        var watcher = rink.join();
        var runner = rink.join();
        Entity skater = rink.skater(runner);
        Rink.mark(skater).setShared(true);
        game.room.replication.setVisibility((peer, entity) -> entity != skater);
        game.run(3);
        long bytes = watcher.replication.stats().receivedBytes();

        runner.replication.setInput(Controls.move(1));
        game.run(2);

        assertThat(skater.get(Position.class).x).isPositive();
        assertThat(watcher.replication.stats().receivedBytes()).isEqualTo(bytes);
    }

    @Test
    void aPetThatIsSeenDoesNotGiveAwayItsHiddenOwnersInputs() {
        var watcher = rink.join();
        var runner = rink.join();
        Entity skater = rink.skater(runner);
        Entity pet = game.room.spawn(Replicated.ownedBy(runner.peer()).setShared(true), new Position(), new Speed(1));
        game.room.replication.setVisibility((peer, entity) -> entity != skater);
        runner.replication.setInput(Controls.move(1));
        game.run(2);
        assertThat(watcher.sees(pet, Controls.class).dx()).isZero();

        game.room.replication.setVisibility((peer, entity) -> true);
        game.run(1);
        assertThat(watcher.sees(pet, Controls.class).dx()).isEqualTo(1);
    }

    @Test
    void aShotThatIsSeenDoesNotGiveAwayItsHiddenShootersInputs() {
        PredictedSystem shooting = (world, step) -> {
            for (var skater : world.findEntitiesWith(Rink.Jumps.class, Controls.class)) {
                if (skater.comp2().jump().isPressed()) {
                    step.spawn(skater.entity(), new Parts.Bullet(), new Position(), new Speed(5));
                }
            }
            Rink.slide(world, step);
        };
        var range = new Rink(Shooter.POOR, 1, shooting, room -> {});
        var watcher = range.join();
        var shooter = range.join();
        Entity skater = range.skater(shooter);
        Rink.mark(skater).setShared(true);
        range.game.room.replication.setVisibility((peer, entity) -> entity != skater);
        shooter.replication.setInput(Controls.jumping());
        shooter.replication.setInput(Controls.move(1));
        range.game.run(2);
        Entity shot = range.game
                .room
                .world
                .findEntitiesWith(Parts.Bullet.class)
                .iterator()
                .next()
                .entity();
        assertThat(watcher.sees(shot, Controls.class).dx()).isZero();

        range.game.room.replication.setVisibility((peer, entity) -> true);
        range.game.run(1);
        assertThat(watcher.sees(shot, Controls.class).dx()).isOne();
    }

    @Test
    void aRelayedInputNamesNoEntityThatTheWatcherCannotSee() {
        var watcher = rink.join();
        var runner = rink.join();
        Entity skater = rink.skater(runner);
        Entity secret = rink.puck(0);
        Rink.mark(skater).setShared(true);
        game.room.replication.setVisibility((peer, entity) -> entity != secret || peer == runner.peer());
        game.run(1);
        runner.replication.setInput(new Controls(1, Press.NONE, EntityRef.to(runner.replicaOf(secret))));
        game.run(1);
        assertThat(skater.get(Controls.class).target().get()).isSameAs(secret);
        assertThat(watcher.sees(skater, Controls.class).target()).isSameAs(EntityRef.NONE);

        game.room.replication.setVisibility(null);
        game.run(1);
        assertThat(watcher.sees(skater, Controls.class).target().get()).isSameAs(watcher.replicaOf(secret));
    }

    @Test
    void aPuckGlidesInAndOutOfTheRadiusOfPrediction() {
        game.room.replication.setPredictionGrid(SpatialGrid.of(Position.class, it -> it.x, it -> it.y, 12));
        var player = rink.join();
        Entity puck = rink.puck(10);
        puck.get(Position.class).x = -40;
        game.run(2);
        List<Boolean> timelines = new ArrayList<>(List.of(false));
        player.afterFrame = () -> {
            boolean isPredicted = player.replication.isPredicted(player.replicaOf(puck));
            if (isPredicted != timelines.get(timelines.size() - 1)) {
                timelines.add(isPredicted);
            }
        };
        List<Double> steps = Rink.steps(player, puck);

        game.run(6);

        assertThat(timelines).containsExactly(false, true, false);
        assertThat(steps).allSatisfy(step -> assertThat(step * 6).isBetween(0.35, 1.65));
    }

    @Test
    void aRulePicksWhatEachPlayerPredicts() {
        var first = rink.join();
        var second = rink.join();
        Entity puck = rink.puck(1);
        game.room.replication.setPredictionRule((peer, entity) -> peer == first.peer() && entity == puck);

        game.run(1);

        assertThat(first.replication.isPredicted(first.replicaOf(puck))).isTrue();
        assertThat(second.replication.isPredicted(second.replicaOf(puck))).isFalse();
    }

    @Test
    void aRewindLeavesWhatThePlayerPredictsInThePresent() {
        var player = rink.join();
        player.replication.setInput(Controls.move(1));
        Entity shared = rink.puck(10);
        Entity plain = rink.puck(10);
        Rink.mark(shared).setShared(true);
        game.run(2);
        float now = shared.get(Position.class).x;

        game.room.replication.rewind(player.peer(), () -> {
            assertThat(shared.get(Position.class).x).isEqualTo(now);
            assertThat(plain.get(Position.class).x).isLessThan(now - 2);
        });
    }

    record Drift(
            @Quantized(step = 0.001) @Tolerance(0.5) float lenient,
            @Quantized(step = 0.001) float strict) {}

    record Unannotated(float lenient, float strict) {}

    @Test
    void aSchemaGivesAToleranceToATypeThatCannotBeAnnotated() {
        var schema = new ReplicationSchema()
                .replicate(Unannotated.class, Sync.PREDICTED)
                .tolerate(Unannotated.class, 0.5, "lenient")
                .input(Controls.class);
        var drifting = new Game(schema, Shooter.CLEAN, room -> {});
        var player = drifting.join();
        Entity entity = drifting.room.spawn(new Replicated().setShared(true), new Unannotated(0, 0));
        drifting.run(1);

        Worlds.replace(entity, new Unannotated(0.4f, 0));
        drifting.run(1);
        assertThat(Rink.corrections(player)).isZero();

        Worlds.replace(entity, new Unannotated(0.4f, 0.4f));
        drifting.run(1);
        assertThat(Rink.corrections(player)).isOne();
    }

    @Test
    void aDifferenceWithinTheToleranceIsNoMismatch() {
        var drifting = new Game(
                new ReplicationSchema().replicate(Drift.class, Sync.PREDICTED).input(Controls.class),
                Shooter.CLEAN,
                room -> {});
        var player = drifting.join();
        Entity entity = drifting.room.spawn(new Replicated().setShared(true), new Drift(0, 0));
        drifting.run(1);
        List<Long> corrections = new ArrayList<>();

        for (Drift drift : List.of(new Drift(0.4f, 0), new Drift(0.6f, 0), new Drift(0.7f, 0.002f))) {
            Worlds.replace(entity, drift);
            drifting.run(1);
            corrections.add(Rink.corrections(player));
        }

        assertThat(corrections).containsExactly(0L, 1L, 2L);
        assertThat(player.sees(entity, Drift.class).lenient()).isCloseTo(0.7f, within(0.001f));
    }

    @Test
    void anInputDelayTradesLatencyForCorrections() {
        assertThat(correctionsWithDelay(Duration.ZERO)).isGreaterThan(20);
        assertThat(correctionsWithDelay(Duration.ofMillis(200))).isZero();
        assertThatThrownBy(() -> rink.join().replication.setInputDelay(Duration.ofSeconds(1)))
                .hasMessageContaining("250 ms");
    }

    private static long correctionsWithDelay(Duration delay) {
        var near = new Rink(Link.delay(20));
        var watcher = near.join();
        var runner = near.join();
        Rink.mark(near.skater(runner)).setShared(true);
        watcher.replication.setInputDelay(delay);
        runner.replication.setInputDelay(delay);
        var frames = new AtomicInteger();
        runner.beforeFrame = () -> runner.replication.setInput(Controls.move(frames.incrementAndGet() / 10 % 3 - 1));
        near.game.run(2);
        long before = Rink.corrections(watcher);
        near.game.run(6);
        assertThat(Rink.corrections(runner)).isZero();
        return Rink.corrections(watcher) - before;
    }

    @ParameterizedTest
    @ValueSource(ints = {8_000, 1_000_000})
    void theValuesOfATickAreUsedTogetherOrNotAtAll(int budget) {
        var lossy = new Rink(Link.delay(30).loss(0.15), 1, (world, step) -> {}, room -> {});
        lossy.game.room.replication.setBudget(budget);
        List<Entity> pucks = IntStream.range(0, 200)
                .mapToObj(i -> lossy.game.room.spawn(new Replicated().setShared(true), new Position(), new Speed(0)))
                .toList();
        var player = lossy.join();
        lossy.game.run(1);
        List<Set<Float>> heights = new ArrayList<>();
        player.replication.addSystem((world, step) -> {
            Set<Float> now = new HashSet<>();
            world.findEntitiesWith(Position.class, Speed.class).forEach(puck -> now.add(puck.comp1().y));
            heights.add(now);
        });
        var random = new Random(1);
        lossy.game.room.eachTick = tick -> pucks.forEach(puck -> {
            puck.get(Position.class).x = random.nextFloat() * 1e4f;
            puck.get(Position.class).y = tick;
        });

        lossy.game.run(3);

        assertThat(heights).allMatch(now -> now.size() == 1);
        assertThat(new HashSet<>(heights)).hasSizeBetween(4, 55);
    }

    @Test
    void aSetThatNeverArrivesWholeIsStillCorrected() {
        var lossy = new Rink(Link.delay(10), 1, (world, step) -> {}, room -> room.replication.setBudget(1_000_000));
        List<Entity> pucks = IntStream.range(0, 400)
                .mapToObj(i -> lossy.game.room.spawn(new Replicated().setShared(true), new Position(), new Speed(0)))
                .toList();
        var player = lossy.join();
        var random = new Random(1);
        lossy.game.room.eachTick =
                tick -> pucks.forEach(puck -> puck.get(Position.class).x = random.nextFloat() * 1e4f);
        lossy.game.run(1);
        long[] lastDroppedTick = {0};
        lossy.game.match.serverHost().dropOutgoing(datagram -> {
            boolean isFirstOfSend = datagram.length() > 1000 && lastDroppedTick[0] != lossy.game.room.tick();
            lastDroppedTick[0] = isFirstOfSend ? lossy.game.room.tick() : lastDroppedTick[0];
            return isFirstOfSend;
        });
        lossy.game.run(0.2);
        long corrections = Rink.corrections(player);

        lossy.game.run(5);

        assertThat(Rink.corrections(player) - corrections).isBetween(1L, 3L);
    }

    @Test
    void anotherPlayersShotsMergeWithTheServers() {
        PredictedSystem shooting = (world, step) -> {
            Rink.slide(world, step);
            for (var skater : world.findEntitiesWith(Rink.Jumps.class, Controls.class)) {
                if (skater.comp2().dx() != 0 && step.tick() % 20 == 0) {
                    step.spawn(skater.entity(), new Parts.Bullet(), new Position(), new Speed(5));
                }
            }
        };
        var range = new Rink(Shooter.POOR, 1, shooting, room -> {});
        var watcher = range.join();
        var shooter = range.join();
        Rink.mark(range.skater(shooter)).setShared(true);
        shooter.replication.setInput(Controls.move(1));
        range.game.run(2);
        List<Integer> idsAtBirth = new ArrayList<>();
        watcher.replication.onSpawn(entity -> idsAtBirth.add(Rink.mark(entity).networkId()));

        range.game.runTicks(200);
        assertThat(idsAtBirth).hasSize(10).containsOnly(0);

        shooter.replication.setInput(Controls.move(0));
        range.game.run(2);
        assertThat(watcher.all(Parts.Bullet.class))
                .hasSameSizeAs(range.game.room.world.findCompositionsWith(Parts.Bullet.class));
    }

    record Aim(@Interpolated float degrees) {}

    @Test
    void aComponentThatNoSystemPredictsStillMovesSmoothly() {
        var aiming =
                new Game(Parts.shooter().replicate(Aim.class), Shooter.CLEAN, room -> room.replication.setSendRate(10));
        var player = aiming.join();
        Entity turret = aiming.room.spawn(new Replicated().setShared(true), new Position(), new Aim(0));
        aiming.room.eachTick = tick -> Worlds.replace(turret, new Aim(tick));
        aiming.run(2);
        List<Double> errors = new ArrayList<>();
        player.afterFrame = () -> errors.add(player.sees(turret, Aim.class).degrees() - player.replication.shownTick());

        aiming.run(1);

        assertThat(errors).hasSizeGreaterThan(50).allMatch(error -> Math.abs(error) < 0.01);
    }
}
