package dev.dimension.ecs.internal.server;

import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.wire.Wire;
import java.util.Comparator;
import java.util.List;

/**
 * Writes field changes into tracked, unreliable messages that each fit a datagram and split between entities. Handles
 * ascend, so the entities whose full states a client may still lack come last. A room has one.
 */
final class UpdateWriter {
    /** The packet's type index and length. */
    private static final int ENVELOPE_BYTES = 4;
    /** With fewer clients or entities than this, a shared piece costs more than it saves. */
    private static final int WORTH_SHARING = 6;

    private static final Comparator<HandleRun> BY_HANDLE = Comparator.comparingLong(run -> run.firstHandle);

    private final UpdateBuilder update = new UpdateBuilder();
    private final BitWriter out = update.own;
    private final RecentUpdates recent;
    private final DeltaCache cache;
    private final DeltaWriter deltas;
    /** For an entity that no other client has, and whose delta is therefore not kept. */
    private final Baseline unsharedBaseline = new Baseline();

    private final Delta unshared = new Delta();
    private final PredictionWriter prediction;

    private long tick;
    private int maxBits;
    private boolean hasReport;
    /** Zero while the message has no entity. */
    private long previousHandle;

    private long previousHead;
    /** The entities of the present run that are in the open message, and those of them that have whole values. */
    private long written;

    private long whole;

    UpdateWriter(DeltaCache cache, DeltaWriter deltas, PredictionWriter prediction) {
        recent = new RecentUpdates(cache.pieceBits);
        this.deltas = deltas;
        this.cache = cache;
        this.prediction = prediction;
    }

    /** Sends the chosen entities of the client's dirty runs, and its input report. */
    void write(ReplicationClient client, long now) {
        List<HandleRun> runs = client.view.dirtyRuns;
        if (runs.isEmpty() && (client.inputs == null || !client.inputs.hasReport())) {
            return;
        }
        tick = now;
        maxBits = 8 * (client.peer.maxTrackedBytes() - ENVELOPE_BYTES);
        if (!isSorted(runs)) {
            runs.sort(BY_HANDLE);
        }
        SentUpdate sent = open(client);
        for (int i = 0; i < runs.size(); i++) {
            if (runs.get(i).chosen != 0) {
                sent = write(client, runs.get(i), sent);
            }
        }
        if (previousHandle != 0 || hasReport) {
            send(client, sent);
        }
        dropIdle(runs);
    }

    /** Ends the send. */
    void finish() {
        recent.clear();
    }

    private static boolean isSorted(List<HandleRun> runs) {
        for (int i = 1; i < runs.size(); i++) {
            if (runs.get(i - 1).firstHandle > runs.get(i).firstHandle) {
                return false;
            }
        }
        return true;
    }

    /** A run that has just been sent stays, since most are dirty again at the next send. */
    private void dropIdle(List<HandleRun> runs) {
        int kept = 0;
        for (int i = 0; i < runs.size(); i++) {
            HandleRun run = runs.get(i);
            run.isQueued = run.dirty != 0 || run.wasSentAt(tick);
            if (run.isQueued && kept++ != i) {
                runs.set(kept - 1, run);
            }
        }
        while (runs.size() > kept) {
            runs.remove(runs.size() - 1);
        }
    }

    /** Returns the record of the message that is open afterwards. */
    private SentUpdate write(ReplicationClient client, HandleRun run, SentUpdate first) {
        SentUpdate sent = first;
        boolean patches = client.format > Wire.FIRST_FORMAT;
        long left = run.chosen;
        run.chosen = 0;
        int count = Long.bitCount(left);
        long personal = left & (run.withOwnerOnly | (patches ? run.predicted : 0));
        // Its own entities stay in the piece if others get them too, and are skipped. Else no two clients would share
        // one.
        Piece piece = run.page.runCount() < WORTH_SHARING || Long.bitCount(left & ~personal) < WORTH_SHARING
                ? null
                : cache.piece(run, left & ~(personal & ~run.page.changedForOthers), patches);
        int bits = 0;
        while (left != 0) {
            int start = update.bits();
            int ownStart = out.bits();
            long bit = Long.lowestOneBit(left);
            long added = piece == null || (personal & bit) != 0
                    ? addOne(client, run, bit, patches)
                    : addStretch(run, piece, left & (Long.lowestOneBit(personal & left) - 1));
            if (added != 0) {
                bits += update.bits() - start;
                written |= added;
                left &= ~added;
                continue;
            }
            out.truncate(ownStart);
            if (previousHandle == 0) { // It is larger than a datagram, and a full state can be fragmented.
                client.view.requireFullState(client.view.first(run, bit));
                left &= ~bit;
            } else {
                noteWritten(run, sent);
                send(client, sent);
                sent = open(client);
            }
        }
        run.bitsEach = (bits + count - 1) / count;
        noteWritten(run, sent);
        return sent;
    }

