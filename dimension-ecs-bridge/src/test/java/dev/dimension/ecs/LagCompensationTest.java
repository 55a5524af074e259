package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dimension.ecs.Parts.Position;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.sim.Link;
import dev.dominion.ecs.api.Entity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LagCompensationTest {
    private static final double RADIUS = 4;

    record Aim(int shot, float x, float y) {}

    private final Position target = new Position();
    private final Game game =
            new Game(new ReplicationSchema().replicate(Position.class).input(Aim.class), Shooter.POOR, room -> {
                room.replication.setSendRate(20);
            });
    private final Entity entity = game.room.spawn(target);
    private int shots;
    private int lastShot;
    private int hitsRewound;
    private int hitsByCopy;
    private int hitsInThePresent;

    @Test
    void aShotAimedAtWhatTheClientShowsHits() {
        duel(2000);

        Figures.report("of %d shots, %d hit rewound and %d without", shots, hitsRewound, hitsInThePresent);
        assertThat(hitsRewound).isGreaterThanOrEqualTo(shots * 99 / 100).isEqualTo(hitsByCopy);
        assertThat(hitsInThePresent).isLessThan(shots / 10);
    }

    @ParameterizedTest
    @CsvSource({"5, 20", "1, 20", "20, 4"})
    void aTargetThatIsSentLessOftenIsRewoundToWhereItIsDrawn(int byDistance, int byType) {
        ServerReplication replication = game.room.replication;
        replication.setSendRate(Position.class, byType);
        replication.setGrid(
                SpatialGrid.of(Position.class, it -> it.x, it -> it.y, 10_000).withSendRateBeyond(100, byDistance));
        game.room.eachJoin = peer -> game.room.spawn(Replicated.ownedBy(peer), new Position(0, 500));
        var player = game.join();
        player.host().setLink(Link.delay(50));
        game.room.eachTick = tick -> {
            target.x += 2;
            judge(player.peer());
        };
        player.replication.setInput(new Aim(0, 1, 1));
        game.run(10);

        shootAtWhatIsShown(player, 24);

        assertThat(hitsRewound).isEqualTo(24).isEqualTo(hitsByCopy);
    }

    @Test
    void aPredictedSystemCanLookThroughTheOwnersEyes() {
        var hits = new AtomicInteger();
        game.room.eachJoin = peer -> game.room.spawn(Replicated.ownedBy(peer));
        game.room.replication.addSystem((world, step) -> world.findEntitiesWith(Aim.class)
                .forEach(shooter -> {
                    if (shooter.comp().shot() > lastShot) {
                        step.asSeenBy(shooter.entity(), () -> hits.addAndGet(hits(shooter.comp(), target)));
                    }
                }));

        duel(100);

        assertThat(hits.get()).isGreaterThan(95);
    }

    @Test
    void theServerRewindsNoFurtherThanItsLimit() {
        game.room.replication.setMaxRewind(Duration.ofMillis(100));

        duel(100);

        assertThat(hitsRewound).isLessThan(10);
    }

    @Test
    void onlyEntitiesWithANamedComponentAreRewound() {
        var player = duel(10);
        game.room.eachTick = tick -> {};
        target.x = 1000;
        List<Float> seen = new ArrayList<>();

        game.room.replication.rewindOnly(Aim.class);
        game.room.replication.rewind(player.peer(), () -> seen.add(target.x));
        game.room.replication.rewindOnly(Aim.class, Position.class);
        game.room.replication.rewind(player.peer(), () -> seen.add(target.x));

        assertThat(seen.get(0)).isEqualTo(1000);
        assertThat(seen.get(1)).isBetween(-150f, 150f);
    }

    @Test
    void aRoomThatRewindsAtEachTickFollowsEntitiesAsTheyGainAndLoseANamedComponent() {
        record Hittable() {}
        var shooter = new Shooter(Link.delay(50));
        var player = shooter.join();
        var replication = shooter.game.room.replication;
        var moving = new Position();
        var ticksBehind = new AtomicInteger();
        player.replication.setInput(new Parts.Keys(1, 0, false));
        replication.rewindOnly(Hittable.class);
        shooter.game.room.eachTick = tick -> {
            float present = ++moving.x;
            replication.rewind(player.peer(), () -> ticksBehind.set((int) (present - moving.x)));
            assertThat(moving.x).isEqualTo(present);
        };
        shooter.game.run(1);

        Entity late = shooter.game.room.spawn(moving, new Hittable());
        shooter.game.run(1);
        assertThat(ticksBehind).hasValueGreaterThan(5);

        late.removeType(Hittable.class);
        shooter.game.run(0.2);
        assertThat(ticksBehind).hasValue(0);

        late.add(new Hittable());
        shooter.game.run(0.2);
        assertThat(ticksBehind).hasValueGreaterThan(5);
    }

    /** As in release 0.1.0, whose recordings hold only if the same entities go back. */
    @Test
    void theFirstRewindAfterASendSeesWhoHasANamedComponentByThen() {
        record Candidate() {}
        var player = duel(10);
        ServerReplication replication = game.room.replication;
        replication.setSendRate(60);
        replication.rewindOnly(Candidate.class);
        List<Boolean> marked = new ArrayList<>();
        List<Boolean> rewound = new ArrayList<>();
        game.room.eachTick = tick -> {
            float present = ++target.x;
            if (tick % 4 < 2) {
                entity.add(new Candidate());
            }
            marked.add(entity.has(Candidate.class));
            replication.rewind(player.peer(), () -> rewound.add(target.x != present));
            entity.removeType(Candidate.class);
        };

        game.runTicks(12);

        assertThat(rewound).contains(true, false).isEqualTo(marked);
    }

    static final class Point {
        @Interpolated
        double along;
    }

    static final class Limb {
        Point tip = new Point();
        Point joint = new Point();

        @Interpolated
        float angle;

        int health;
    }

    record Mark(@Interpolated float along) {}

    @Test
    void nestedAndSharedObjectsAndRecordsGoBackAndArePutRight() {
        var schema = new ReplicationSchema()
                .replicate(Limb.class)
                .replicate(Mark.class)
                .input(Aim.class);
        var other = new Game(schema, Link.delay(50), room -> {});
        var limb = new Limb();
        var twin = new Limb();
        var lame = new Limb();
        twin.tip = limb.tip;
        twin.joint = limb.tip;
        lame.joint = null;
        Entity marked = other.room.spawn(limb, new Mark(0));
        other.room.spawn(twin);
        other.room.spawn(lame);
        var player = other.join();
        player.replication.setInput(new Aim(0, 1, 1));
        other.room.eachTick = tick -> {
            limb.health++;
            limb.tip.along = limb.health;
            limb.angle = limb.health;
            lame.tip.along = limb.health;
            Worlds.replace(marked, new Mark(limb.health));
        };
        other.run(1);
        double now = limb.health;
        Supplier<List<Double>> values = () -> List.of(limb.tip.along, (double) limb.angle, lame.tip.along, (double)
                marked.get(Mark.class).along());

        other.room.replication.rewind(player.peer(), () -> {
            assertThat(values.get()).containsOnly(limb.tip.along);
            assertThat(limb.tip.along).isBetween(now - 20, now - 5);
            assertThat((double) limb.health).isEqualTo(now);
        });

        assertThat(values.get()).containsOnly(now);
        assertThat(lame.joint).isNull();
    }

    @Test
    void theWorldIsPutRightEvenIfTheQueryThrows() {
        var player = duel(10);
        game.room.eachTick = tick -> {};
        target.x = 0.123456f;

        assertThatThrownBy(() -> game.room.replication.rewind(player.peer(), () -> {
                    throw new IllegalStateException("seen at " + target.x);
                }))
                .hasMessageStartingWith("seen at")
                .hasMessageNotContaining("0.123456");
        assertThat(target.x).isEqualTo(0.123456f);
    }

    /** The target circles at 300 units a second, so it is 75 radii further on each second. */
    private Game.Player duel(int wanted) {
        var player = game.join();
        game.room.eachTick = tick -> {
            target.x = (float) (150 * Math.cos(tick / 30.0));
            target.y = (float) (150 * Math.sin(tick / 30.0));
            judge(player.peer());
        };
        player.replication.setInput(new Aim(0, 1, 1));
        game.run(2);
        shootAtWhatIsShown(player, wanted);
        return player;
    }

    private void shootAtWhatIsShown(Game.Player player, int wanted) {
        var frame = new AtomicInteger();
        player.beforeFrame = () -> {
            if (frame.incrementAndGet() % 5 == 0 && shots < wanted) {
                Position shown = player.sees(entity, Position.class);
                player.replication.setInput(new Aim(++shots, shown.x, shown.y));
            }
        };
        game.run(wanted / 12.0 + 1);
        assertThat(shots).isEqualTo(wanted);
    }

    private void judge(Peer peer) {
        ServerReplication replication = game.room.replication;
        Aim aim = replication.input(peer, Aim.class);
        if (aim.shot() > lastShot) {
            lastShot = aim.shot();
            replication.rewind(peer, () -> hitsRewound += hits(aim, target));
            hitsByCopy +=
                    hits(aim, replication.seenBy(peer, entity, Position.class).orElseThrow());
            hitsInThePresent += hits(aim, target);
        }
    }

    private static int hits(Aim aim, Position position) {
        return Math.hypot(aim.x() - position.x, aim.y() - position.y) <= RADIUS ? 1 : 0;
    }

    @Test
    void anEntityThatIsDisabledInARewindIsNotLeftInThePast() {
        var shooter = new Shooter(Link.delay(50));
        Entity target = shooter.game.room.spawn(new Position());
        var player = shooter.join();
        player.replication.setInput(new Parts.Keys(1, 0, false));
        shooter.game.room.eachTick = tick -> target.get(Position.class).x++;
        shooter.game.run(1);
        Position position = target.get(Position.class);
        float present = position.x;

        shooter.game.room.replication.rewind(player.peer(), () -> {
            assertThat(position.x).isLessThan(present);
            target.setEnabled(false);
        });

        assertThat(target.isEnabled()).isFalse();
        assertThat(target.setEnabled(true).get(Position.class).x).isEqualTo(present);
    }
}
