package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Results.With2;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorldsTest {
    record A(int id) {}

    record B(int id) {}

    record C(int id) {}

    record D(int id) {}

    record E(int id) {}

    enum Mood {
        CALM,
        ANGRY
    }

    private final Dominion world = Worlds.create();

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void worldsDoNotRunOutAndPrintNothing() {
        PrintStream before = System.out;
        var printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            for (int i = 0; i < 1100; i++) {
                Dominion next = Worlds.create();
                assertThat(next.createEntity(new A(i)).get(A.class).id()).isEqualTo(i);
                next.close();
            }
        } finally {
            System.setOut(before);
        }
        assertThat(printed.size()).isZero();
    }

    @Test
    void componentsAreFiledUnderTheirTypesInAnyOrder() {
        var random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            List<Object> components = Arrays.asList(new A(i), new B(i), new C(i), new D(i), new E(i));
            Collections.shuffle(components, random);
            Entity entity = world.createEntity(components.toArray());
            Entity copy = world.createEntityAs(entity, "extra");
            for (Object component : components) {
                assertThat((Object) entity.get(component.getClass())).isSameAs(component);
                assertThat((Object) copy.get(component.getClass())).isSameAs(component);
            }
        }
    }

    /** Dominion's table goes by the top bits of the identity hash, of which these 2,040 classes must share some. */
    @Test
    void classesWhoseHashesCollideStayApart() {
        Map<Integer, Class<?>> byHash = new HashMap<>();
        List<Class<?>> pair = List.of();
        for (Class<?> base : List.of(A.class, B.class, C.class, D.class, E.class, int.class, long.class, byte.class)) {
            Class<?> type = base;
            for (int depth = 0; depth < 254; depth++) {
                type = type.arrayType();
                Class<?> other = byHash.put(System.identityHashCode(type) >> 16, type);
                pair = other == null ? pair : List.of(other, type);
            }
        }
        Object first = java.lang.reflect.Array.newInstance(pair.get(0).componentType(), 0);
        Object second = java.lang.reflect.Array.newInstance(pair.get(1).componentType(), 0);

        Entity one = world.createEntity(first, new A(1));
        Entity both = world.createEntity(first, second);

        assertThat(one.has(pair.get(1))).isFalse();
        assertThat((Object) both.get(pair.get(0))).isSameAs(first);
        assertThat((Object) both.get(pair.get(1))).isSameAs(second);
    }

    @Test
    void queriesGoOnPastEmptiedArchetypesAndChunks() {
        List<Entity> many = IntStream.range(0, 3000)
                .mapToObj(i -> world.createEntity(new A(i)))
                .toList();
        Entity lonely = world.createEntity(new B(0));
        world.createEntity(new C(0));
        assertThat(world.findAllEntities()).hasSize(3002);

        world.deleteEntity(lonely);
        many.subList(100, 2900).forEach(world::deleteEntity);
        assertThat(world.findAllEntities()).hasSize(201);
        assertThat(world.findEntitiesWith(A.class)).hasSize(200);

        IntStream.range(0, 3000).forEach(i -> world.createEntity(new A(3000 + i)));
        assertThat(world.findCompositionsWith(A.class).stream().distinct()).hasSize(3200);
    }

    @Test
    void aWorldMakesRoomForMoreChunksHoweverTheyComeAbout() {
        Class<?> type = A.class;
        Entity wanderer = world.createEntity(new B(0));
        for (int archetypes = 0; archetypes < 200; archetypes++) {
            wanderer.removeType(type);
            wanderer.add(Array.newInstance(type, 0));
            type = type.arrayType();
        }
        for (int i = 0; i < 70_000; i++) {
            world.createEntity(new A(i));
        }
        assertThat(world.findAllEntities()).hasSize(70_001);

        Dominion prepared = Worlds.create();
        for (; type.isArray(); type = type.componentType()) {
            prepared.composition().of(type, B.class);
        }
        assertThat(prepared.createEntity(new A(7)).get(A.class)).isEqualTo(new A(7));
        prepared.close();
    }

    @Test
    void aSwappedComponentSurvivesAMoveToAnotherArchetype() {
        Entity neighbour = world.createEntity(new A(1), new B(1));
        Entity entity = world.createEntity(new A(2), new B(2));

        Worlds.replace(entity, new B(3));
        world.deleteEntity(neighbour);
        entity.add(new C(4));

        assertThat(world.findEntitiesWith(A.class, B.class, C.class))
                .containsExactly(new Results.With3<>(new A(2), new B(3), new C(4), entity));
    }

    @Test
    void aLoopMayDeleteOtherEntitiesAndCreateMore() {
        List<Entity> all = IntStream.range(0, 10)
                .mapToObj(i -> world.createEntity(new A(i)))
                .toList();
        List<Integer> visited = new ArrayList<>();
        for (var row : world.findEntitiesWith(A.class)) {
            visited.add(row.comp().id());
            world.deleteEntity(all.get(row.comp().id() + 1));
            world.createEntity(new A(100));
        }
        assertThat(visited).containsExactly(0, 2, 4, 6, 8);
    }

    @Test
    void deletingTwiceOrWhileDisabledHarmsNoOther() {
        Entity first = world.createEntity(new A(1));
        world.createEntity(new A(2));
        first.setEnabled(false);

        assertThat(world.deleteEntity(first)).isTrue();
        assertThat(world.deleteEntity(first)).isFalse();
        assertThat(world.findCompositionsWith(A.class)).containsExactly(new A(2));
    }

    @Test
    void queriesKeepUpWithEveryKindOfChange() {
        var random = new Random(1);
        Map<Entity, B> expected = new HashMap<>();
        List<Entity> all = new ArrayList<>();
        for (int step = 0; step < 6000; step++) {
            all.add(world.createEntity(new A(step)));
            Entity entity = all.get(random.nextInt(all.size()));
            int change = random.nextInt(6);
            if (change == 0) {
                world.deleteEntity(entity);
            } else if (change == 1 || !entity.isEnabled()) {
                entity.setEnabled(!entity.isEnabled());
            } else if (change == 2) {
                entity.removeType(B.class);
                expected.remove(entity);
            } else {
                Worlds.replace(entity, new B(step));
                expected.put(entity, new B(step));
            }
            if (step % 50 == 0) {
                Map<Entity, B> found = new HashMap<>();
                world.findEntitiesWith(A.class, B.class).forEach(row -> found.put(row.entity(), row.comp2()));
                Map<Entity, B> enabled = new HashMap<>(expected);
                enabled.keySet().removeIf(known -> !known.isEnabled());
                assertThat(found).isEqualTo(enabled);
            }
        }
    }

    @Test
    void parallelSystemsMayChangeAndQueryOneWorld() {
        IntStream.range(0, 4000).parallel().forEach(i -> {
            Entity entity = world.createEntity(new A(i)).add(new B(i));
            if (i % 2 == 0) {
                world.deleteEntity(entity);
            }
            if (i % 40 == 0) {
                assertThat(world.findEntitiesWith(A.class, B.class).stream())
                        .allMatch(row -> row.comp1().id() == row.comp2().id());
            }
        });

        assertThat(world.findEntitiesWith(A.class, B.class).stream()).hasSize(2000);
    }

    @Test
    void queriesFilterByComponentAndState() {
        world.createEntity(new A(1), new B(1)).setState(Mood.ANGRY);
        world.createEntity(new A(2), new B(2), new C(2)).setState(Mood.CALM);
        Worlds.replace(world.createEntity(new A(0)), new A(3));

        assertThat(world.findCompositionsWith(A.class).without(B.class)).containsExactly(new A(3));
        assertThat(world.findCompositionsWith(A.class).withAlso(C.class)).containsExactly(new A(2));
        assertThat(world.findEntitiesWith(B.class, A.class).withState(Mood.ANGRY))
                .extracting(With2::comp2)
                .containsExactly(new A(1));
    }
}