    /** Returns the bit, or zero if the entity does not fit. */
    private long addOne(ReplicationClient client, HandleRun run, long bit, boolean patches) {
        long handle = run.handleOf(bit);
        boolean isOnlyReader = run.page.runCount() == 1;
        Delta delta = isOnlyReader ? writeUnshared(run, bit, handle, patches) : writeShared(run, bit, handle, patches);
        if (patches && (run.predicted & bit) != 0) {
            prediction.write(out, client, client.view.first(run, bit), tick, false);
        }
        if (update.bits() > maxBits) {
            return 0;
        }
        if (isOnlyReader) {
            deltas.count(delta, 1);
        } else {
            delta.uses++;
        }
        previousHead = delta.head;
        previousHandle = handle;
        whole |= delta.head == Delta.WHOLE ? bit : 0;
        return bit;
    }

    private Delta writeShared(HandleRun run, long bit, long handle, boolean patches) {
        Delta delta = cache.delta(run, bit, patches);
        writeHeader(handle, delta.head);
        out.append(cache.bits, delta.start, delta.end);
        return delta;
    }

    private Delta writeUnshared(HandleRun run, long bit, long handle, boolean patches) {
        ComponentHistory[] histories = run.page.historiesOf(bit);
        unsharedBaseline.set(run, run.groupOf(bit), (run.withOwnerOnly & bit) != 0, patches);
        unshared.head = deltas.plan(histories, unsharedBaseline);
        writeHeader(handle, unshared.head);
        deltas.write(unshared, histories, unsharedBaseline, out);
        return unshared;
    }

    /** Returns the first of those entities, as many as fit. */
    private long addStretch(HandleRun run, Piece piece, long stretch) {
        long bit = Long.lowestOneBit(stretch);
        int first = piece.indexOf(bit);
        int wanted = Long.bitCount(stretch);
        writeHeader(run.handleOf(bit), piece.headOf(first));
        int fitting = piece.copy(update, first, wanted, maxBits);
        long added = stretch;
        for (int i = fitting; i < wanted; i++) {
            added ^= Long.highestOneBit(added);
        }
        if (added != 0) {
            previousHead = piece.headOf(first + fitting - 1);
            previousHandle = run.handleOf(Long.highestOneBit(added));
            whole |= piece.whole & added;
        }
        return added;
    }

    private void writeHeader(long handle, long head) {
        if (previousHandle == 0) {
            out.writeNumber(handle);
            Delta.writeHead(out, head, Delta.WHOLE);
        } else {
            Delta.writeHeader(out, handle - previousHandle - 1, head, previousHead);
        }
    }

    private void noteWritten(HandleRun run, SentUpdate sent) {
        if (written != 0) {
            sent.note(run, written, whole);
            run.onSent(written, tick);
            written = 0;
            whole = 0;
        }
    }

    private SentUpdate open(ReplicationClient client) {
        update.clear();
        out.writeNumber(tick);
        InputQueue inputs = client.inputs;
        hasReport = out.writeFlag(inputs != null && inputs.hasReport());
        if (inputs != null && hasReport) {
            inputs.writeReport(out, tick);
            out.write(client.confirmations, Wire.CONFIRMATION_COUNT_BITS);
        }
        previousHandle = 0;
        written = 0;
        whole = 0;
        return new SentUpdate(client);
    }

    private void send(ReplicationClient client, SentUpdate sent) {
        // A report is the client's own, and without a piece it has little in common with others.
        boolean mayRecur = update.hasSplices() && !hasReport;
        client.sendTracked(mayRecur ? recent.share(update) : recent.packetOf(update), update.bytes(), sent, tick);
    }
}
