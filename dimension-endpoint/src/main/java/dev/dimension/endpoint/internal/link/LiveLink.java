package dev.dimension.endpoint.internal.link;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.core.internal.connection.Connection;
import dev.dimension.core.internal.connection.ConnectionListener;
import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.core.internal.wire.DatagramSink;
import dev.dimension.endpoint.platform.DatagramPort;
import java.net.SocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * One connection on one socket. Only its pump's thread changes it, and does so holding the link's monitor, so that other
 * threads can read exact statistics without a hand-off.
 */
public final class LiveLink implements DatagramSink, ConnectionListener {
    /** A working set changes mostly while its connection is young, so it is listed anew ever more rarely. */
    private static final long FIRST_LIST_GAP_NANOS = 2_000_000_000;

    private static final long MAX_LIST_GAP_NANOS = 16 * FIRST_LIST_GAP_NANOS;

    private final LinkPump pump;
    private final WorkingSet workingSet = new WorkingSet();
    private final Connection connection;
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private DatagramPort port;
    private LinkOwner owner = LinkOwner.NOBODY;
    private long receivedAtNanos;
    private long listedAtNanos;
    private long listGapNanos = FIRST_LIST_GAP_NANOS;
    private boolean isClosed;

    boolean isDirty;
    int deadlineId = DeadlineHeap.ABSENT;

    public LiveLink(LinkPump pump, Connection connection, DatagramPort port) {
        this.pump = pump;
        this.connection = connection;
        this.port = port;
        listedAtNanos = pump.nanoTime();
    }

    public LinkPump pump() {
        return pump;
    }

    /** Completes, on the I/O thread, when the connection has nothing more to say. */
    public CompletableFuture<Void> finished() {
        return finished;
    }

    /** Returns when the latest datagram came. */
    public long receivedAtNanos() {
        return receivedAtNanos;
    }

    public boolean isOpen() {
        return !isClosed;
    }

    public void setOwner(LinkOwner owner) {
        this.owner = owner;
        workingSet.clear();
        listGapNanos = FIRST_LIST_GAP_NANOS;
        connection.setListener(this);
    }

    public synchronized void receive(DatagramPort arrivedOn, SocketAddress from, byte[] datagram, int length) {
        try {
            receivedAtNanos = pump.nanoTime();
            prefetch();
            if (pump.steps().receive(connection, receivedAtNanos, from, datagram, length)) {
                // A NAT passes only replies from the address that was dialled.
                port = arrivedOn;
            }
        } catch (RuntimeException e) {
            giveUp(e);
        }
        pump.markDirty(this);
    }

    /** Changes the connection or its streams, and flushes it afterwards. */
    public synchronized void change(Consumer<Connection> change) {
        prefetch();
        change.accept(connection);
        pump.markDirty(this);
    }

    /** Reads from any thread. */
    public synchronized <T> T read(Function<Connection, T> reading) {
        return reading.apply(connection);
    }

    /** For {@link LinkOwner#onFlushed}, which runs under the monitor. */
    public Connection connection() {
        return connection;
    }

    public void close(Disconnect why) {
        change(open -> open.close(pump.nanoTime(), why));
    }

    /** Drops what is unsent, tells the other side why, and tells the owner nothing more. */
    public void abandon(Disconnect why) {
        setOwner(LinkOwner.NOBODY);
        change(open -> open.abort(pump.nanoTime(), why));
    }

    synchronized void fireDeadline(long nowNanos) {
        try {
            prefetch();
            pump.steps().resendValidationList(connection, nowNanos);
        } catch (RuntimeException e) {
            giveUp(e);
        }
    }

    /** Writes what may leave, and returns when to come back. */
    synchronized long flush(long nowNanos) {
        if (finished.isDone()) {
            return Long.MAX_VALUE;
        }
        try {
            owner.beforeFlush();
            pump.steps().transmit(connection, nowNanos, this);
            pump.markWritten(port);
            owner.onFlushed(this, nowNanos);
            if (nowNanos - listedAtNanos >= listGapNanos) {
                listWorkingSet(nowNanos);
            }

            if (!connection.isFinished()) {
                return connection.nextDeadlineNanos();
            }
            finished.complete(null);
        } catch (RuntimeException e) {
            giveUp(e);
        }
        return Long.MAX_VALUE;
    }

    /** A dirty link was used a moment ago. */
    private void prefetch() {
        if (!isDirty) {
            workingSet.load();
        }
    }

    private void listWorkingSet(long nowNanos) {
        listedAtNanos = nowNanos;
        listGapNanos = Math.min(2 * listGapNanos, MAX_LIST_GAP_NANOS);
        workingSet.clear();
        workingSet.add(finished);
        connection.addTo(workingSet);
        owner.addTo(workingSet);
    }

    // A bug that one connection meets must not stop the thread that serves the others.
    private void giveUp(RuntimeException bug) {
        LoggerFactory.getLogger(LiveLink.class).error("Dropping the connection to {}", connection.remoteAddress(), bug);
        onClosed(new Disconnect(DisconnectReason.INTERNAL_ERROR, ""));
        finished.complete(null);
    }

    @Override
    public boolean forbidsFragments() {
        return port.forbidsFragments();
    }

    @Override
    public void send(SocketAddress to, byte[] datagram, int length) {
        port.send(to, datagram, length);
    }

    @Override
    public void onHello(byte[] hello) {
        owner.onHello(this, hello);
    }

    @Override
    public void onClosed(Disconnect why) {
        isClosed = true;
        LinkOwner last = owner;
        owner = LinkOwner.NOBODY;
        last.onClosed(this, why);
    }
}
