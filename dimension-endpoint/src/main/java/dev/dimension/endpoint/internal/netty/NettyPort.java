package dev.dimension.endpoint.internal.netty;

import dev.dimension.core.internal.path.DatagramSize;
import dev.dimension.endpoint.internal.workers.Sleeper;
import dev.dimension.endpoint.platform.DatagramListener;
import dev.dimension.endpoint.platform.DatagramPort;
import dev.dimension.endpoint.platform.Loop;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.SocketProtocolFamily;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A bound Netty channel. It holds its loop until it is closed. */
final class NettyPort implements DatagramPort {
    private static final Logger LOG = LoggerFactory.getLogger(NettyPort.class);

    private final NettyLoop loop;
    private final DatagramChannel channel;
    private final InetSocketAddress localAddress;
    private final Sockets sockets;
    private final WriteBatches writes;
    private final boolean ipv4Only;
    private final boolean forbidsFragments;
    private final byte[] received;
    private final AtomicBoolean closing = new AtomicBoolean();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private @Nullable DatagramListener listener;
    private boolean ended;

    NettyPort(
            NettyLoop loop,
            DatagramChannel channel,
            Sockets sockets,
            @Nullable SocketProtocolFamily family,
            int maxDatagramBytes) {
        this.ipv4Only = family == SocketProtocolFamily.INET;
        // Up to the base size nothing is probed, and on the rare path that is narrower, fragments serve better than
        // loss.
        this.forbidsFragments = maxDatagramBytes > DatagramSize.BASE_BYTES && sockets.forbidFragments(channel, family);
        this.loop = loop;
        this.sockets = sockets;
        this.channel = channel;
        this.localAddress = channel.localAddress();
        this.writes = new WriteBatches(channel, sockets.segments());
        this.received = new byte[maxDatagramBytes];
        loop.hold();
        channel.pipeline().addLast(new Reader());
    }

    @Override
    public Loop loop() {
        return loop;
    }

    @Override
    public InetSocketAddress localAddress() {
        return localAddress;
    }

    @Override
    public void start(DatagramListener newListener) {
        Runnable begin = () -> {
            if (!ended) {
                listener = newListener;
                channel.config().setAutoRead(true);
            }
        };
        if (loop.inLoop()) {
            begin.run();
        } else {
            loop.execute(begin);
        }
    }

    @Override
    public boolean forbidsFragments() {
        return forbidsFragments;
    }

    @Override
    public void send(SocketAddress to, byte[] datagram, int length) {
        // Netty leaves an empty datagram out of a batch, and then miscounts which of the others it has sent.
        if (ended || length == 0) {
            return;
        }
        if (to instanceof InetSocketAddress address && canReach(address)) {
            writes.add(address, datagram, length);
        } else {
            report(new UnsupportedAddressTypeException());
        }
    }

    // Left to itself, epoll takes an IPv6 address on an IPv4 socket without calling it unsupported.
    private boolean canReach(InetSocketAddress address) {
        return ipv4Only ? address.getAddress() instanceof Inet4Address : !address.isUnresolved();
    }

    @Override
    public void flush() {
        writes.flush();
    }

    @Override
    public CompletableFuture<Void> close() {
        if (closing.compareAndSet(false, true)) {
            loop.execute(this::closeOnLoop);
        }
        return closed;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void closeOnLoop() {
        writes.flush();
        ended = true;
        listener = null;
        channel.close().addListener(done -> {
            // NIO frees the address only when its selector next runs, which a timer follows and a task does not.
            loop.schedule(System.nanoTime() + 1_000_000, () -> {
                loop.release();
                closed.complete(null);
            });
        });
    }

    // A task of its own, since a failed send comes up inside the listener's own call to flush.
    private void report(Throwable error) {
        loop.execute(() -> {
            if (listener != null) {
                listener.onError(error);
            }
        });
    }

    private final class Reader extends ChannelInboundHandlerAdapter {
        private final ReadCoalescing pause = new ReadCoalescing(System.nanoTime());
        private boolean inBatch;
        private boolean mayJoinReads = sockets.canJoinReads();

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            DatagramPacket packet = (DatagramPacket) message;
            ByteBuf content = packet.content();
            int length = content.readableBytes();
            // Slots are one byte larger than the limit, so a datagram that the kernel cut is longer than the array.
            boolean whole = length <= received.length;
            if (whole) {
                content.readBytes(received, 0, length);
            }
            packet.release();
            if (whole && listener != null) {
                inBatch = true;
                pause.handleDatagram(packet.sender());
                try {
                    listener.onDatagram(packet.sender(), received, length);
                } catch (RuntimeException e) {
                    LOG.error("The listener of {} failed on a datagram", localAddress, e);
                }
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            if (inBatch && listener != null) {
                inBatch = false;
                try {
                    listener.onBatchEnd();
                } catch (RuntimeException e) {
                    LOG.error("The listener of {} failed after a batch", localAddress, e);
                }
                if (mayJoinReads && !ended && pause.hasSeenTransfer()) {
                    mayJoinReads = false;
                    sockets.joinReads(channel);
                }
                boolean hasTasks = loop.pollNewTasks();
                long pauseNanos = pause.pollPauseNanos(System.nanoTime(), hasTasks);
                if (pauseNanos > 0 && !Sleeper.system().isCoarse()) {
                    if (hasTasks) {
                        LockSupport.parkNanos(pauseNanos);
                    } else {
                        loop.nap(pauseNanos);
                    }
                }
                pause.handleResumed(System.nanoTime());
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
            report(error);
        }
    }
}
