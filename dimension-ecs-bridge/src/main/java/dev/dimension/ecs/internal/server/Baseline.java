package dev.dimension.ecs.internal.server;

/** What some clients have of a page, and the {@link Delta}s that have been encoded against it in this send. Reused. */
final class Baseline {
    /** The tick whose values they have, and the tick that those were sent against. */
    long base;

    long basis;
    boolean forOwner;
    boolean hasPatches;

    /** The place of the page's next one in the {@link DeltaCache}, or -1. */
    int next;
    /** The entities that have a delta. */
    long encoded;
    /** For each of those, its place in the cache. */
    final int[] deltas = new int[Page.SIZE];

    /** Takes the ticks of one of the run's groups. */
    void set(HandleRun run, int group, boolean isForOwner, boolean patches) {
        base = run.baseOf(group);
        basis = run.basisOf(group);
        forOwner = isForOwner;
        hasPatches = patches;
        encoded = 0;
    }

    boolean matches(HandleRun run, int group, boolean isForOwner, boolean patches) {
        return base == run.baseOf(group)
                && basis == run.basisOf(group)
                && forOwner == isForOwner
                && hasPatches == patches;
    }
}
