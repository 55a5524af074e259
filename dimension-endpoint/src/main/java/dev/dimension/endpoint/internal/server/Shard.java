package dev.dimension.endpoint.internal.server;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.core.Disconnect;
import dev.dimension.core.internal.connection.Connection;
import dev.dimension.core.internal.handshake.Acceptor;
import dev.dimension.core.internal.handshake.KeyExchange;
import dev.dimension.core.internal.wire.DatagramSink;
import dev.dimension.core.internal.wire.Datagrams;
import dev.dimension.endpoint.internal.dispatch.Futures;
import dev.dimension.endpoint.internal.link.EndpointSteps;
import dev.dimension.endpoint.internal.link.LinkPump;
import dev.dimension.endpoint.internal.link.LiveLink;
import dev.dimension.endpoint.internal.link.SocketErrors;
import dev.dimension.endpoint.platform.DatagramListener;
import dev.dimension.endpoint.platform.DatagramPort;
import dev.dimension.endpoint.platform.Platform;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The part of a server that lives on one I/O thread: its ports, its handshakes and its links. */
final class Shard {
    private static final int MAX_FORWARDED = 4096;

    /** What a shard needs of its server. {@code onAccepted} takes each link whose handshake is done. */
    record Context(Platform platform, EndpointSteps steps, SocketErrors errors, Consumer<LiveLink> onAccepted) {}

    private final Context server;
    private final int index;
    private final List<Shard> siblings;
    private final List<BoundPort> boundPorts;
    private final Acceptor acceptor;
    private final LinkPump pump;

    private final Set<LiveLink> links = new LinkedHashSet<>();
    private final AddressReuse reuse = new AddressReuse();
    private final AtomicInteger forwarded = new AtomicInteger();

    /** Makes the next of {@code siblings}, the shards that share its addresses. That list is whole before any listens. */
    Shard(Context server, Acceptor acceptor, List<Shard> siblings, List<DatagramPort> ports) {
        this.server = server;
        this.index = siblings.size();
        this.siblings = siblings;
        this.acceptor = acceptor;
        this.pump = new LinkPump(server.platform(), ports.get(0).loop(), server.steps());
        this.boundPorts = IntStream.range(0, ports.size())
                .mapToObj(i -> new BoundPort(i, ports.get(i)))
                .collect(toList());
    }

    LinkPump pump() {
        return pump;
    }

    void listen() {
        boundPorts.forEach(bound -> bound.port.start(bound));
    }

    /** Closes the links that no session has closed, and completes when all have said their last word. */
    CompletableFuture<Void> closeLinks(Disconnect why) {
        CompletableFuture<Void> closed = new CompletableFuture<>();
        pump.execute(() -> {
            List<LiveLink> open = List.copyOf(links);
            open.forEach(link -> link.close(why));
            Futures.always(
                    Futures.all(open.stream().map(LiveLink::finished).collect(toList())), () -> closed.complete(null));
        });
        return closed;
    }

    /** One of the server's addresses, on this thread. */
    private final class BoundPort implements DatagramListener, DatagramSink {
        private final int address;
        private final DatagramPort port;

        BoundPort(int address, DatagramPort port) {
            this.address = address;
            this.port = port;
        }

        @Override
        public void onDatagram(SocketAddress from, byte[] datagram, int length) {
            int threads = siblings.size();
            int owner = threads == 1 ? index : Datagrams.threadOf(datagram, length, threads);
            if (owner >= 0 && owner != index) {
                siblings.get(owner).boundPorts.get(address).handOver(from, Arrays.copyOf(datagram, length));
                return;
            }
            Connection connection = acceptor.find(datagram, length);
            if (connection != null && connection.listener() instanceof LiveLink link) {
                link.receive(port, from, datagram, length);

                reuse.handleDatagram(link, connection);
                return;
            }
            KeyExchange exchange = acceptor.handleUnconnected(pump.nanoTime(), from, datagram, length, this);
            if (exchange != null && exchange.isResumption()) {
                exchange.run();
                accept(exchange);
            } else if (exchange != null) {
                server.platform().keyExchanges().execute(() -> {
                    exchange.run();
                    pump.execute(() -> accept(exchange));
                });
            }
        }

        // The kernel picks the socket by the sender's address, so a client that changes address may land elsewhere.
        private void handOver(SocketAddress from, byte[] datagram) {
            if (forwarded.incrementAndGet() > MAX_FORWARDED) {
                forwarded.decrementAndGet();
                return;
            }
            pump.execute(() -> {
                forwarded.decrementAndGet();
                onDatagram(from, datagram, datagram.length);
            });
        }

        private void accept(KeyExchange exchange) {
            Connection connection = acceptor.complete(pump.nanoTime(), exchange, this);
            if (connection == null) {
                return;
            }
            LiveLink link = new LiveLink(pump, connection, port);

            links.add(link);
            Futures.always(link.finished(), () -> {
                links.remove(link);
                acceptor.remove(pump.nanoTime(), connection);
            });
            reuse.handleAccepted(link, connection.remoteAddress());
            server.onAccepted().accept(link);
        }

        @Override
        public void send(SocketAddress to, byte[] datagram, int length) {
            port.send(to, datagram, length);
            pump.markWritten(port);
        }

        @Override
        public void onBatchEnd() {
            pump.finishBatch();
        }

        @Override
        public void onError(Throwable error) {
            server.errors().handleError(pump.nanoTime(), error);
        }
    }
}
