package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entities that may soon cross one border of a {@link Viewpoint}. Places are taken from its anchor, in units of its
 * reach, so floats are exact enough and a step reads little memory. Rounding errs towards reporting.
 */
final class Rim {
    /** Far above the rounding of a squared distance of about 1. */
    private static final float ERROR = 2e-6f;

    /** How many of the last entries are searched for a mover's former one. */
    private static final int RECENT = 8;

    private final float borderSquared;
    private final boolean isEntry;
    private final int axes;
    private double fromSquared;
    private double toSquared;
    private float[] places = {};
    private @Nullable ServerEntity[] entities = {};
    private int size;

    /** @param isEntry whether crossings count inwards, or else outwards */
    Rim(double border, boolean isEntry, boolean hasDepth) {
        borderSquared = (float) (border * border);
        this.isEntry = isEntry;
        axes = hasDepth ? 3 : 2;
    }

    int size() {
        return size;
    }

    /** Empties it, to take what lies between those two distances from the anchor. */
    void reset(double from, double to) {
        fromSquared = from > 0 ? from * from : 0;
        toSquared = to * to;
        Arrays.fill(entities, 0, size, null);
        if (size < entities.length / 4) {
            resize(entities.length / 2);
        }
        size = 0;
    }

    /** Adds the entity at its present place, if that lies within the rim. A second entry costs only a needless report. */
    void offer(ServerEntity entity, double x, double y, double z) {
        if (takes(x, y, z)) {
            put(recentIndexOf(entity), entity, x, y, z);
        }
    }

    private boolean takes(double x, double y, double z) {
        double distanceSquared = x * x + y * y + z * z;
        return distanceSquared >= fromSquared && distanceSquared <= toSquared;
    }

    /** @param former the entry that it replaces, or -1 */
    private void put(int former, ServerEntity entity, double x, double y, double z) {
        int index = former;
        if (index < 0) {
            if (size == entities.length) {
                resize(size + size / 2 + 4);
            }
            index = size++;
            entities[index] = entity;
        }
        places[axes * index] = (float) x;
        places[axes * index + 1] = (float) y;
        if (axes == 3) {
            places[axes * index + 2] = (float) z;
        }
    }

    /** A mover is offered at each send, and would otherwise leave a trail. */
    private int recentIndexOf(ServerEntity entity) {
        for (int i = size - 1; i >= Math.max(0, size - RECENT); i--) {
            if (entities[i] == entity) {
                return i;
            }
        }
        return -1;
    }

    private void resize(int capacity) {
        places = Arrays.copyOf(places, axes * capacity);
        entities = Arrays.copyOf(entities, capacity);
    }

    /**
     * Reports the entities that are over the border as seen from that place, and hands them to the opposite rim.
     *
     * @return the least gap between an entity's squared distance and the border's; below zero if any was over
     */
    float sweep(float fromX, float fromY, float fromZ, Rim opposite, long peerId, Grid.Listener listener) {
        float least = Float.POSITIVE_INFINITY;
        for (int i = size - 1, at = axes * i; i >= 0; i--, at -= axes) {
            float z = axes == 3 ? places[at + 2] : 0;
            float beyond = squared(places[at] - fromX, places[at + 1] - fromY, z - fromZ) - borderSquared;
            float gap = (isEntry ? beyond : -beyond) - ERROR;
            if (gap < least) {
                least = gap;
            }
            if (gap < 0) {
                ServerEntity entity = requireNonNull(entities[i]);
                listener.onBorder(peerId, entity, isEntry);
                if (gap < -2 * ERROR) { // Otherwise it may not be over yet.
                    handOver(i, places[at], places[at + 1], z, opposite);
                }
            }
        }
        return least;
    }

    /** The place may be one that the entity has left, so it must not replace the opposite rim's entry. */
    private void handOver(int index, float x, float y, float z, Rim opposite) {
        if (opposite.takes(x, y, z)) {
            opposite.put(-1, requireNonNull(entities[index]), x, y, z);
        }
        entities[index] = entities[--size];
        entities[size] = null;
        System.arraycopy(places, axes * size, places, axes * index, axes);
    }

    private static float squared(float x, float y, float z) {
        return x * x + y * y + z * z;
    }
}
