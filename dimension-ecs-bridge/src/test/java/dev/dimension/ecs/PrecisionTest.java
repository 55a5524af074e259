package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.ecs.Parts.Position;
import dev.dimension.ecs.Rink.Controls;
import dev.dimension.ecs.Rink.Speed;
import dev.dimension.endpoint.Replay;
import dev.dimension.packets.PacketFactory;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The steps of the wire say what others are shown. They do not change the game. */
class PrecisionTest {
    @ParameterizedTest
    @ValueSource(floats = {0.013f, 0.25f, 1, 7.3f})
    void theServerComputesWhatAnOfflineGameDoes(float speed) {
        var rink = new Rink(Shooter.POOR);
        var player = rink.join();
        Entity puck = rink.puck(speed);
        Rink.mark(puck).setOwner(player.peer());
        Dominion alone = Worlds.create();
        Entity offline = alone.createEntity(new Position(), new Speed(speed));

        rink.game.runTicks(300);
        for (int tick = 0; tick < 300; tick++) {
            Rink.slide(alone, Step.offline(alone, rink.game.schema, 60, tick));
        }

        assertThat(puck.get(Position.class).x).isEqualTo(offline.get(Position.class).x);
        assertThat(Rink.corrections(player)).isZero();
    }

    @Test
    void aKnockBetweenTwoStepsCostsOneCorrection() {
        var rink = new Rink(Shooter.POOR);
        var player = rink.join();
        Entity puck = rink.puck(1);
        Rink.mark(puck).setOwner(player.peer());
        rink.game.run(1);

        for (int knock = 1; knock <= 5; knock++) {
            puck.get(Speed.class).x += 0.1249f;
            rink.game.run(6);
            assertThat(Rink.corrections(player)).isEqualTo(knock);
        }
    }

    record Fine(@Quantized(step = 0.01) double value) {}

    @ParameterizedTest
    @ValueSource(doubles = {Math.PI, -1e-9, 123_456.789012})
    void aPredictedDoubleArrivesToTheLastBit(double value) {
        var game = new Game(
                new ReplicationSchema().replicate(Fine.class, Sync.PREDICTED).input(Controls.class),
                Shooter.CLEAN,
                room -> {});
        var player = game.join();
        Entity entity = game.room.spawn(Replicated.ownedBy(player.peer()), new Fine(value));

        game.run(1);

        assertThat(player.sees(entity, Fine.class).value()).isEqualTo(value);
    }

    @Test
    void aClientThatPredictsRightIsSentNoExactValues() {
        assertThat(bytesOfASecond(true)).isLessThan(bytesOfASecond(false) / 2);
    }

    private static long bytesOfASecond(boolean predicts) {
        var rink = new Rink(Shooter.CLEAN);
        var player = rink.join();
        player.replication.setPrediction(predicts);
        player.replication.setInput(Controls.move(1));
        IntStream.range(0, 30).forEach(i -> Rink.mark(rink.puck(1.234 * i)).setShared(true));
        rink.game.run(3);
        long before = player.replication.stats().receivedBytes();
        rink.game.run(1);
        return player.replication.stats().receivedBytes() - before;
    }

    @Test
    void aRecordingOfTheFirstReleaseReplaysByItsRules() throws Exception {
        Path file = Path.of(getClass().getResource("/pond-1.dimrec").toURI());
        try (var replay = Replay.open(file, new PacketFactory(), Pond::new)) {
            assertThat(replay.playToEnd()).isEmpty();
            assertThat(((Pond) replay.room()).swimmer.metres).isBetween(0.8f, 1f);
        }
    }

    @Test
    void aRecordingOfFormatTwoReplaysWithTheSameChecksums() throws Exception {
        Path file = Path.of(getClass().getResource("/pond-2.dimrec").toURI());
        try (var replay = Replay.open(file, new PacketFactory(), Pond::new)) {
            assertThat(replay.playToEnd()).isEmpty();
            assertThat(((Pond) replay.room()).swimmer.metres).isEqualTo(1.1280005f);
        }
    }
}
