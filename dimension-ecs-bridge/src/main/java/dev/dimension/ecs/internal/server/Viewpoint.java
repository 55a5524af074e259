package dev.dimension.ecs.internal.server;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A place from which a player looks. It reports each entity that comes within the radius or passes the reach, whichever of
 * the two moved.
 *
 * <p>Testing its cells at each step would cost all that is near. So it keeps a {@link Rim} for each border: the entities
 * within a <em>skin</em> of it, as seen from an anchor. Until it is a skin away from the anchor, no other can cross. The
 * entry's rim leaves out what the player has already, and the exit's what it lacks. A player that goes to and fro thus
 * soon has nothing close to either border, and can take many steps with no test at all.
 */
final class Viewpoint {
    /** Of the reach. */
    static final double MAX_SKIN = 1.0 / 8;

    private static final double FIRST_SKIN = 1.0 / 64;
    private static final double MIN_SKIN = 1.0 / 512;
    /** Covers rounding, so that the rim misses nothing. */
    private static final double SAFE_SHARE = 0.99;

    private static final int SPARE_RIM = 32;
    /** The most by which a squared distance in a rim changes for each unit that the viewpoint goes. */
    private static final double MAX_SLOPE = 2 + 4 * MAX_SKIN;
    /** What it costs to find the cells, and to ask the listener about an entity, in tests of a distance. */
    private static final int ANCHOR_WORK = 200;

    private static final int QUESTION_WORK = 20;

    final long peerId;
    final GridCell.Item item;
    boolean isListedAsMoved;

    private final double radius;
    private final double reach;
    private final double perReach;
    private final double radiusSquared;
    private final double reachSquared;
    private final Rim entry;
    private final Rim exit;
    private List<GridCell> cells = new ArrayList<>(0);
    private List<GridCell> formerCells = new ArrayList<>(0);

    private double x = Double.NaN;
    private double y;
    private double z;
    private double anchorX = Double.NaN;
    private double anchorY;
    private double anchorZ;
    /** In units of the reach. */
    private double skin = FIRST_SKIN;

    /** How far it can still go before anything in its rims can cross, in the same units. */
    private double clearance;

    private int rimLimit;
    /** The work since it was anchored: in that search, and in the steps after it. */
    private long searchWork;

    private long stepWork;

    Viewpoint(long peerId, GridCell.Item item, double radius, double reach, boolean hasDepth) {
        this.peerId = peerId;
        this.item = item;
        this.radius = radius;
        this.reach = reach;
        perReach = 1 / reach;
        radiusSquared = radius * radius;
        reachSquared = reach * reach;
        entry = new Rim(radius / reach, true, hasDepth);
        exit = new Rim(1, false, hasDepth);
    }

    double distanceSquared(double toX, double toY, double toZ) {
        return squared(toX - x, toY - y, toZ - z);
    }

    private static double squared(double dx, double dy, double dz) {
        return dx * dx + dy * dy + dz * dz;
    }

    /** NaN, which is nowhere, counts as out of reach. */
    private void report(ServerEntity entity, double before, double after, Grid.Listener listener) {
        if (after <= radiusSquared ? !(before <= radiusSquared) : before <= reachSquared && !(after <= reachSquared)) {
            listener.onBorder(peerId, entity, after <= radiusSquared);
        }
    }

    /** An entity of a watched cell has moved from there to where its item says. */
    void onMoved(GridCell.Item moved, double fromX, double fromY, double fromZ, Grid.Listener listener) {
        double after = distanceSquared(moved.x, moved.y, moved.z);
        report(moved.entity, distanceSquared(fromX, fromY, fromZ), after, listener);
        watch(moved, after, after > radiusSquared, after <= reachSquared);
    }

    /** The player has been found to have the entity near, or not to. The opposite crossing must now be reported. */
    void onReviewed(GridCell.Item reviewed, boolean isNear) {
        double distance = distanceSquared(reviewed.x, reviewed.y, reviewed.z);
        watch(reviewed, distance, !isNear, isNear && distance <= reachSquared);
    }

    private void watch(GridCell.Item watched, double distanceSquared, boolean mayEnter, boolean mayLeave) {
        double entryGap = (distanceSquared - radiusSquared) * perReach * perReach / MAX_SLOPE;
        double exitGap = (reachSquared - distanceSquared) * perReach * perReach / MAX_SLOPE;
        boolean isForEntry = mayEnter && entryGap <= 2 * skin;
        boolean isForExit = mayLeave && exitGap <= 2 * skin;
        if ((isForEntry || isForExit) && hasWholeRims()) {
            addToRims(watched.entity, watched.x, watched.y, watched.z, isForEntry, isForExit);
            clearance = Math.min(clearance, Math.min(isForEntry ? entryGap : skin, isForExit ? exitGap : skin));
        }
    }

    private boolean hasWholeRims() {
        return entry.size() + exit.size() < rimLimit;
    }

    private void addToRims(
            ServerEntity entity, double atX, double atY, double atZ, boolean mayEnter, boolean mayLeave) {
        double dx = (atX - anchorX) * perReach;
        double dy = (atY - anchorY) * perReach;
        double dz = (atZ - anchorZ) * perReach;
        if (mayEnter) {
            entry.offer(entity, dx, dy, dz);
        }
        if (mayLeave) {
            exit.offer(entity, dx, dy, dz);
        }
    }

