package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.dimension.core.IdFactory;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.SpatialGrid;
import dev.dimension.ecs.internal.server.GridCell.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A hash grid over the replicated entities, kept from send to send. First the entities move, each tested against the
 * {@link Viewpoint}s that watch its cell. Then the viewpoints do. Any crossing of a border shows in one of those two steps.
 */
public final class Grid<P> {
    /** Beyond a distance, a lower rate. */
    public record Band(double distance, int perSecond) {
        public Band {
            if (!(distance >= 0) || perSecond < 1) {
                throw new IllegalArgumentException("A rate by distance needs a distance of zero or more and a rate of"
                        + " 1 or more, but has " + distance + " and " + perSecond);
            }
        }
    }

    /** What a {@link SpatialGrid} says. */
    public record Settings<P>(
            Class<P> position,
            ToDoubleFunction<P> x,
            ToDoubleFunction<P> y,
            @Nullable ToDoubleFunction<P> z,
            double radius,
            double margin,
            Class<?> viewpoint,
            List<Band> bands) {
        public Settings {
            if (!(radius > 0 && margin >= 0 && Double.isFinite(radius + margin))) {
                throw new IllegalArgumentException("A grid needs a radius above zero and a hysteresis of zero or more");
            }
        }
    }

    /** Hears whose answers may have changed. It may hear of more, and of some twice. */
    interface Listener {
        /** Whether such a crossing could change anything for the player, as things stood at its last review. */
        boolean heeds(long peerId, ServerEntity entity, boolean isEntering);

        /** For one player: the entity may have come near, or else may have ceased to be. */
        void onBorder(long peerId, ServerEntity entity, boolean isEntering);

        /** For anyone: the entity has no position, or had none. */
        void onPlacement(ServerEntity entity);
    }

    private final Settings<P> settings;
    private final double reach;
    private final GridCells cells;
    private final Prefetcher prefetcher = new Prefetcher();
    private final Set<ServerEntity> everywhere = new LinkedHashSet<>();
    private final Map<Long, List<Viewpoint>> viewpoints = new HashMap<>();
    private final List<Viewpoint> moved = new ArrayList<>();
    private @Nullable Item[] byIndex = {};

    /** The entities that are not dormant, with their position components and what those held. */
    private final List<Item> scanned = new ArrayList<>();

    private final List<P> positions = new ArrayList<>();
    private double[] coordinates = {};
    private boolean isFilled;

    public Grid(Settings<P> settings) {
        this.settings = settings;
        reach = settings.radius() + settings.margin();
        cells = new GridCells(reach * (1 + Viewpoint.MAX_SKIN), settings.z() != null);
    }

    /** Follows the world to this send. */
    void update(EntityRegistry registry, Listener listener) {
        for (int i = 0; i < registry.gone().size(); i++) {
            everywhere.remove(registry.gone().get(i));
            remove(registry.gone().get(i), listener);
        }
        List<ServerEntity> touched = isFilled ? registry.touched() : registry.entities();
        for (int i = 0; i < touched.size(); i++) {
            if (!touched.get(i).isGone) {
                look(touched.get(i), listener);
            }
        }
        isFilled = true;
        scan(listener);
        for (int i = 0; i < moved.size(); i++) {
            Viewpoint viewpoint = moved.get(i);
            viewpoint.isListedAsMoved = false;
            if (viewpoint.item.viewpoint == viewpoint) {
                viewpoint.follow(cells, listener);
            }
        }
        moved.clear();
    }

    /** For an entity that may be new, or have other components, another owner or another parent. */
    private void look(ServerEntity entity, Listener listener) {
        P position = entity.entity.get(settings.position());
        if (position == null) {
            remove(entity, listener);
            if (everywhere.add(entity) || entity.isRevised) {
                listener.onPlacement(entity);
            }
            return;
        }
        Item item = itemOf(entity);
        if (item == null) {
            item = add(entity);
            if (!everywhere.isEmpty() && everywhere.remove(entity)) {
                listener.onPlacement(entity);
            }
        }
        boolean looks = entity.owner != Replicated.NO_OWNER && entity.entity.get(settings.viewpoint()) != null;
        if (item.viewpoint != null && (!looks || item.viewpoint.peerId != entity.owner)) {
            closeViewpoint(item, listener);
        }
        if (looks && item.viewpoint == null) {
            item.viewpoint = new Viewpoint(entity.owner, item, settings.radius(), reach, settings.z() != null);
            viewpoints.computeIfAbsent(entity.owner, id -> new ArrayList<>(1)).add(item.viewpoint);
            noteMoved(item.viewpoint);
        }
        setScanned(item, entity.isDormant ? null : position);
        if (item.cell == null || entity.isDormant) {
            move(item, xOf(position), yOf(position), zOf(position), listener);
        }
        if (entity.isRevised) { // It may have lost the parent or the owner that decided for it.
            for (Viewpoint watcher : requireNonNull(item.cell).watchers) {
                if (watcher.distanceSquared(item.x, item.y, item.z) <= reach * reach) {
                    listener.onBorder(watcher.peerId, entity, true);
                }
            }
        }
    }

