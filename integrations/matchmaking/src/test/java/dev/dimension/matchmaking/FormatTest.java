package dev.dimension.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.endpoint.Replay;
import dev.dimension.matchmaking.internal.wire.Answer;
import dev.dimension.matchmaking.internal.wire.Ask;
import dev.dimension.matchmaking.internal.wire.Lineup;
import dev.dimension.matchmaking.internal.wire.PartyView;
import dev.dimension.matchmaking.internal.wire.QueueView;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.WireName;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What release 0.2.0 stored and sent. */
class FormatTest {
    private static Path fixture(String name) throws Exception {
        return Path.of(FormatTest.class.getResource("/" + name).toURI());
    }

    @Test
    void aRecordedMatchOpensWithItsLineupAndItsRefills() throws Exception {
        var packets = new PacketFactory();
        Matchmaking.registerPackets(packets);
        var game = new Arena.Game();
        try (Replay replay = Replay.open(fixture("match-1.dimrec"), packets, () -> game)) {
            assertThat(replay.playToEnd()).isEmpty();
        }

        assertThat(game.seats.mode()).isEqualTo("duos");
        assertThat(game.joins).containsExactly("a0", "b0", "d1", "c1", "ann1", "bob1", "x0");
    }

    /** They are matched by name, so one that is renamed would arrive empty, without an error. */
    @Test
    void thePacketsKeepTheirNamesFieldsAndConstants() throws Exception {
        List<String> today = Stream.of(
                        Ask.class, Answer.class, PartyView.class, PartyMessage.class, QueueView.class, Lineup.class)
                .flatMap(type -> partsOf(type.getAnnotation(WireName.class).value(), type))
                .toList();

        assertThat(today).containsAll(Files.readAllLines(fixture("packets-1.txt")));
    }

    private static Stream<String> partsOf(String path, Type type) {
        if (type instanceof ParameterizedType list) {
            return partsOf(path + "[]", list.getActualTypeArguments()[0]);
        }
        Class<?> raw = (Class<?>) type;
        if (raw.isRecord()) {
            return Stream.of(raw.getRecordComponents())
                    .flatMap(field -> partsOf(path + "." + field.getName(), field.getGenericType()));
        }
        return raw.isEnum()
                ? Stream.of(raw.getEnumConstants()).map(constant -> path + " " + constant)
                : Stream.of(path + " " + raw.getSimpleName());
    }
}
