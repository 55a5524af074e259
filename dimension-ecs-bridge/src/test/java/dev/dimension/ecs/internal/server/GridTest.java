package dev.dimension.ecs.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.ecs.PlainWorld;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.internal.identity.ReplicatedAccess;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.schema.Declarations;
import dev.dimension.packets.PacketFactory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One player's viewpoints go to and fro, and after each step the grid's reports must have told all that a test of every pair does. */
class GridTest implements Grid.Listener {
    private static final long PLAYER = 1;
    private static final double RADIUS = 20;
    private static final int ENTITIES = 600;
    private static final int MOVERS = 40;

    static final class Point {
        double x;
        double y;
    }

    private final Random random = new Random(1);
    private final List<Point> points = new ArrayList<>();
    private final BitSet near = new BitSet();
    private final BitSet expected = new BitSet();
    private final BitSet toReview = new BitSet();
    private int reports;

    @Override
    public boolean heeds(long peerId, ServerEntity entity, boolean isEntering) {
        return isEntering != near.get((int) entity.serial);
    }

    @Override
    public void onBorder(long peerId, ServerEntity entity, boolean isEntering) {
        reports++;
        if (heeds(peerId, entity, isEntering)) {
            toReview.set((int) entity.serial);
        }
    }

    @Override
    public void onPlacement(ServerEntity entity) {}

    /** Steps of whole numbers put entities exactly on a border. */
    @ParameterizedTest
    @CsvSource({"1, 2, 0.1", "2, 2, 0.3", "3, 0.2, 0.2", "2, 0, 0.1", "2, 10, 0.5", "2, 5, 1", "1, 0, 1"})
    void reportsEveryCrossing(int eyes, double margin, double step) {
        EntityRegistry registry = fill(eyes);
        var grid = new Grid<>(
                new Grid.Settings<>(Point.class, it -> it.x, it -> it.y, null, RADIUS, margin, Point.class, List.of()));
        List<ServerEntity> entities = registry.entities();
        for (int send = 0; send < 1500; send++) {
            grid.update(registry, this);
            registry.clearTouchedAndGone();
            // As when a rule hides an entity for a moment, or the client starts over: it loses its hysteresis.
            int forgotten = random.nextInt(ENTITIES);
            near.clear(forgotten);
            expected.clear(forgotten);
            toReview.set(forgotten);
            toReview.stream().forEach(i -> near.set(i, grid.review(PLAYER, entities.get(i), near.get(i))));
            toReview.clear();
            testEveryPair(eyes, margin);
            assertThat(near).as("at send %d", send).isEqualTo(expected);
            move(eyes, step, send);
        }
        assertThat(reports)
                .as("reports, which must be far fewer than the pairs")
                .isLessThan(1500 * ENTITIES / 10);
    }

    @Test
    void aPlaceThatAMoverHasLeftDoesNotHideItsPresentOne() {
        ServerEntity mover = fill(0).entities().get(0);
        var entry = new Rim(0.99, true, false);
        var exit = new Rim(1, false, false);
        entry.reset(0.9, 1.1);
        exit.reset(0.9, 1.1);
        entry.offer(mover, 1, 0, 0);
        exit.offer(mover, 0, 0.98, 0);
        entry.sweep(0.02f, 0, 0, exit, PLAYER, this);
        assertThat(reports).as("the former place has come near").isEqualTo(1);
        exit.sweep(0.02f, -0.03f, 0, entry, PLAYER, this);
        assertThat(reports).as("the present place has passed the reach").isEqualTo(2);
    }

    private EntityRegistry fill(int eyes) {
        var world = new PlainWorld();
        var registry = new EntityRegistry(world, new Catalog(new Declarations(), new PacketFactory()), false);
        for (int i = 0; i < ENTITIES; i++) {
            var point = new Point();
            int spread = i < eyes ? 5 : 40;
            point.x = random.nextInt(-spread, spread);
            point.y = random.nextInt(-spread, spread);
            points.add(point);
            var mark = new Replicated();
            if (i < eyes) {
                ReplicatedAccess.setOwner(mark, PLAYER);
            }
            registry.register(world.add(mark, point)).readMarker(0);
        }
        return registry;
    }

    private void move(int eyes, double step, int send) {
        for (int i = 0; i < eyes + MOVERS; i++) {
            if ((i + send / 25) % 4 != 0) {
                Point point = points.get(i);
                point.x += step * random.nextInt(-1, 2);
                point.y += step * random.nextInt(-1, 2);
            }
        }
    }

    private void testEveryPair(int eyes, double margin) {
        for (int i = 0; i < ENTITIES; i++) {
            double limit = expected.get(i) ? RADIUS + margin : RADIUS;
            boolean isNear = false;
            for (int eye = 0; eye < eyes; eye++) {
                double dx = points.get(i).x - points.get(eye).x;
                double dy = points.get(i).y - points.get(eye).y;
                isNear |= dx * dx + dy * dy <= limit * limit;
            }
            expected.set(i, isNear);
        }
    }
}
