package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dimension.ecs.Parts.Position;
import dev.dimension.endpoint.sim.Link;
import dev.dominion.ecs.api.Entity;
import java.util.function.DoubleConsumer;
import org.junit.jupiter.api.Test;

/** Whatever a rewind's query does to the world, what was moved back returns to the present. */
class RewindQueriesTest {
    static final class Point {
        @Interpolated
        double along;
    }

    static final class Limb {
        Point tip = new Point();
        Point joint;
    }

    record Fuse(@Interpolated float burnt, int length) {
        Fuse {
            if (burnt > length) {
                throw new IllegalArgumentException("burnt beyond its end");
            }
        }
    }

    static final class Crew {
        @Interpolated
        double along;

        int health = 10;
    }

    record Hull(Crew crew) {}

    sealed interface Mount {}

    record Turret(Crew crew, Limb barrel, int shells) implements Mount {}

    static final class Ship {
        static final Crew NOBODY = new Crew();

        Hull hull = new Hull(new Crew());
        Crew pilot = NOBODY;

        @Interpolated
        Mount mount = new Turret(new Crew(), new Limb(), 5);
    }

    private final Game game = new Game(
            new ReplicationSchema()
                    .replicate(Position.class)
                    .replicate(Limb.class)
                    .replicate(Fuse.class)
                    .replicate(Hull.class)
                    .replicate(Ship.class)
                    .input(Parts.Keys.class),
            Link.delay(50),
            room -> {});
    private final Game.Arena room = game.room;
    private final Position position = new Position();
    private final Limb limb = new Limb();
    private final Point tip = limb.tip;
    private final Entity first = room.spawn(position, limb);
    private Game.Player player;
    private float now;

    @Test
    void sharedObjectsReturnWhenTheFirstOfTheirEntitiesIsDeleted() {
        var twin = new Limb();
        twin.tip = tip;
        room.spawn(position, twin);

        rewind(() -> room.world.deleteEntity(first));

        assertThatBothAreInThePresent();
    }

    @Test
    void objectsReturnThatAreSharedWithAnEntityWhichIsNotRewound() {
        room.world.createEntity(position, tip);

        rewind(() -> room.world.deleteEntity(first));

        assertThatBothAreInThePresent();
    }

    @Test
    void componentsReturnThatTheQueryGivesToAnotherEntity() {
        rewind(() -> {
            first.remove(position);
            first.remove(limb);
            room.spawn(position, limb);
        });

        assertThatBothAreInThePresent();
    }

    @Test
    void replacedObjectsReturnAndSoDoTheirCopies() {
        var copy = new Position();

        rewind(() -> {
            copy.x = position.x;
            Worlds.replace(first, copy);
            limb.tip = new Point();
            limb.tip.along = tip.along;
        });

        assertThatBothAreInThePresent();
        assertThat(first.get(Position.class)).isSameAs(copy);
        assertThat(copy.x).isEqualTo(now);
        assertThat(limb.tip.along).isEqualTo(now);
    }

    @Test
    void theSecondEntitysCopyOfASharedComponentReturns() {
        Entity second = room.spawn(position);

        rewind(() -> Worlds.replace(second, new Position(position.x, 0)));

        assertThatBothAreInThePresent();
        assertThat(second.get(Position.class).x).isEqualTo(now);
    }

    @Test
    void objectsKeepTheirOwnPresentWhenAnotherEntityTakesThem() {
        var otherLimb = new Limb();
        Entity rider = room.spawn(new Position(-7, 0), otherLimb);
        var lastLimb = new Limb();
        Entity last = room.spawn(new Position(-9, 0), lastLimb);
        var still = new Position(-5, 0);
        room.spawn(still);

        rewind(() -> {
            Worlds.replace(rider, position);
            Worlds.replace(last, still);
            otherLimb.tip = tip;
            lastLimb.tip = tip;
        });

        assertThatBothAreInThePresent();
        assertThat(still.x).isEqualTo(-5);
    }

    @Test
    void anObjectWhereThereWasNoneKeepsItsValues() {
        rewind(() -> {
            limb.joint = new Point();
            limb.joint.along = 3;
        });

        assertThatBothAreInThePresent();
        assertThat(limb.joint.along).isEqualTo(3);
    }

    @Test
    void objectsThatTheQueryUsesAnewKeepTheirNewValues() {
        rewind(() -> {
            room.world.deleteEntity(first);
            position.x = -1;
            tip.along = -2;
            room.spawn(position, limb);
        });

        assertThat(position.x).isEqualTo(-1);
        assertThat(tip.along).isEqualTo(-2);
    }

    @Test
    void aRewindInsideARewindIsRefusedAndTheOuterOneEnds() {
        assertThatThrownBy(() -> rewind(() -> room.replication.rewind(player.peer(), () -> {})))
                .hasMessageContaining("rewound already");

        assertThatBothAreInThePresent();
    }

