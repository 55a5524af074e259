package dev.dimension.packets;

import static dev.dimension.packets.Wire.RELIABLE;
import static dev.dimension.packets.Wire.bytes;
import static dev.dimension.packets.Wire.factory;
import static dev.dimension.packets.Wire.trip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dimension.packets.internal.model.Initializer;
import dev.dimension.packets.internal.model.JavaType;
import dev.dimension.packets.internal.model.TypeModel;
import dev.dimension.packets.internal.value.ValueCodec;
import dev.dimension.packets.internal.value.WireInput;
import dev.dimension.packets.internal.value.WireOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings({"JavaUtilDate", "NullOptional"})
class JdkValuesTest {
    static Stream<Object> values() {
        ZonedDateTime twice = ZonedDateTime.of(2025, 10, 26, 2, 30, 0, 1, ZoneId.of("Europe/Paris"));
        return Stream.of(
                Instant.MIN,
                Instant.MAX,
                Instant.ofEpochSecond(-1, 999_999_999),
                Duration.ofSeconds(Long.MIN_VALUE),
                Duration.ofNanos(-1),
                Period.of(Integer.MIN_VALUE, 14, -40),
                LocalDate.MIN,
                LocalDate.MAX,
                LocalTime.MAX,
                LocalDateTime.MIN,
                LocalDateTime.MAX,
                OffsetTime.MIN,
                OffsetDateTime.MIN,
                OffsetDateTime.MAX,
                twice.withEarlierOffsetAtOverlap(),
                twice.withLaterOffsetAtOverlap(),
                twice.withZoneSameInstant(ZoneOffset.ofHours(-3)),
                Year.of(Year.MIN_VALUE),
                YearMonth.of(-5, 12),
                MonthDay.of(2, 29),
                ZoneOffset.ofHoursMinutes(5, 45),
                DayOfWeek.FRIDAY,
                new Date(Long.MIN_VALUE),
                BigInteger.ZERO,
                BigInteger.TEN.pow(5000).negate(),
                new BigDecimal("1.2500"),
                new BigDecimal("-1E+300"),
                new BitSet(),
                BitSet.valueOf(new long[] {-1, 0, 1}));
    }

    private static PacketSchema holding(Class<?> type) {
        return PacketSchema.builder("P", RELIABLE).field("v", type).build();
    }

    @ParameterizedTest
    @MethodSource("values")
    void eachArrivesEqualOrNullAndCanBeSkipped(Object value) {
        ValueCodec codec = ValueCodec.of(new TypeModel(), JavaType.of(value.getClass()), Initializer.NONE, "v");
        var out = new WireOutput(1);
        codec.write(out, value);
        codec.write(out, value);
        codec.write(out, null);
        var in = new WireInput(out.finish());

        ValueCodec.skip(codec.type(), in);
        assertThat(codec.reader().read(in)).isEqualTo(value);
        assertThat(codec.reader().read(in)).isNull();
        in.expectEnd();
    }

    @Test
    void aTypeWithNoClassHoldsTheValuesThemselves() {
        PacketSchema schema = holding(ZoneId.class);
        var wire = Wire.toClient(factory(schema), new PacketFactory());

        for (ZoneId zone : List.of(ZoneId.of("Asia/Tokyo"), ZoneOffset.UTC)) {
            assertThat(((DynamicPacket) wire.carry(new DynamicPacket(schema).set("v", zone))).get("v"))
                    .isEqualTo(zone);
        }
        assertThat(schema).hasToString("P{ZoneId v}");
        assertThatThrownBy(() -> new DynamicPacket(schema).set("v", "UTC")).hasMessageContaining("expected ZoneId");
    }

    @Test
    void theLayoutIsFixed() {
        PacketSchema schema = holding(Instant.class);

        assertThat(factory(schema).serialize(new DynamicPacket(schema).set("v", Instant.ofEpochSecond(-1, 5))))
                .isEqualTo(bytes("10 03 01 0a"));
    }

    @Test
    void oneKindIsNeverReadAsAnother() {
        assertThatThrownBy(() -> Wire.toServer(factory(holding(Instant.class)), factory(holding(Duration.class))))
                .hasMessage("P.v is Duration here but Instant on the other side");
    }

    record Maybe(
            Optional<String> text,
            Optional<Optional<List<Integer>>> nested,
            OptionalInt small,
            OptionalLong big,
            OptionalDouble exact) {}

    @WireName("Maybe")
    record Nothing() {}

    @Test
    void optionalsKeepPresentEmptyAndNullApart() {
        var empty = new Maybe(
                Optional.empty(), Optional.empty(), OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty());
        for (Maybe maybe : List.of(
                new Maybe(
                        Optional.of(""),
                        Optional.of(Optional.empty()),
                        OptionalInt.of(0),
                        OptionalLong.of(Long.MIN_VALUE),
                        OptionalDouble.of(Double.NaN)),
                empty,
                new Maybe(null, null, null, null, null))) {
            assertThat(trip(maybe)).isEqualTo(maybe);
        }
        assertThat(trip(new Nothing(), Maybe.class))
                .as("those that the sender lacks")
                .isEqualTo(empty);
    }

    record Stamp(Date at) {}

    record Price(BigDecimal amount) {}

    static final class Precise extends Date {
        int nanos;
    }

    record Exact(Precise at) {}

    @Test
    void whatWouldArriveAsLessOrCostTooMuchFailsAtTheSender() {
        assertThatThrownBy(() -> trip(new Stamp(new Precise()))).hasMessageContaining("expected Date but got Precise");
        assertThatThrownBy(() -> trip(new Stamp(new java.sql.Date(0)))).hasMessageContaining("but got java.sql.Date");
        assertThatThrownBy(() -> factory(Exact.class)).hasMessageContainingAll("Exact.at", "extends java.util.Date");
        assertThatThrownBy(() -> trip(new Price(new BigDecimal("1E+20001")))).hasMessageContaining("scale");
        assertThatThrownBy(() -> trip(new Price(new BigDecimal(BigInteger.ONE.shiftLeft(8 * 512)))))
                .hasMessageContaining("512 bytes");
    }

    @ParameterizedTest
    @CsvSource({
        "java.math.BigDecimal, 10 07 feffffff0f 01",
        "java.math.BigInteger, 10 01",
        "java.time.LocalTime, 10 02 01",
        "java.time.MonthDay, 10 03 02 3c",
        "java.time.Instant, 10 02 00 00",
        "java.time.Instant, 10 04 00 00 00",
        "java.time.ZoneId, 10 03 2e2e"
    })
    void bytesThatAreNoSuchValueAreMalformed(Class<?> type, String hex) {
        assertThatThrownBy(() -> factory(holding(type)).createPacketFromBuffer(bytes(hex)))
                .isInstanceOf(MalformedPacketException.class);
    }
}