    private void scan(Listener listener) {
        for (int i = 0; i < positions.size(); i++) {
            if (i % Prefetcher.COMPONENTS == 0) {
                prefetcher.loadComponents(positions, i);
            }
            P position = positions.get(i);
            double x = xOf(position);
            double y = yOf(position);
            double z = zOf(position);
            if (x != coordinates[3 * i] || y != coordinates[3 * i + 1] || z != coordinates[3 * i + 2]) {
                move(scanned.get(i), x, y, z, listener);
            }
        }
    }

    private double xOf(P position) {
        return settings.x().applyAsDouble(position);
    }

    private double yOf(P position) {
        return settings.y().applyAsDouble(position);
    }

    private double zOf(P position) {
        return settings.z() == null ? 0 : settings.z().applyAsDouble(position);
    }

    private void move(Item item, double x, double y, double z, Listener listener) {
        GridCell from = item.cell;
        double fromX = from == null ? Double.NaN : item.x;
        double fromY = item.y;
        double fromZ = item.z;
        item.x = x;
        item.y = y;
        item.z = z;
        storeScanned(item);
        long key = cells.keyAt(x, y, z);
        if (from != null && from.key == key) {
            from.store(item);
        } else {
            if (from != null) {
                tell(from, item, fromX, fromY, fromZ, listener);
                from.remove(item);
                cells.closeIfUnused(from);
            }
            cells.open(key).add(item);
        }
        tell(requireNonNull(item.cell), item, fromX, fromY, fromZ, listener);
        if (item.viewpoint != null) {
            noteMoved(item.viewpoint);
        }
    }

    private static void tell(GridCell cell, Item item, double fromX, double fromY, double fromZ, Listener listener) {
        for (int i = 0; i < cell.watchers.size(); i++) {
            cell.watchers.get(i).onMoved(item, fromX, fromY, fromZ, listener);
        }
    }

    private void noteMoved(Viewpoint viewpoint) {
        if (!viewpoint.isListedAsMoved) {
            viewpoint.isListedAsMoved = true;
            moved.add(viewpoint);
        }
    }

    private Item add(ServerEntity entity) {
        int index = IdFactory.indexOf(entity.networkId);
        if (index >= byIndex.length) {
            byIndex = Arrays.copyOf(byIndex, 2 * index + 1);
        }
        var item = new Item(entity);
        byIndex[index] = item;
        return item;
    }

    private void remove(ServerEntity entity, Listener listener) {
        Item item = itemOf(entity);
        if (item == null) {
            return;
        }
        byIndex[IdFactory.indexOf(entity.networkId)] = null;
        closeViewpoint(item, listener);
        setScanned(item, null);
        GridCell cell = item.cell;
        if (cell != null) {
            cell.remove(item);
            cells.closeIfUnused(cell);
        }
    }

    private void closeViewpoint(Item item, Listener listener) {
        Viewpoint viewpoint = item.viewpoint;
        if (viewpoint != null) {
            item.viewpoint = null;
            viewpoint.close(cells, listener);
            List<Viewpoint> all = viewpointsOf(viewpoint.peerId);
            if (all.remove(viewpoint) && all.isEmpty()) {
                viewpoints.remove(viewpoint.peerId);
            }
        }
    }

    /** @param position null to stop reading it */
    private void setScanned(Item item, @Nullable P position) {
        if (position != null && item.placeInScan >= 0) {
            positions.set(item.placeInScan, position);
        } else if (position != null) {
            item.placeInScan = scanned.size();
            scanned.add(item);
            positions.add(position);
            if (coordinates.length < 3 * scanned.size()) {
                coordinates = Arrays.copyOf(coordinates, 6 * scanned.size());
            }
            storeScanned(item);
        } else if (item.placeInScan >= 0) {
            Item last = scanned.remove(scanned.size() - 1);
            P lastPosition = positions.remove(positions.size() - 1);
            if (last != item) {
                last.placeInScan = item.placeInScan;
                scanned.set(last.placeInScan, last);
                positions.set(last.placeInScan, lastPosition);
                storeScanned(last);
            }
            item.placeInScan = -1;
        }
    }

