package dev.dimension.endpoint.internal.netty;

import io.netty.channel.ChannelException;
import io.netty.channel.ChannelOption;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.unix.IntegerUnixChannelOption;
import io.netty.channel.unix.Socket;
import io.netty.channel.unix.UnixChannelOption;
import java.net.SocketOption;
import org.jspecify.annotations.Nullable;

/** What differs between the two kinds of socket. */
enum Sockets {
    EPOLL {
        @Override
        IoHandlerFactory ioHandlers() {
            return EpollIoHandler.newFactory();
        }

        @Override
        DatagramChannel open(@Nullable SocketProtocolFamily family, int slotBytes) {
            var channel = family == null ? new EpollDatagramChannel() : new EpollDatagramChannel(family);
            channel.config().setOption(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, slotBytes);
            channel.config().setRecvByteBufAllocator(new ReadBatches(slotBytes, true));
            return channel;
        }

        @Override
        boolean sharesPorts() {
            return true;
        }

        @Override
        boolean segments() {
            return EpollDatagramChannel.isSegmentedDatagramPacketSupported();
        }

        @Override
        boolean canJoinReads() {
            return NettyVersion.SPLITS_JOINED_READS;
        }

        @Override
        void joinReads(DatagramChannel channel) {
            if (Sockets.trySet(channel, EpollChannelOption.UDP_GRO, true)) {
                channel.config().setOption(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, ReadBatches.JOINED_SLOT_BYTES);
                channel.config().<ReadBatches>getRecvByteBufAllocator().widenSlots();
            }
        }

        @Override
        boolean forbidFragments(DatagramChannel channel, @Nullable SocketProtocolFamily family) {
            // A dual-stack socket needs both options.
            return Sockets.trySet(channel, Linux.IP_MTU_DISCOVER, Linux.PMTUDISC_PROBE)
                    && (family == SocketProtocolFamily.INET
                            || !Socket.isIPv6Preferred()
                            || Sockets.trySet(channel, Linux.IPV6_MTU_DISCOVER, Linux.PMTUDISC_PROBE));
        }
    },

    NIO {
        @Override
        IoHandlerFactory ioHandlers() {
            return NioIoHandler.newFactory();
        }

        @Override
        DatagramChannel open(@Nullable SocketProtocolFamily family, int slotBytes) {
            var channel = family == null ? new NioDatagramChannel() : new NioDatagramChannel(family);
            channel.config().setRecvByteBufAllocator(new ReadBatches(slotBytes, false));
            return channel;
        }

        @Override
        boolean sharesPorts() {
            return false;
        }

        @Override
        boolean segments() {
            return false;
        }

        /** The JDK has the option from 19, and leaves open what it does to the IPv4 traffic of a dual-stack socket. */
        @Override
        @SuppressWarnings("unchecked")
        boolean forbidFragments(DatagramChannel channel, @Nullable SocketProtocolFamily family) {
            try {
                var option = (SocketOption<Boolean>) Class.forName("jdk.net.ExtendedSocketOptions")
                        .getField("IP_DONTFRAGMENT")
                        .get(null);
                return family != null && Sockets.trySet(channel, NioChannelOption.of(option), true);
            } catch (ReflectiveOperationException e) {
                return false;
            }
        }
    };

    /** From {@code linux/in.h} and {@code linux/in6.h}. */
    private static final class Linux {
        static final ChannelOption<Integer> IP_MTU_DISCOVER = new IntegerUnixChannelOption("IP_MTU_DISCOVER", 0, 10);
        static final ChannelOption<Integer> IPV6_MTU_DISCOVER =
                new IntegerUnixChannelOption("IPV6_MTU_DISCOVER", 41, 23);
        /** Sets "don't fragment", and ignores the path's size as ICMP tells it, which anyone can forge. */
        static final int PMTUDISC_PROBE = 3;
    }

    abstract IoHandlerFactory ioHandlers();

    /** Opens a socket that reads up to {@code slotBytes} of each datagram. With no family it is dual stack. */
    abstract DatagramChannel open(@Nullable SocketProtocolFamily family, int slotBytes);

    /** Tells whether the kernel can spread one port's traffic over several sockets. */
    abstract boolean sharesPorts();

    /** Tells whether the kernel can cut one buffer into many datagrams. */
    abstract boolean segments();

    /** Tells whether {@link #joinReads} may be called. */
    boolean canJoinReads() {
        return false;
    }

    /**
     * Lets the kernel, if it can, pass up a sender's run of datagrams as one buffer, which Netty cuts up again. That makes
     * a lone datagram a little dearer, and cannot be undone without losing the runs that wait. Call it between two reads.
     */
    void joinReads(DatagramChannel channel) {}

    /** Makes datagrams that are too large get lost, and tells whether it could. With no family the socket is dual stack. */
    abstract boolean forbidFragments(DatagramChannel channel, @Nullable SocketProtocolFamily family);

    private static <T> boolean trySet(DatagramChannel channel, ChannelOption<T> option, T value) {
        try {
            return channel.config().setOption(option, value);
        } catch (ChannelException e) {
            return false;
        }
    }

    static void sharePort(DatagramChannel channel) {
        channel.config().setOption(UnixChannelOption.SO_REUSEPORT, true);
    }
}
