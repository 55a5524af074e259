package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.bits.BitWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes each {@link Delta} and {@link Piece} once in a send, however many clients get it. A room has one. What it keeps
 * is linked by places, as the collector's barrier makes each store of a reference cost as much as a field's encoding.
 */
final class DeltaCache {
    /** Past this many for one page, clients have too little in common for a search to pay. */
    private static final int MAX_PIECES = 48;

    /** The bits of every delta, and of every piece. */
    final BitWriter bits = new BitWriter();

    final BitWriter pieceBits = new BitWriter();

    private final DeltaWriter writer;
    private final List<Baseline> baselines = new ArrayList<>();
    private final List<Delta> deltas = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();
    private int baselineCount;
    private int deltaCount;
    private int pieceCount;
    private long sends;

    DeltaCache(DeltaWriter writer) {
        this.writer = writer;
    }

    void begin(long tick) {
        writer.begin(tick);
        sends++;
    }

    /** The delta of one entity of the run, in the form that its client gets. */
    Delta delta(HandleRun run, long bit, boolean patches) {
        Baseline baseline = baseline(run, run.groupOf(bit), (run.withOwnerOnly & bit) != 0, patches);
        return deltaAt(encode(run.page, bit, baseline));
    }

    Delta deltaAt(int place) {
        return deltas.get(place);
    }

    Baseline baseline(HandleRun run, int group, boolean forOwner, boolean patches) {
        Page page = opened(run.page);
        for (int place = page.firstBaseline; place >= 0; place = baselines.get(place).next) {
            if (baselines.get(place).matches(run, group, forOwner, patches)) {
                return baselines.get(place);
            }
        }
        if (baselineCount == baselines.size()) {
            baselines.add(new Baseline());
        }
        Baseline baseline = baselines.get(baselineCount);
        baseline.set(run, group, forOwner, patches);
        baseline.next = page.firstBaseline;
        page.firstBaseline = baselineCount++;
        return baseline;
    }

    private Page opened(Page page) {
        if (page.cachedInSend != sends) {
            page.cachedInSend = sends;
            page.firstBaseline = -1;
            page.firstPiece = -1;
        }
        return page;
    }

    /** Returns the place of the entity's delta, which is encoded now unless it was before. */
    int encode(Page page, long bit, Baseline baseline) {
        int index = Long.numberOfTrailingZeros(bit);
        if ((baseline.encoded & bit) == 0) {
            baseline.deltas[index] = add(page.historiesOf(bit), baseline);
            baseline.encoded |= bit;
        }
        return baseline.deltas[index];
    }

    private int add(ComponentHistory[] histories, Baseline baseline) {
        if (deltaCount == deltas.size()) {
            deltas.add(new Delta());
        }
        Delta delta = deltas.get(deltaCount);
        delta.head = writer.plan(histories, baseline);
        delta.start = bits.bits();
        writer.write(delta, histories, baseline, bits);
        writer.keep(delta);
        delta.end = bits.bits();
        delta.uses = 0;
        return deltaCount++;
    }

    /** Those entities of the run as others than their owners get them; null if they are better written one by one. */
    @Nullable
    Piece piece(HandleRun run, long entities, boolean patches) {
        Page page = opened(run.page);
        int searched = 0;
        for (int place = page.firstPiece; place >= 0; place = pieces.get(place).next) {
            if (pieces.get(place).serves(run, entities, patches)) {
                return pieces.get(place);
            }
            searched++;
        }
        if (searched == MAX_PIECES) {
            return null;
        }
        if (pieceCount == pieces.size()) {
            pieces.add(new Piece());
        }
        Piece piece = pieces.get(pieceCount);
        piece.encode(run, entities, patches, this);
        piece.next = page.firstPiece;
        page.firstPiece = pieceCount++;
        return piece;
    }

    /** Counts what was sent, and forgets it all. */
    void finish() {
        for (int i = 0; i < pieceCount; i++) {
            pieces.get(i).passUsesOn(this);
        }
        for (int i = 0; i < deltaCount; i++) {
            writer.count(deltas.get(i), deltas.get(i).uses);
        }
        dropSomeSpares(baselines, baselineCount);
        dropSomeSpares(pieces, pieceCount);
        dropSomeSpares(deltas, deltaCount);
        baselineCount = 0;
        pieceCount = 0;
        deltaCount = 0;
        bits.clear();
        pieceBits.clear();
    }

    /** A little at each send, so that what a busy moment took is given back, and a steady load allocates nothing. */
    private static void dropSomeSpares(List<?> pool, int used) {
        for (int left = (pool.size() - 2 * used) / 32; left > 0; left--) {
            pool.remove(pool.size() - 1);
        }
    }
}
