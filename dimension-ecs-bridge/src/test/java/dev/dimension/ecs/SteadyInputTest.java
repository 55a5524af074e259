package dev.dimension.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.ecs.Parts.Keys;
import dev.dimension.ecs.internal.wire.ReplicationInput;
import dev.dimension.endpoint.sim.Link;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A client leaves out the packets that would only repeat its input. */
class SteadyInputTest {
    @Test
    void aHeldKeyTakesOneDatagramForEachSendAndNeverCountsAsMissing() {
        var shooter = new Shooter(Shooter.CLEAN);
        var player = holdAKey(shooter);
        var standIns = new AtomicInteger();
        shooter.game.room.eachTick =
                tick -> standIns.addAndGet(shooter.game.room.replication.isStandIn(player.peer()) ? 1 : 0);
        long corrections = player.replication.stats().corrections();

        assertThat(datagramsASecond(shooter, player)).isBetween(20L, 21L);
        assertThat(standIns).hasValue(0);
        assertThat(player.replication.stats().corrections()).isEqualTo(corrections);
    }

    @Test
    void aLossyLinkGetsAPacketAtEachTickUntilItRecovers() {
        var shooter = new Shooter(Link.delay(75).loss(0.1));
        var player = holdAKey(shooter);
        assertThat(datagramsASecond(shooter, player)).isGreaterThanOrEqualTo(60);

        player.host().setLink(Shooter.CLEAN);
        shooter.game.run(12);

        assertThat(datagramsASecond(shooter, player)).isLessThan(25);
    }

    @Test
    void aRoomThatSendsAtEachTickGetsAPacketAtEach() {
        var shooter = new Shooter(Shooter.CLEAN);
        shooter.game.room.replication.setSendRate(60);

        assertThat(datagramsASecond(shooter, holdAKey(shooter))).isGreaterThanOrEqualTo(60);
    }

    @ParameterizedTest
    @CsvSource({"30, 1", "60, 1", "144, 1", "60, 3"})
    void everyChangeReachesItsOwnTick(int framesPerSecond, int ticksPerTurn) {
        var shooter = new Shooter(Link.delay(40).jitter(3));
        shooter.game.room.setTicksPerTurn(ticksPerTurn);
        var player = holdAKey(shooter);
        player.renderEvery(Duration.ofSeconds(1).dividedBy(framesPerSecond));
        Shooter.playAtRandom(player, 1, 0.3);
        Map<Long, Keys> predicted = new HashMap<>();
        player.replication.addSystem((world, step) ->
                world.findCompositionsWith(Keys.class).forEach(keys -> predicted.putIfAbsent(step.tick(), keys)));
        shooter.game.run(3);
        Map<Long, Keys> applied = new HashMap<>();
        shooter.game.room.eachTick =
                tick -> applied.put(tick, shooter.ship(player).get(Keys.class));

        shooter.game.runTicks(600);

        assertThat(applied.values().stream().distinct()).hasSizeGreaterThan(8);
        assertThat(predicted).containsAllEntriesOf(applied);
    }

    @Test
    void anInputDoesNotWakeTheRoomBetweenItsTicks() {
        var shooter = new Shooter(Link.delay(40).jitter(3));
        var player = holdAKey(shooter);
        Shooter.playAtRandom(player, 1, 0.3);
        var room = shooter.game.room;
        Set<Long> tickTimes = new HashSet<>();
        List<Long> inputTimes = new ArrayList<>();
        room.eachTick = tick -> tickTimes.add(room.timeNanos());
        room.on(ReplicationInput.class, (peer, input) -> inputTimes.add(room.timeNanos()));

        shooter.game.runTicks(120);

        assertThat(inputTimes).hasSizeGreaterThan(40).isSubsetOf(tickTimes);
    }

    private static Game.Player holdAKey(Shooter shooter) {
        var player = shooter.join();
        player.replication.setInput(new Keys(1, 0, false));
        shooter.game.run(3);
        return player;
    }

    private static long datagramsASecond(Shooter shooter, Game.Player player) {
        long before = player.client.stats().sentDatagrams();
        shooter.game.run(4);
        return (player.client.stats().sentDatagrams() - before) / 4;
    }
}
