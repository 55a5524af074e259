package dev.dimension.fleet;

import static dev.dimension.fleet.SidecarContract.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The SDK's server for one GameServer, on loopback. Closing it fails the test if any exchange broke the contract. */
public final class FakeSidecar implements AutoCloseable {
    private final SidecarContract contract = new SidecarContract();
    private final ObjectNode gameServer;
    private final List<HttpExchange> watchers = new ArrayList<>();
    private final List<String> requests = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private final List<String> states = new ArrayList<>();
    private HttpServer http;
    private int port;
    private int allocations;

    /** Says that players reach the server at this port of 127.0.0.1. */
    public FakeSidecar(int gamePort) throws IOException {
        gameServer = (ObjectNode) JSON.readTree("""
                {"object_meta": {"name": "game-x7", "deletion_timestamp": "0", "labels": {}, "annotations": {}},
                 "spec": {"health": {"period_seconds": 5}},
                 "status": {"state": "Scheduled", "address": "127.0.0.1",
                            "ports": [{"name": "game", "port": %d}, {"name": "web", "port": 7443}],
                            "counters": {"players": {"count": "0", "capacity": "8"}, "rooms": {"count": "0", "capacity": "2"}}}}
                """.formatted(gamePort));
        start();
    }

    public void start() throws IOException {
        http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        port = http.getAddress().getPort();
        http.createContext("/", this::handle);
        http.start();
    }

    public void stop() {
        http.stop(0);
    }

    public int port() {
        return port;
    }

    private synchronized void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        requests.add(path);
        JsonNode answer = answer(path, body);
        faults.addAll(contract.faults(exchange.getRequestMethod(), path, body, answer));
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write((answer + "\n").getBytes(UTF_8));
        if (path.equals("/watch/gameserver")) {
            exchange.getResponseBody().flush();
            watchers.add(exchange);
        } else {
            exchange.close();
        }
    }

    private JsonNode answer(String path, String body) throws IOException {
        if (path.startsWith("/v1beta1/counters/")) {
            return setCounter(
                    path.substring(path.lastIndexOf('/') + 1),
                    JSON.readTree(body).path("count").asText());
        }
        switch (path) {
            case "/ready" -> setState("Ready");
            case "/allocate" -> allocate(labels -> {});
            case "/shutdown" -> setState("Shutdown");
            default -> {}
        }
        return switch (path) {
            case "/gameserver" -> gameServer;
            case "/watch/gameserver" -> event();
            default -> JSON.createObjectNode();
        };
    }

    private JsonNode setCounter(String name, String count) {
        JsonNode counter = gameServer.at("/status/counters/" + name);
        if (counter.isMissingNode()
                || Long.parseLong(count) > counter.path("capacity").asLong()) {
            faults.add("The counter " + name + " cannot be " + count);
            return JSON.createObjectNode();
        }
        change("/status/counters/" + name, node -> node.put("count", count));
        return counter.<ObjectNode>deepCopy().put("name", name);
    }

    private JsonNode event() {
        return JSON.createObjectNode().set("result", gameServer);
    }

    /** Changes the object at a JSON pointer, and tells those who watch. */
    public synchronized void change(String pointer, Consumer<ObjectNode> change) {
        change.accept((ObjectNode) gameServer.at(pointer));
        try {
            faults.addAll(contract.faults("GET", "/watch/gameserver", "", event()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        watchers.removeIf(watcher -> {
            try {
                watcher.getResponseBody().write((event() + "\n").getBytes(UTF_8));
                watcher.getResponseBody().flush();
                return false;
            } catch (IOException gone) {
                return true;
            }
        });
    }

    /** The states that it has gone through. A request that is repeated, as after a late answer, adds none. */
    public synchronized List<String> states() {
        return List.copyOf(states);
    }

    public synchronized void setState(String state) {
        if (!state.equals(gameServer.at("/status/state").asText())) {
            states.add(state);
        }
        change("/status", status -> status.put("state", state));
    }

    /** Does what a GameServerAllocation does. */
    public synchronized void allocate(Consumer<ObjectNode> labels) {
        change("/object_meta/labels", labels);
        change("/object_meta/annotations", notes -> notes.put("agones.dev/last-allocated", "time " + ++allocations));
        setState("Allocated");
    }

    /** The state and the counters, such as {@code Allocated 2 1}. */
    public synchronized String status() {
        var status = new StringBuilder(gameServer.at("/status/state").asText());
        gameServer
                .at("/status/counters")
                .forEach(counter ->
                        status.append(' ').append(counter.path("count").asText()));
        return status.toString();
    }

    public synchronized long count(String path) {
        return requests.stream().filter(path::equals).count();
    }

    public void awaitStatus(String regex) throws InterruptedException {
        await("the status is " + regex, () -> status().matches(regex));
    }

    /** Waits until the server has acted on all that is there to see now. */
    public void awaitReport() throws InterruptedException {
        long before = count("/gameserver");
        await("two more reports begin", () -> {
            change("", same -> {});
            return count("/gameserver") >= before + 2;
        });
    }

    public void await(String what, BooleanSupplier condition) throws InterruptedException {
        long endNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(100);
        while (!condition.getAsBoolean()) {
            assertThat(endNanos - System.nanoTime())
                    .as("waiting until %s; it is %s", what, status())
                    .isPositive();
            Thread.sleep(20);
        }
    }

    @Override
    public void close() {
        stop();
        synchronized (this) {
            assertThat(faults).isEmpty();
        }
    }
}
