package dev.dimension.fleet;

import static dev.dimension.fleet.SidecarContract.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.dimension.agones.Agones;
import dev.dimension.agones.AgonesSettings;
import dev.dimension.core.ProtocolSettings;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.ClientSettings;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.Server;
import dev.dimension.endpoint.ServerSettings;
import dev.dimension.packets.PacketFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** A server of card tables beside a fake sidecar, on loopback. */
class AgonesTest {
    /** Nothing here is about a timeout, so none may end while a busy machine stands still. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private static final ProtocolSettings PROTOCOL =
            ProtocolSettings.defaults().withTimeout(PATIENCE).withConnectTimeout(PATIENCE);

    /** After this, a server that closes no longer waits for a hook. */
    private static final Duration STUCK_HOOK = Duration.ofSeconds(2);

    private final List<Client> clients = new ArrayList<>();
    private final List<String> events = new CopyOnWriteArrayList<>();
    private Server server;
    private FakeSidecar sidecar;
    private volatile Runnable lastSave = () -> {};

    private final class Table extends Room {
        @Override
        protected void onDispose() {
            lastSave.run();
        }
    }

    @BeforeEach
    void start() throws IOException {
        sidecar = new FakeSidecar(7777);
        server = new Server(
                new PacketFactory(),
                ServerSettings.defaults()
                        .withProtocol(PROTOCOL)
                        .withAuthenticationTimeout(PATIENCE)
                        .withRequestTimeout(PATIENCE));
        server.defineRoom("table", Table::new);
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (sidecar != null) {
            clients.forEach(Client::close);
            server.close();
            sidecar.await("it is told of the end", () -> sidecar.count("/shutdown") > 0);
            sidecar.close();
        }
    }

    private Agones attach(UnaryOperator<AgonesSettings> change) {
        return Agones.attach(
                server,
                change.apply(AgonesSettings.fromEnvironment(Map.of("AGONES_SDK_HTTP_PORT", "" + sidecar.port()))
                        .withArrivalTimeout(PATIENCE)));
    }

