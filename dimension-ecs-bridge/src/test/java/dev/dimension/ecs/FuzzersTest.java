package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.ecs.internal.server.InputFuzzer;
import dev.dimension.ecs.internal.server.SavedWorldFuzzer;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** A quick, seeded run of each fuzz target. Each must both accept and refuse, or it would be reaching nothing. */
class FuzzersTest {
    private final Random random = new Random(1);

    @Test
    void aClientSurvivesABentStory() {
        assertThat(ReplicaFuzzer.play(new byte[0])).isTrue();
        assertThat(outcomes(500, 60, ReplicaFuzzer::play)).containsOnly(true, false);
    }

    @Test
    void aRoomSurvivesAnyInput() {
        assertThat(outcomes(5000, 600, bytes -> InputFuzzer.play(bytes) > 0)).containsOnly(true, false);
    }

    @Test
    void aBentSavedWorldIsRefusedOrSound() {
        assertThat(outcomes(500, 6, SavedWorldFuzzer::play)).containsOnly(true, false);
        byte[] makesFormatOneWithAnAbsentOwner = {0x62, 0x3b, 0x3b, 0x01, 0x00, 0x03};
        assertThat(SavedWorldFuzzer.play(makesFormatOneWithAnAbsentOwner)).isTrue();
    }

    @Test
    void aBentClipIsRefusedOrPlays() {
        assertThat(outcomes(300, 10, ClipFuzzer::play)).containsOnly(true, false);
    }

    @Test
    void aBentSaveIsRefusedOrPlays() {
        assertThat(outcomes(200, 10, SavedRoomFuzzer::play)).containsOnly(true, false);
        byte[] makesTheMetadataNoText = {0x01, 0x3a, 0x30, (byte) 0xf9, 0x62, 0x01};
        assertThat(SavedRoomFuzzer.play(makesTheMetadataNoText)).isFalse();
    }

    private Set<Boolean> outcomes(int runs, int maxBytes, Predicate<byte[]> target) {
        Set<Boolean> outcomes = new HashSet<>();
        for (int run = 0; run < runs; run++) {
            byte[] input = new byte[random.nextInt(maxBytes)];
            random.nextBytes(input);
            outcomes.add(target.test(input));
        }
        return outcomes;
    }
}
