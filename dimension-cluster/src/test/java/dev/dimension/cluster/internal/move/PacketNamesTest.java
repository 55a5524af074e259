package dev.dimension.cluster.internal.move;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.gateway.CharacterInfo;
import dev.dimension.gateway.Refusal;
import dev.dimension.gateway.ServerRequest;
import dev.dimension.gateway.WorldInfo;
import dev.dimension.gateway.internal.wire.Wire;
import dev.dimension.packets.WireName;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The cluster's packets are matched by name, so a field that is renamed would arrive empty, without an error. */
class PacketNamesTest {
    @Test
    void everyReleasedNameIsKept() throws Exception {
        Class<?>[] contents = {WorldInfo.class, CharacterInfo.class, ServerRequest.Seating.class, Refusal.class};
        List<String> today = Stream.of(Wire.class.getDeclaredClasses(), MoveWire.class.getDeclaredClasses(), contents)
                .flatMap(Stream::of)
                .flatMap(PacketNamesTest::namesIn)
                .toList();

        Path released = Path.of(getClass().getResource("/packets-1.txt").toURI());
        assertThat(today).containsAll(Files.readAllLines(released));
    }

    private static Stream<String> namesIn(Class<?> type) {
        WireName stated = type.getAnnotation(WireName.class);
        String name = stated == null ? type.getSimpleName() : stated.value();
        Stream<String> fields = Stream.of(type.getDeclaredFields())
                .filter(field -> field.isEnumConstant() || !Modifier.isStatic(field.getModifiers()))
                .map(field -> name + "." + describe(field));
        return Stream.concat(Stream.of(name), fields);
    }

    private static String describe(Field field) {
        return field.isEnumConstant()
                ? field.getName()
                : field.getName() + " " + field.getType().getSimpleName();
    }
}