    private void listen() throws IOException {
        server.start(List.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
    }

    private Client join() {
        var client = new Client(
                new PacketFactory(),
                ClientSettings.defaults().withProtocol(PROTOCOL).withRequestTimeout(PATIENCE));
        clients.add(client);
        client.connect("127.0.0.1", server.port()).join();
        client.join(RoomRequest.create("table")).join();
        return client;
    }

    @Test
    void itIsReadyOnceItListensAndAllocatedWhilePlayersAreInIt() throws Exception {
        Agones agones = attach(same -> same);
        assertThat(agones.address().join()).isEqualTo("127.0.0.1:7777");
        sidecar.awaitReport();
        assertThat(sidecar.status()).isEqualTo("Scheduled 0 0");
        assertThat(sidecar.count("/health")).isPositive();

        listen();
        sidecar.awaitStatus("Ready 0 0");
        List.of(1, 2, 3).forEach(player -> join());
        sidecar.awaitStatus("Allocated 3 2"); // The Fleet counts no more than two rooms.
        clients.forEach(Client::close);
        sidecar.awaitStatus("Ready 0 .");

        assertThat(sidecar.states()).containsExactly("Ready", "Allocated", "Ready");
    }

    @Test
    void anAllocationGivesItsLabelsAndIsKeptForItsPlayer() throws Exception {
        Agones agones = attach(same -> same);
        agones.onAllocated(labels -> events.add(labels.get("stakes")));
        listen();
        sidecar.awaitStatus("Ready 0 0");

        sidecar.allocate(labels -> labels.put("stakes", "high"));
        sidecar.change("/status/counters/players", counter -> counter.put("count", "1"));
        sidecar.await("the game hears", () -> !events.isEmpty());
        sidecar.awaitReport();

        assertThat(sidecar.status()).isEqualTo("Allocated 1 0");
        assertThat(events).containsExactly("high");
        assertThat(agones.labels()).containsEntry("stakes", "high");
        assertThat(agones.annotations()).containsKey("agones.dev/last-allocated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"overflow", "deletion", "state"})
    void aServerThatIsUnwantedDrainsAndShutsDownAfterItsLastSave(String sign) throws Exception {
        attach(settings -> settings.withDrain(PATIENCE, () -> events.add("first")));
        listen();
        Client player = join();
        sidecar.awaitStatus("Allocated 1 1");
        var shutdownsDuringSave = new CompletableFuture<Long>();
        lastSave = () -> shutdownsDuringSave.complete(CompletableFuture.supplyAsync(
                        () -> sidecar.count("/shutdown"), CompletableFuture.delayedExecutor(400, TimeUnit.MILLISECONDS))
                .join());

        switch (sign) {
            case "overflow" ->
                sidecar.change("/object_meta/labels", labels -> labels.put("dimension.dev/drain", "true"));
            case "deletion" -> sidecar.change("/object_meta", meta -> meta.put("deletion_timestamp", "1798230000"));
            default -> sidecar.setState("Shutdown");
        }
        sidecar.await("it drains", server::isDraining);
        assertThat(server.peers()).hasSize(1);
        long readies = sidecar.count("/ready");
        long leftNanos = System.nanoTime();
        player.close();

        sidecar.await("it shuts down", () -> sidecar.count("/shutdown") > 0);
        assertThat(events).containsExactly("first");
        assertThat(sidecar.count("/ready")).isEqualTo(readies);
        long shutdowns = shutdownsDuringSave.join();
        assumeTrue(
                shutdowns == 0 || System.nanoTime() - leftNanos < STUCK_HOOK.toNanos(),
                "The save was given up as stuck");
        assertThat(shutdowns).isZero();
    }

    @Test
    @Tag("slow")
    void aSidecarThatIsAbsentOrRestartsIsWaitedForAndTheLogSaysSo() throws Exception {
        var log = new ListAppender<ILoggingEvent>();
        log.list = new CopyOnWriteArrayList<>();
        log.start();
        var logger = (Logger) LoggerFactory.getLogger(Agones.class);
        logger.addAppender(log);
        try {
            sidecar.stop();
            attach(same -> same);
            listen();
            for (String status : List.of("Ready 0 0", "Allocated 1 1")) {
                sidecar.await(
                        "it says so",
                        () -> log.list.stream()
                                .anyMatch(line -> line.getFormattedMessage()
                                        .startsWith("Waiting for the Agones sidecar at 127.0.0.1:" + sidecar.port())));
                if (status.startsWith("Allocated")) {
                    join();
                }
                sidecar.start();
                sidecar.awaitStatus(status);
                sidecar.awaitReport();
                log.list.clear();
                sidecar.stop();
            }
            sidecar.start();
        } finally {
            logger.detachAppender(log);
        }
    }

    @Test
    @Tag("slow")
    void pingsStopWhileTheServersThreadIsStuck() throws Exception {
        attach(same -> same);
        listen();
        var freed = new CompletableFuture<Void>();
        server.after(Duration.ofMillis(1500), freed::join);
        long[] pings = {-1};
        sidecar.await("a report has no ping", () -> {
            long reports = sidecar.count("/gameserver");
            pings[0] = sidecar.count("/health");
            return reports > pings[0] + 1;
        });

        freed.complete(null);

        sidecar.await("pings come again", () -> sidecar.count("/health") > pings[0]);
    }

    @Test
    void aFleetWithoutCountersOnIpv6WithANamedPortWorks() throws Exception {
        sidecar.change("/status", status -> status.put("address", "2001:db8::7").remove("counters"));
        Agones agones = attach(settings -> settings.withPortName("web"));
        listen();
        join();

        sidecar.awaitStatus("Allocated");
        assertThat(agones.address().join()).isEqualTo("[2001:db8::7]:7443");
    }

    @Test
    void aPortThatTheFleetLacksIsNamed() {
        assertThat(attach(settings -> settings.withPortName("voice")).address())
                .failsWithin(Duration.ofSeconds(100))
                .withThrowableThat()
                .withMessageContaining("no port named voice");
    }

    @Test
    void theContractFindsFaults() throws IOException {
        attach(same -> same);
        var contract = new SidecarContract();
        var empty = JSON.createObjectNode();

        assertThat(contract.faults("POST", "/health", "{}", empty)).isEmpty();
        assertThat(contract.faults("POST", "/health", "", empty)).hasSize(1);
        assertThat(contract.faults("PUT", "/ready", "{}", empty)).hasSize(1);
        assertThat(contract.faults("PATCH", "/v1beta1/counters/rooms", "{\"count\": 1}", empty))
                .hasSize(1);
        assertThat(contract.faults("GET", "/gameserver", "", JSON.readTree("{\"objectMeta\": {}}")))
                .hasSize(1);
    }
}
