package dev.dimension.core.internal.stream;

import dev.dimension.core.DropCause;
import dev.dimension.core.TransferProgress;
import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.core.internal.stats.Counters;
import dev.dimension.core.internal.wire.Frames;
import dev.dimension.core.internal.wire.WireReader;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The receiving half of a session. Unreliable messages carry no number of their own: they are never resent, so the
 * packet number already orders them.
 */
public final class StreamReceiver implements ReceiveLane.Outlet {
    /** The background lane has a memory cap of its own, so that it can start anew by itself. */
    private record Background(ReceiveLane lane, ReceiveCredit memory) {}

    private final int maxMessageBytes;
    private final StreamListener listener;
    private final ReceiveCredit credit;
    private final SendCredit sendCredit;
    private final @Nullable ReceiveLane[] lanes = new ReceiveLane[Streams.CONTROL + 1];
    private final PieceTable pieces = new PieceTable();
    private final long[] lastSequenced = new long[Streams.CHANNELS];
    private Counters counters = new Counters();
    private @Nullable Background background;
    private boolean open;
    private boolean releaseDue;
    private long largestPacket;
    private long largestAtTrim;
    /** Unreliable messages in datagrams below this number may have been sent before the latest barrier. */
    private long fence;

    StreamReceiver(int maxMessageBytes, StreamListener listener, ReceiveCredit credit, SendCredit sendCredit) {
        this.maxMessageBytes = maxMessageBytes;
        this.listener = listener;
        this.credit = credit;
        this.sendCredit = sendCredit;
    }

    /** Whether this class reads frames of that type. */
    public static boolean reads(int type) {
        return (type >= Frames.UNRELIABLE && type <= Frames.CREDIT)
                || (type & 0xF0) == Frames.SEQUENCED
                || (Frames.isReliable(type) && ((type & Frames.LANE_MASK) <= Streams.CONTROL || isBackground(type)));
    }

    private static boolean isBackground(int type) {
        return (type & Frames.LANE_MASK) == Frames.BACKGROUND_LANE;
    }

    void onAttached(Counters newCounters) {
        counters = newCounters;
        credit.onAttached();
        releaseDue = true;
        largestPacket = largestAtTrim = fence = 0;
        Arrays.fill(lastSequenced, 0);
    }

    void onDetached() {
        open = false;
        pieces.dropOlderThan(Long.MAX_VALUE, counters);
    }

    /** Whether {@link #resume} is still to be called since the session was attached. */
    public boolean isResumeDue() {
        return releaseDue;
    }

    /** Delivers what was acked, and next in order, when a callback detached the session. */
    public void resume() {
        releaseDue = false;
        open = true;
        for (ReceiveLane lane : lanes) {
            if (lane != null) {
                lane.release();
            }
        }
        if (background != null) {
            background.lane().release();
        }
    }

    /** Reads one frame. False means that it was not all taken, so the datagram must not be acked. */
    public boolean read(int type, WireReader in, long packetNumber) {
        if (releaseDue) {
            resume();
        }
        if (!open) {
            return false;
        }
        largestPacket = Math.max(largestPacket, packetNumber);

        if (Frames.isReliable(type) && isBackground(type)) {
            return readBackground(type, in);
        }
        if (Frames.isReliable(type)) {
            ReceiveLane lane = lane(type & Frames.LANE_MASK);
            boolean taken =
                    (type < Frames.FRAGMENT && (type & Frames.LANE_MASK) < Streams.CHANNELS && readWholeRun(lane, in))
                            || lane.read(type, in, counters);
            credit.checkCap();
            return taken;
        }
        if (type == Frames.CREDIT) {
            sendCredit.handleCredit(packetNumber, in.varlong());
        } else if (type == Frames.PIECE) {
            PieceTable.Partial whole = pieces.read(in, packetNumber, counters);
            if (whole != null) {
                deliverDroppable(whole.type, whole.bytes.message(), whole.firstPacket, whole.lastPacket);
            }
        } else if (type == Frames.TRACKED) {
            return deliverTracked(in.bytes(in.varint()), packetNumber);
        } else {
            deliverDroppable(type, in.bytes(in.varint()), packetNumber, packetNumber);
        }
        return true;
    }

