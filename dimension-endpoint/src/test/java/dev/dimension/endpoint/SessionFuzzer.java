package dev.dimension.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.core.Delivery;
import dev.dimension.core.DisconnectReason;
import dev.dimension.endpoint.internal.peer.ServerPeer;
import dev.dimension.endpoint.internal.peer.ServerSession;
import dev.dimension.endpoint.internal.session.Outgoing;
import dev.dimension.endpoint.sim.Match;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.basics.MoveEntity;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/**
 * Hands arbitrary control messages and envelopes to both ends of an admitted session. The session may end, with a reason
 * that blames the input; nothing may throw, and a bystander in the same room must stay.
 */
public final class SessionFuzzer {
    private static final List<String> KEYS = List.of(
            "id",
            "mode",
            "target",
            "where",
            "private",
            "spectator",
            "options",
            "kind",
            "kinds",
            "stay",
            "room",
            "rooms",
            "reason",
            "detail",
            "graceMillis",
            "failure",
            "message",
            "to",
            "request",
            "types",
            "queries",
            "freeSeats",
            "page",
            "size",
            "total",
            "watch",
            "patch",
            "first",
            "at",
            "bytes",
            "name",
            "hash");
    private static final List<String> WORDS =
            List.of("", "room", "CREATE", "JOIN", "BY_ID", "BY_CODE", "RESERVED", "nowhere:1");

    private static final DownloadCache CACHE =
            DownloadCache.in(Path.of("target", "fuzzed-downloads")).withMaxTotalBytes(1 << 20);

    private static Match match;
    private static int uses;

    private static final class Plain extends Room {
        @Override
        protected void onCreate() {
            setTickRate(0);
            onRequest(MoveEntity.class, (peer, move) -> move);
        }
    }

    private SessionFuzzer() {}

    /** Jazzer calls this. Most inputs end their session, and real key exchange would take four fifths of the time. */
    public static void fuzzerInitialize() {
        WorthlessX25519.install();
    }

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length < 2) {
            return;
        }
        if (uses++ % 500 == 0) {
            match = Match.of(new PacketFactory())
                    .seed(1)
                    .room("room", Plain::new)
                    .clients(2)
                    .start();
            match.server().onDownload(CACHE, (peer, download) -> download.file());
            match.client(1).onDownload(CACHE, Download::file);
            match.client(1).watchRooms("room", rooms -> {});
            match.client(1).onDisconnect(why -> assertThat(why.reason()).isNotEqualTo(DisconnectReason.INTERNAL_ERROR));
        }
        Client client = match.client(1);
        if (client.state() != ClientState.CONNECTED
                || match.server().peer(client.peerId()).isEmpty()) {
            match.await(client.disconnect());
            match.await(match.connect(client));
        }
        ServerSession session = ((ServerPeer) match.peer(client)).session();
        byte[] message = (input[0] & 4) == 0 ? Arrays.copyOfRange(input, 1, input.length) : wellFormed(input);
        switch (input[0] & 3) {
            case 0 -> session.execute(() -> session.streams().onControl(message));
            case 1 -> session.execute(() -> session.streams().onMessage(message, true));
            case 2 -> session.sendNow(Outgoing.barrier(message));
            default ->
                session.execute(() -> {
                    session.streams().channels().send(match.sim().nanoTime(), 0, Delivery.RELIABLE_ORDERED, message);
                    session.flush();
                });
        }
        match.runFor(Duration.ofMillis(40));
        assertThat(match.client(0).room()).isPresent();
    }

    /** Builds a control message that parses, so that the fuzzer reaches what reads its fields. */
    private static byte[] wellFormed(byte[] input) {
        var fields = new DataObject()
                .put("id", 1)
                .put("stay", 1)
                .put("mode", "JOIN")
                .put("target", "room")
                .put("where", new DataObject())
                .put("private", false)
                .put("spectator", false)
                .put("reason", "")
                .put("detail", "")
                .put("graceMillis", 0L)
                .put("kind", "room")
                .put("queries", new DataObject().put("1", new DataObject().put("kind", "room")))
                .put("watch", "1")
                .put("patch", new DataObject())
                .put("at", 0)
                .put("bytes", new byte[] {10, 1})
                .put("name", "")
                .put("size", 2)
                .put("hash", "0".repeat(64));
        for (int at = 2; at + 1 < input.length; at += 2) {
            int value = input[at + 1];
            String word = WORDS.get(Math.floorMod(value >> 3, WORDS.size()));
            fields.putValue(
                    KEYS.get(Math.floorMod(input[at], KEYS.size())),
                    List.<Object>of(
                                    value >> 3,
                                    (long) value << 56,
                                    word,
                                    value < 0,
                                    new String[] {word},
                                    Arrays.copyOfRange(input, at, input.length),
                                    new DataObject().put(word, word),
                                    new DataObject())
                            .get(value & 7));
        }
        byte[] body = fields.toBytes();
        return ByteBuffer.allocate(2 + body.length)
                .put((byte) 10)
                .put((byte) (input[1] & 31))
                .put(body)
                .array();
    }
}