    /** Goes to where its entity is, after all entities have moved. */
    void follow(GridCells grid, Grid.Listener listener) {
        double fromX = x;
        double fromY = y;
        double fromZ = z;
        x = item.x;
        y = item.y;
        z = item.z;
        double step = Math.sqrt(distanceSquared(fromX, fromY, fromZ));
        double safe = SAFE_SHARE * skin * reach;
        if (hasWholeRims() && distanceSquared(anchorX, anchorY, anchorZ) < safe * safe) {
            clearance -= step * perReach;
            if (clearance <= 0) {
                sweep(listener);
            }
        } else {
            anchor(grid);
            for (GridCell cell : cells) {
                if (!formerCells.remove(cell)) {
                    cell.watchers.add(this);
                }
                search(cell, fromX, fromY, fromZ, step, listener);
            }
            for (GridCell cell : formerCells) {
                search(cell, fromX, fromY, fromZ, step, listener);
            }
            dropFormerCells(grid);
            rimLimit = 2 * (entry.size() + exit.size()) + SPARE_RIM;
        }
    }

    private void sweep(Grid.Listener listener) {
        float atX = (float) ((x - anchorX) * perReach);
        float atY = (float) ((y - anchorY) * perReach);
        float atZ = (float) ((z - anchorZ) * perReach);
        stepWork += entry.size() + exit.size();
        float entryGap = entry.sweep(atX, atY, atZ, exit, peerId, listener);
        float exitGap = exit.sweep(atX, atY, atZ, entry, peerId, listener);
        double entryBorder = radius * perReach;
        clearance = entryGap < 0 || exitGap < 0
                ? 0
                : Math.min(Math.sqrt(entryBorder * entryBorder + entryGap) - entryBorder, exitGap / 2);
    }

    /** A thicker skin makes each step dearer and searches rarer. The sum is least when the two cost about the same. */
    private void anchor(GridCells grid) {
        if (searchWork > 0) {
            double factor = Math.max(0.5, Math.min(2, Math.cbrt((double) searchWork / (stepWork + 1))));
            skin = Math.max(MIN_SKIN, Math.min(MAX_SKIN, skin * (hasWholeRims() ? factor : Math.min(0.8, factor))));
        }
        searchWork = ANCHOR_WORK;
        stepWork = 0;
        clearance = 0;
        anchorX = x;
        anchorY = y;
        anchorZ = z;
        entry.reset(radius * perReach - skin, radius * perReach + skin);
        exit.reset(1 - skin, 1 + skin);
        List<GridCell> spare = formerCells;
        formerCells = cells;
        cells = spare;
        grid.openAround(x, y, z, reach * (1 + skin), cells);
    }

    private void search(GridCell cell, double fromX, double fromY, double fromZ, double step, Grid.Listener listener) {
        // What lies further from the borders than this has neither crossed nor belongs in a rim. NaN excludes nothing.
        double width = Math.max(step, skin * reach) / SAFE_SHARE;
        double nearest = Math.pow(Math.max(0, radius - width), 2);
        double furthest = Math.pow(reach + width, 2);
        double middle = (furthest + nearest) / 2;
        double half = (furthest - nearest) / 2;
        double[] at = cell.coordinates;
        for (int i = 0; i < cell.size; i++) {
            double after = distanceSquared(at[3 * i], at[3 * i + 1], at[3 * i + 2]);
            // One test that nearly always fails. Each bound alone would be a coin toss for the processor.
            if (!(Math.abs(after - middle) > half)) {
                double before = squared(at[3 * i] - fromX, at[3 * i + 1] - fromY, at[3 * i + 2] - fromZ);
                report(cell.entity(i), before, after, listener);
                file(cell, i, after, listener);
            }
        }
        searchWork += cell.size;
    }

    /** Between the two borders, the distance does not tell which crossing can come next. */
    private void file(GridCell cell, int index, double distanceSquared, Grid.Listener listener) {
        ServerEntity entity = cell.entity(index);
        boolean mayEnter = distanceSquared > radiusSquared;
        boolean mayLeave = distanceSquared <= reachSquared;
        if (mayEnter && mayLeave) {
            mayEnter = isNearBorder(distanceSquared, radius) && listener.heeds(peerId, entity, true);
            mayLeave = isNearBorder(distanceSquared, reach) && listener.heeds(peerId, entity, false);
            searchWork += QUESTION_WORK;
        }
        double[] at = cell.coordinates;
        addToRims(entity, at[3 * index], at[3 * index + 1], at[3 * index + 2], mayEnter, mayLeave);
    }

    private boolean isNearBorder(double distanceSquared, double border) {
        return Math.abs(Math.sqrt(distanceSquared) - border) <= skin * reach;
    }

    private void dropFormerCells(GridCells grid) {
        for (GridCell cell : formerCells) {
            cell.watchers.remove(this);
            grid.closeIfUnused(cell);
        }
        formerCells.clear();
    }

    /** Offers all that is within its reach. */
    void offer(Consumer<ServerEntity> offer) {
        for (GridCell cell : cells) {
            double[] at = cell.coordinates;
            for (int i = 0; i < cell.size; i++) {
                if (distanceSquared(at[3 * i], at[3 * i + 1], at[3 * i + 2]) <= reachSquared) {
                    offer.accept(cell.entity(i));
                }
            }
        }
    }

    /** Stops looking, and reports all that it had in reach. */
    void close(GridCells grid, Grid.Listener listener) {
        offer(entity -> listener.onBorder(peerId, entity, false));
        formerCells.addAll(cells);
        cells.clear();
        dropFormerCells(grid);
    }
}