    /** Delivers a run in one piece if it is next in order and the listener takes all of it so. Otherwise it reads nothing. */
    private boolean readWholeRun(ReceiveLane lane, WireReader in) {
        var ahead = new WireReader(in.array(), in.position(), in.position() + in.remaining());
        if (!lane.awaitsOnly(ahead.u24())) {
            return false;
        }
        int start = ahead.position();
        int count = 0;
        int cost = 0;
        int taken = Integer.MIN_VALUE;
        for (int header = 1; (header & 1) != 0; count++) {
            header = ahead.varint();
            int length = header >>> 1;
            if ((count == 0 && (header & 1) == 0) || length == 0 || length > maxMessageBytes) {
                return false;
            }
            byte first = in.array()[ahead.skip(length)];
            if (first != taken && !listener.takesInRun(first)) {
                return false;
            }
            taken = first;
            cost += Streams.cost(length);
        }
        in.u24();
        var run = new MessageRun(in.bytes(ahead.position() - start));
        lane.skip(count);
        counters.receivedMessages += count;
        credit.onReliable(cost);
        listener.onRun(run);
        return true;
    }

    private boolean readBackground(int type, WireReader in) {
        if (background == null) {
            var memory = new ReceiveCredit(Streams.BACKGROUND_SPAN_BYTES, Streams.MAX_CONTROL_BYTES);
            background = new Background(
                    new ReceiveLane(Frames.BACKGROUND_LANE, Streams.MAX_CONTROL_BYTES, memory, this), memory);
        }
        Background reading = background;
        boolean taken = reading.lane().read(type, in, counters);
        reading.memory().checkCap();
        return taken;
    }

    void restartBackground() {
        background = null;
    }

    void addTo(WorkingSet set) {
        set.add(this).add(lanes).add(pieces).add(lastSequenced);
        for (int channel = 0; channel < Streams.CHANNELS; channel++) {
            ReceiveLane lane = lanes[channel];
            if (lane != null) {
                lane.addTo(set);
            }
        }
    }

    private boolean deliverTracked(byte[] message, long packetNumber) {
        if (packetNumber < fence || !credit.takeTracked(message.length)) {
            counters.drops.count(packetNumber < fence ? DropCause.SUPERSEDED : DropCause.RECEIVE_QUEUE_FULL);
            return false;
        }
        counters.receivedMessages++;
        listener.onMessage(message, false);
        return true;
    }

    private void deliverDroppable(int type, byte[] message, long firstPacket, long lastPacket) {
        boolean sequenced = type >= Frames.SEQUENCED;
        if (firstPacket < fence || (sequenced && firstPacket < lastSequenced[type & 0x0F])) {
            counters.drops.count(DropCause.SUPERSEDED);
        } else if (message.length > maxMessageBytes) {
            counters.drops.count(DropCause.TOO_LARGE);
        } else {
            if (sequenced) {
                lastSequenced[type & 0x0F] = lastPacket;
            }
            counters.receivedMessages++;
            listener.onMessage(message, true);
        }
    }

    @Override
    public void deliver(int lane, byte[] message, boolean marked) {
        if (lane == Streams.CONTROL) {
            fence = marked ? largestPacket : fence;
            listener.onControl(message);
        } else if (lane == Frames.BACKGROUND_LANE) {
            listener.onControl(message);
        } else {
            credit.onReliable(Streams.cost(message.length));
            listener.onMessage(message, false);
        }
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    long heldBytes() {
        return credit.held()
                + pieces.heldBytes()
                + (background == null ? 0 : background.memory().held());
    }

    void addTransfers(List<TransferProgress> transfers) {
        for (int channel = 0; channel < Streams.CHANNELS; channel++) {
            ReceiveLane lane = lanes[channel];
            if (lane != null) {
                lane.addTransfers(transfers);
            }
        }
    }

    void trim() {
        pieces.dropOlderThan(largestAtTrim, counters);
        largestAtTrim = largestPacket + 1;
        for (ReceiveLane lane : lanes) {
            if (lane != null) {
                lane.trim();
            }
        }
    }

    void save(StateCodec.Writer out) {
        credit.save(out);
        for (ReceiveLane lane : lanes) {
            out.number(lane == null ? 0 : 1);
            if (lane != null) {
                lane.save(out);
            }
        }
    }

    void restore(WireReader in) {
        credit.restore(in);
        for (int lane = 0; lane < lanes.length; lane++) {
            if (in.varint() != 0) {
                lane(lane).restore(in);
            }
        }
    }

    private ReceiveLane lane(int index) {
        ReceiveLane lane = lanes[index];
        if (lane == null) {
            int limit = index == Streams.CONTROL ? Streams.MAX_CONTROL_BYTES : maxMessageBytes;
            lane = new ReceiveLane(index, limit, credit, this);
            lanes[index] = lane;
        }
        return lane;
    }
}