    private void storeScanned(Item item) {
        if (item.placeInScan >= 0) {
            coordinates[3 * item.placeInScan] = item.x;
            coordinates[3 * item.placeInScan + 1] = item.y;
            coordinates[3 * item.placeInScan + 2] = item.z;
        }
    }

    private @Nullable Item itemOf(ServerEntity entity) {
        int index = IdFactory.indexOf(entity.networkId);
        Item item = index < byIndex.length ? byIndex[index] : null;
        return item != null && item.entity == entity ? item : null;
    }

    private List<Viewpoint> viewpointsOf(long peerId) {
        return viewpoints.getOrDefault(peerId, List.of());
    }

    boolean hasPlace(ServerEntity entity) {
        return itemOf(entity) != null;
    }

    /**
     * Whether the player has the entity near. The listener hears when that answer may have changed.
     *
     * @param wasNear gives it the hysteresis
     */
    boolean review(long peerId, ServerEntity entity, boolean wasNear) {
        Item item = itemOf(entity);
        if (item == null) {
            return false;
        }
        List<Viewpoint> all = viewpointsOf(peerId);
        boolean isNear = isWithin(all, item, wasNear ? reach : settings.radius());
        for (int i = 0; i < all.size(); i++) {
            all.get(i).onReviewed(item, isNear);
        }
        return isNear;
    }

    private static boolean isWithin(List<Viewpoint> viewpoints, Item item, double distance) {
        for (int i = 0; i < viewpoints.size(); i++) {
            if (viewpoints.get(i).distanceSquared(item.x, item.y, item.z) <= distance * distance) {
                return true;
            }
        }
        return false;
    }

    boolean hasBands() {
        return !settings.bands().isEmpty();
    }

    /** The longest that a distance makes an entity wait for its next update. */
    double longestGapSeconds() {
        return settings.bands().stream()
                .mapToDouble(band -> 1.0 / band.perSecond())
                .max()
                .orElse(0);
    }

    /** The most updates a second that the player gets of the entity. */
    int sendRateOf(long peerId, ServerEntity entity) {
        Item item = itemOf(entity);
        List<Viewpoint> all = viewpointsOf(peerId);
        int perSecond = Integer.MAX_VALUE;
        for (int i = 0; item != null && i < settings.bands().size(); i++) {
            Band band = settings.bands().get(i);
            if (band.perSecond() < perSecond && !isWithin(all, item, band.distance())) {
                perSecond = band.perSecond();
            }
        }
        return perSecond;
    }

    /** Offers what has no position, and what is in reach of the player's viewpoints. An entity may be offered twice. */
    void offer(long peerId, Consumer<ServerEntity> offer) {
        everywhere.forEach(offer);
        viewpointsOf(peerId).forEach(viewpoint -> viewpoint.offer(offer));
    }

    /** Whether the entity stands elsewhere than at the last look. */
    boolean hasMoved(ServerEntity entity) {
        Item item = itemOf(entity);
        P position = entity.entity.get(settings.position());
        if (item == null || position == null) {
            return isFilled && (item == null) != (position == null);
        }
        return Double.compare(item.x, xOf(position)) != 0
                || Double.compare(item.y, yOf(position)) != 0
                || Double.compare(item.z, zOf(position)) != 0;
    }

    /** Whether an entity is now within the radius of a viewpoint among those entities, without the grid's help. */
    boolean wouldShow(ServerEntity entity, Collection<ServerEntity> owned) {
        P position = entity.entity.get(settings.position());
        if (position == null) {
            return true;
        }
        for (ServerEntity candidate : owned) {
            P from = candidate.entity.get(settings.viewpoint()) == null
                    ? null
                    : candidate.entity.get(settings.position());
            if (from != null && distance(position, from) <= settings.radius()) {
                return true;
            }
        }
        return false;
    }

    private double distance(P from, P to) {
        return Math.hypot(Math.hypot(xOf(to) - xOf(from), yOf(to) - yOf(from)), zOf(to) - zOf(from));
    }
}
