package dev.dimension.endpoint.internal.server;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.core.DropCause;
import dev.dimension.core.ServerKey;
import dev.dimension.core.internal.handshake.Acceptor;
import dev.dimension.core.internal.handshake.AdmissionControl;
import dev.dimension.endpoint.Server;
import dev.dimension.endpoint.ServerSettings;
import dev.dimension.endpoint.SessionPolicy;
import dev.dimension.endpoint.internal.dispatch.Futures;
import dev.dimension.endpoint.internal.link.EndpointSteps;
import dev.dimension.endpoint.internal.link.LinkPump;
import dev.dimension.endpoint.internal.link.LiveLink;
import dev.dimension.endpoint.internal.link.SocketErrors;
import dev.dimension.endpoint.internal.runtime.ServerRuntime;
import dev.dimension.endpoint.platform.DatagramPort;
import dev.dimension.endpoint.platform.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's ports, on one transport or several, and a shard for each I/O thread that serves them. Any thread may call. */
public final class ServerSockets {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    /** What one call of {@link Transport#bind} has opened. */
    record Binding(String transport, List<DatagramPort> ports, List<Shard> shards) {
        int port() {
            return ports.get(0).localAddress() instanceof InetSocketAddress inet ? inet.getPort() : 0;
        }
    }

    private final ServerRuntime runtime;
    private final EndpointSteps steps;
    private final Consumer<LiveLink> onAccepted;
    private final SocketErrors errors = new SocketErrors();
    private final List<Binding> bindings = new CopyOnWriteArrayList<>();
    private volatile @Nullable Binding main;
    private volatile @Nullable AdmissionControl admission;
    private volatile boolean isHosting = true;
    private boolean isClosed;

    ServerSockets(ServerRuntime runtime, EndpointSteps steps, Consumer<LiveLink> onAccepted) {
        this.runtime = runtime;
        this.steps = steps;
        this.onAccepted = onAccepted;
    }

    /** Opens ports, which hear nothing until {@link #listen}. The main ones are those whose number the server gives out. */
    synchronized Binding bind(Transport transport, List<SocketAddress> addresses, ServerKey key, boolean isMain)
            throws IOException {
        if (isClosed || (isMain && main != null)) {
            throw new IllegalStateException("A server starts once: make a new one");
        }
        if (addresses.isEmpty()) {
            throw new IllegalArgumentException("A server needs at least one address");
        }
        ServerSettings settings = runtime.settings();
        AdmissionControl shared = admission != null ? admission : newAdmission(key);
        List<DatagramPort> ports = transport.bind(
                addresses, settings.ioThreads(), settings.protocol().maxDatagramBytes());
        admission = shared;
        int each = addresses.size();
        int threads = ports.size() / each;
        List<Shard> shards = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            Acceptor acceptor = new Acceptor(
                    shared, bindings.size(), i, threads, runtime.platform().random());
            shards.add(new Shard(
                    new Shard.Context(runtime.platform(), steps, errors, onAccepted),
                    acceptor,
                    shards,
                    ports.subList(i * each, (i + 1) * each)));
        }
        Binding binding = new Binding(transport.name(), ports, shards);
        bindings.add(binding);
        main = isMain ? binding : main;
        return binding;
    }

    private AdmissionControl newAdmission(ServerKey key) {
        ServerSettings settings = runtime.settings();
        AdmissionControl made = new AdmissionControl(
                key,
                settings.gameVersion(),
                settings.protocol(),
                settings.connectionLimits(),
                runtime.platform().random(),
                runtime.toPlatformTime(0));
        made.setHosting(isHosting);
        made.setLoginsReplace(settings.sessionPolicy() != SessionPolicy.ALLOW_MANY);
        return made;
    }

    void listen(Binding binding) {
        binding.shards().forEach(Shard::listen);
        LOG.info(
                "Listening on {} with {}; I/O threads: {}, workers: {}",
                binding.equals(main) && binding.port() != 0
                        ? "UDP port " + binding.port()
                        : binding.ports().get(0).localAddress(),
                binding.transport(),
                binding.shards().size(),
                runtime.settings().workers());
    }

    boolean isBound() {
        return !bindings.isEmpty();
    }

    public int port() {
        return first().port();
    }

    public List<SocketAddress> addresses() {
        return first().ports().stream()
                .map(DatagramPort::localAddress)
                .distinct()
                .collect(toList());
    }

    private Binding first() {
        if (!isBound()) {
            throw new IllegalStateException("The server has not been started");
        }
        return Objects.requireNonNullElse(main, bindings.get(0));
    }

    public synchronized void setHosting(boolean hosting) {
        isHosting = hosting;
        if (admission != null) {
            admission.setHosting(hosting);
        }
    }

    boolean isHosting() {
        return isHosting;
    }

    List<Shard> shards() {
        return bindings.stream().flatMap(binding -> binding.shards().stream()).collect(toList());
    }

    /** Returns an I/O thread for a session that has no connection yet. */
    public LinkPump anyPump() {
        return bindings.get(0).shards().get(0).pump();
    }

    SocketErrors errors() {
        return errors;
    }

    int connections() {
        AdmissionControl open = admission;
        return open == null ? 0 : open.connections();
    }

    Map<DropCause, Long> drops() {
        AdmissionControl open = admission;
        return open == null ? Map.of() : open.drops();
    }

    synchronized CompletableFuture<Void> closePorts() {
        isClosed = true;
        return Futures.all(bindings.stream()
                .flatMap(binding -> binding.ports().stream())
                .map(DatagramPort::close)
                .collect(toList()));
    }
}
