package dev.dimension.browser.game;

import dev.dimension.ecs.PortableMath;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.WireName;
import java.lang.reflect.Array;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** One of each kind of field that needs something of the platform's reflection or arithmetic. */
public record Sample(
        int zebra,
        int apple,
        long large,
        String text,
        Mood mood,
        UUID id,
        Duration duration,
        ZonedDateTime time,
        Optional<Pair<String>> pair,
        List<Cargo> cargo,
        Map<Mood, Set<Integer>> nested,
        LinkedList<Short> linked,
        Crew crew,
        DataObject data,
        List<Double> arithmetic,
        String printed,
        String bulk) {
    public enum Mood {
        CALM,
        @WireName("CROSS")
        ANGRY
    }

    public record Pair<T>(T second, T first) {}

    public sealed interface Cargo {
        record Fish(float weight) implements Cargo {}

        record Crate(List<Cargo> inside) implements Cargo {}
    }

    public static final class Crew extends ArrayList<Pair<Integer>> {}

    @SuppressWarnings("JdkObsolete")
    public static Sample make() {
        var crew = new Crew();
        crew.add(new Pair<>(1, 2));
        return new Sample(
                1,
                2,
                Long.MIN_VALUE + 3,
                "Grüße, 世界 🚀",
                Mood.ANGRY,
                new UUID(-5, 6),
                Duration.ofMillis(1500),
                ZonedDateTime.of(2020, 7, 1, 12, 0, 0, 0, ZoneId.of("Europe/Paris")),
                Optional.of(new Pair<>("b", "a")),
                List.of(new Cargo.Crate(List.of(new Cargo.Fish(0.1f)))),
                Map.of(Mood.CALM, Set.of(7)),
                new LinkedList<>(List.of((short) -8)),
                crew,
                new DataObject().put("key", 9),
                compute(),
                List.of(0.1, -2.5, 100.0, 0.001, 1 / 3.0, -0.0, 1.25e-7, 123456789.125, Double.MAX_VALUE)
                        .toString(),
                "many datagrams ".repeat(4000));
    }

    private static List<Double> compute() {
        var results = new ArrayList<Double>();
        long[] reflected = (long[]) Array.newInstance(long.class, 2);
        System.arraycopy(new long[] {7}, 0, reflected, 0, 1);
        results.add((double) (reflected[0] + reflected[1]));
        for (float x = 0.013f; x < 1e12f; x *= 1.37f) {
            double unit = 1 / (1.0 + x);
            Collections.addAll(
                    results,
                    (double) x,
                    (double) (x / 3 - 0.1f),
                    (double) (int) x,
                    (double) (long) (x * x),
                    (double) Math.round(x % 1000),
                    Math.sqrt(x));
            Collections.addAll(
                    results,
                    PortableMath.sin(x),
                    PortableMath.cos(x),
                    PortableMath.tan(x),
                    PortableMath.asin(unit),
                    PortableMath.acos(unit));
            Collections.addAll(
                    results,
                    PortableMath.atan2(x, -3),
                    PortableMath.hypot(x, 3),
                    PortableMath.exp(unit),
                    PortableMath.log(x),
                    PortableMath.pow(x, 1.7));
        }
        Collections.addAll(results, (double) Math.round(-2.5), (double) Math.round(-2.5f));
        return results;
    }
}
