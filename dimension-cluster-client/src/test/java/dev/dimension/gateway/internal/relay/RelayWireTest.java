package dev.dimension.gateway.internal.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.dimension.core.ServerPublicKey;
import dev.dimension.core.internal.wire.WireReader;
import dev.dimension.core.internal.wire.WireWriter;
import dev.dimension.gateway.internal.hosting.Checkpoint;
import dev.dimension.gateway.internal.relay.Message.Tenure;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Version 1 of the relay's protocol, byte for byte. */
class RelayWireTest {
    private static final Secret SECRET = new Secret(0x0001020304050607L, 0x08090a0b0c0d0e0fL);
    private static final String SECRET_HEX = "000102030405060708090a0b0c0d0e0f";
    private static final String KEY_HEX = "ab".repeat(32);
    private static final ServerPublicKey KEY = ServerPublicKey.fromBytes(hex(KEY_HEX));
    private static final InetSocketAddress FOUR = new InetSocketAddress("192.168.1.2", 0x1234);
    private static final InetSocketAddress SIX = new InetSocketAddress("2001:db8::1", 1);

    static Stream<Arguments> messages() {
        return Stream.of(
                arguments(
                        new Message.Host(1, SECRET, 2, 3, 4, Tenure.LEAVING, KEY, "é"),
                        "01 01" + SECRET_HEX + "0002 0000000000000003 0000000000000004 02" + KEY_HEX + "02 c3a9"),
                arguments(new Message.Hosted(), "02"),
                arguments(
                        new Message.Join(HostCode.parse("BAAAAAA9"), 2, true, SECRET, 3, List.of(FOUR)),
                        "03 080000001f 0002 01" + SECRET_HEX + "00000003 01 04 c0a80102 1234"),
                arguments(
                        new Message.Offer(SECRET, 3, SIX, List.of()),
                        "04" + SECRET_HEX + "00000003 10 20010db8000000000000000000000001 0001 00"),
                arguments(new Message.Accept(5, 3, List.of()), "05 0000000000000005 00000003 00"),
                arguments(new Message.Joined(2, KEY, true, 3, List.of()), "06 0002" + KEY_HEX + "01 00000003 00"),
                arguments(new Message.Leave(), "07"),
                arguments(new Message.Refused(Verdict.HOST_GONE), "08 08"),
                arguments(new Message.Replaced(2, KEY), "09 0002" + KEY_HEX));
    }

    @Test
    void aCheckpointHasTheseBytesAndMayGainMore() {
        String bytes = "01" + SECRET_HEX + "02 02aabb 00";

        Checkpoint read = Checkpoint.fromBytes(hex(bytes + "ff"));

        assertThat(read.isFinal()).isTrue();
        assertThat(read.secret()).isEqualTo(SECRET);
        assertThat(read.rooms()).containsExactly(hex("aabb"), new byte[0]);
        assertThat(read.toBytes()).isEqualTo(hex(bytes));
    }

    @ParameterizedTest
    @MethodSource("messages")
    void aMessageHasTheseBytesAndMayGainMore(Message message, String bytes) {
        var out = new WireWriter(MessageCodec.MAX_BYTES);
        MessageCodec.write(out, message);

        assertThat(out.toBytes()).isEqualTo(hex(bytes));
        assertThat(MessageCodec.read(new WireReader(hex(bytes + "ff")))).isEqualTo(message);
    }

    @ParameterizedTest
    @MethodSource("messages")
    void aDamagedMessageIsRefusedOrReadsAsAnother(Message message, String bytes) {
        var random = new Random(message.getClass().getSimpleName().hashCode());
        for (int run = 0; run < 300; run++) {
            byte[] damaged = Arrays.copyOf(hex(bytes), 1 + random.nextInt(hex(bytes).length + 8));
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            RelayWireFuzzer.fuzzerTestOneInput(damaged);
        }
    }

    @Test
    void verdictsHaveTheseNumbers() {
        assertThat(IntStream.rangeClosed(0, 11).mapToObj(Verdict::fromByte).toList())
                .hasToString("[OTHER, OTHER_VERSION, WRONG_KEY, FULL, TOO_MANY_FROM_ADDRESS, THROTTLED, WRONG_TOKEN,"
                        + " NO_SUCH_CODE, HOST_GONE, CODE_TAKEN, NOT_YET, OTHER]");
    }

    /** The expected values were computed with Python's hmac module. */
    @Test
    void codesIdsAndProbesComeFromTheSecret() {
        var ping = new Probe(RelayWire.PING, 5, 6);
        byte[] bytes = ping.toBytes(SECRET.newHmac(), true, SECRET.pairId());

        assertThat(SECRET.code(2)).hasToString("CHK35FTK");
        assertThat(bytes).isEqualTo(hex("16 59e926499b22669f 0000000000000005 00000006 cf1d4de20266358c"));
        assertThat(Probe.read(SECRET.newHmac(), true, bytes, bytes.length)).isEqualTo(ping);
        assertThat(Probe.read(SECRET.newHmac(), false, bytes, bytes.length)).isNull();
    }

    private static byte[] hex(String text) {
        return HexFormat.of().parseHex(text.replace(" ", ""));
    }
}