    @Test
    void aRecordThatRefusesItsPresentKeepsNothingElseInThePast() {
        Entity bomb = room.spawn(new Fuse(0, 1000));
        var later = new Position();
        room.spawn(later);
        play(time -> {
            Worlds.replace(bomb, new Fuse((float) time, 1000));
            later.x = (float) time;
        });

        assertThatThrownBy(() -> room.replication.rewind(player.peer(), () -> Worlds.replace(bomb, new Fuse(0, 0))))
                .hasStackTraceContaining("burnt beyond its end");

        assertThatBothAreInThePresent();
        assertThat(later.x).isEqualTo(now);
        room.world.deleteEntity(bomb);
        room.replication.rewind(player.peer(), () -> assertThat(later.x).isLessThan(now));
    }

    @Test
    void anEntityKeepsTheRecordWhoseObjectsTheGameHolds() {
        var hull = new Hull(new Crew());
        Entity tank = room.spawn(hull);
        play(time -> hull.crew().along = time);

        room.replication.rewind(
                player.peer(),
                () -> assertThat(tank.get(Hull.class).crew().along).isLessThan(now));
        assertThat(tank.get(Hull.class)).isSameAs(hull);
        assertThat(hull.crew().along).isEqualTo(now);

        room.replication.rewind(player.peer(), () -> hull.crew().health--);
        assertThat(tank.get(Hull.class)).isSameAs(hull);

        room.replication.rewind(player.peer(), () -> tank.get(Hull.class).crew().health--);
        assertThat(tank.get(Hull.class)).isSameAs(hull);
        assertThat(hull.crew().health).isEqualTo(8);
        assertThat(hull.crew().along).isEqualTo(now);
    }

    @Test
    void aComponentKeepsTheNestedObjectsThatTheGameHolds() {
        var ship = new Ship();
        Hull hull = ship.hull;
        var pilot = new Crew();
        ship.pilot = pilot;
        var turret = (Turret) ship.mount;
        Entity entity = room.spawn(ship);
        play(time -> hull.crew().along = pilot.along = turret.crew().along = turret.barrel().tip.along = time);

        room.replication.rewind(player.peer(), () -> {
            assertThat(ship.hull.crew().along).isLessThan(now);
            assertThat(ship.pilot.along).isLessThan(now);
            assertThat(((Turret) ship.mount).barrel().tip.along).isLessThan(now);
            ship.hull.crew().health--;
            pilot.health -= 2;
        });

        assertThat(ship.hull).isSameAs(hull);
        assertThat(ship.pilot).isSameAs(pilot);
        assertThat(ship.mount).isSameAs(turret);
        assertThat(new double[] {hull.crew().along, pilot.along, turret.barrel().tip.along})
                .containsOnly(now);
        game.run(1);
        assertThat(player.sees(entity, Ship.class).hull.crew().health).isEqualTo(9);
        assertThat(player.sees(entity, Ship.class).pilot.health).isEqualTo(8);
    }

    @Test
    void whatTheQueryPutsInPlaceOfACopyStays() {
        var ship = new Ship();
        var pilot = new Crew();
        ship.pilot = pilot;
        var turret = (Turret) ship.mount;
        room.spawn(ship);
        play(time -> pilot.along = turret.crew().along = time);

        room.replication.rewind(player.peer(), () -> {
            var past = (Turret) ship.mount;
            ship.mount = new Turret(past.crew(), past.barrel(), past.shells() - 1);
            ship.pilot = new Crew();
            ship.pilot.health = 3;
            ship.hull = null;
        });

        assertThat(ship.mount).isEqualTo(new Turret(turret.crew(), turret.barrel(), 4));
        assertThat(turret.crew().along).isEqualTo(now);
        assertThat(ship.pilot.health).isEqualTo(3);
        assertThat(pilot.health).isEqualTo(10);
        assertThat(ship.hull).isNull();
    }

    @Test
    void aPooledEntityThatIsUsedAgainDoesNotGoBackToItsFormerLife() {
        var flagged = new Position();
        Entity second = room.spawn(flagged);
        play(time -> flagged.x = (float) time);
        first.setEnabled(false).setEnabled(true);
        second.get(Replicated.class).respawn();
        position.x = -1;
        flagged.x = -2;

        room.replication.rewind(player.peer(), () -> {
            assertThat(position.x).isEqualTo(-1);
            assertThat(flagged.x).isEqualTo(-2);
        });
    }

    private void rewind(Runnable query) {
        play(time -> {});
        room.replication.rewind(player.peer(), () -> {
            assertThat(position.x).isLessThan(now);
            assertThat(tip.along).isLessThan(now);
            query.run();
        });
    }

    private void play(DoubleConsumer move) {
        player = game.join();
        player.replication.setInput(new Parts.Keys(1, 0, false));
        room.eachTick = tick -> {
            position.x = ++now;
            tip.along = now;
            move.accept(now);
        };
        game.run(1);
    }

    private void assertThatBothAreInThePresent() {
        assertThat(position.x).isEqualTo(now);
        assertThat(tip.along).isEqualTo(now);
    }
}
