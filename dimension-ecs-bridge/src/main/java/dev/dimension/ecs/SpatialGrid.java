package dev.dimension.ecs;

import static dev.dimension.core.internal.backport.Backports.toList;
import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.internal.server.Grid;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows each client only what is near the entities that it owns. Immutable; give it to {@link
 * ServerWorld#setGrid}. An entity without the position component is seen by everyone. A peer with no viewpoint,
 * such as a spectator, sees only those: give it an entity of its own as a camera.
 *
 * @param <P> the component that holds the position
 */
public final class SpatialGrid<P> {
    private final Grid.Settings<P> settings;

    private SpatialGrid(Grid.Settings<P> settings) {
        this.settings = settings;
    }

    /** Entities come into view within {@code radius}, and leave it a tenth further out. */
    public static <P> SpatialGrid<P> of(
            Class<P> position, ToDoubleFunction<P> x, ToDoubleFunction<P> y, double radius) {
        return create(position, x, y, null, radius);
    }

    /** The same on three axes: a player sees a ball around itself. */
    public static <P> SpatialGrid<P> of(
            Class<P> position, ToDoubleFunction<P> x, ToDoubleFunction<P> y, ToDoubleFunction<P> z, double radius) {
        return create(position, x, y, requireNonNull(z, "z"), radius);
    }

    private static <P> SpatialGrid<P> create(
            Class<P> position,
            ToDoubleFunction<P> x,
            ToDoubleFunction<P> y,
            @Nullable ToDoubleFunction<P> z,
            double radius) {
        return new SpatialGrid<>(new Grid.Settings<>(position, x, y, z, radius, radius / 10, position, List.of()));
    }

    /** How far past the radius an entity stays in view, so that one on the edge is not sent over and over. */
    public SpatialGrid<P> withHysteresis(double margin) {
        return with(margin, settings.viewpoint(), settings.bands());
    }

    /** Counts only owned entities with this component as viewpoints: the player, say, but not its shots. */
    public SpatialGrid<P> around(Class<?> component) {
        return with(settings.margin(), component, settings.bands());
    }

    /**
     * Updates what is further than this from all of a player's viewpoints only about so often: at a whole number of the
     * room's sends apart. Call it again for further distances; the lowest rate that applies holds. Spawns, despawns and
     * events are sent at once, and so is what the player owns or predicts. A grid for prediction ignores it.
     *
     * @throws IllegalArgumentException if the distance is negative, or the rate below 1
     */
    public SpatialGrid<P> withSendRateBeyond(double distance, int perSecond) {
        Stream<Grid.Band> added = Stream.of(new Grid.Band(distance, perSecond));
        return with(
                settings.margin(),
                settings.viewpoint(),
                Stream.concat(settings.bands().stream(), added).collect(toList()));
    }

    private SpatialGrid<P> with(double margin, Class<?> viewpoint, List<Grid.Band> bands) {
        return new SpatialGrid<>(new Grid.Settings<>(
                settings.position(),
                settings.x(),
                settings.y(),
                settings.z(),
                settings.radius(),
                margin,
                viewpoint,
                bands));
    }

    Grid<P> newGrid() {
        return new Grid<>(settings);
    }
}
