package dev.dimension.rtype.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.endpoint.ClientExtension;
import dev.dimension.rtype.bots.Bot;
import dev.dimension.rtype.shared.Field;
import dev.dimension.rtype.shared.Queries;
import dev.dimension.rtype.shared.components.Enemy;
import dev.dimension.rtype.shared.components.Health;
import dev.dimension.rtype.shared.components.Position;
import dev.dimension.rtype.shared.components.Round;
import dev.dimension.rtype.shared.components.Standing;
import dev.dominion.ecs.api.Entity;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Follows one bot from the start of its match across the move, and accounts for every enemy that it sees go. */
final class MoveWatch implements ClientExtension {
    /** Enough for the bot to show nothing older than the move. */
    private static final int UPDATES_TO_SETTLE = 15;
    /** Kills travel unreliably, so the last updates are left for them to catch up. */
    private static final int UPDATES_TO_COUNT = 12;

    private static final float FORGOTTEN_BEYOND = 40;
    private static final float TOP_SPEED = 3;
    private static final int TICKS_UNSENT = 6;

    private record Spot(float x, float y, double sinceTick) {}

    /** A match as one bot sees it. Score and kills are the team's, and the enemies come with their health. */
    record Sight(long stageStartTick, int score, int kills, Map<Entity, Integer> enemies) {
        static Sight of(Bot bot) {
            var world = bot.session().world();
            Round round = Queries.single(world, Round.class);
            int score = 0;
            int kills = 0;
            for (var found : world.findEntitiesWith(Standing.class)) {
                score += found.comp().score;
                kills += found.comp().kills;
            }
            var enemies = new IdentityHashMap<Entity, Integer>();
            for (var found : world.findEntitiesWith(Enemy.class, Health.class)) {
                if (found.comp1().kind() != Enemy.Kind.BULLET) {
                    enemies.put(found.entity(), found.comp2().points);
                }
            }
            return new Sight(round == null ? -1 : round.stageStartTick, score, kills, enemies);
        }
    }

    final Bot bot;
    long longestGapNanos;
    private Sight before;
    private Sight after;
    private final IdentityHashMap<Entity, Spot> spots = new IdentityHashMap<>();
    private final List<String> vanished = new ArrayList<>();
    private long bytes;
    private long updatedNanos;
    private int updatesSinceMove;
    /** On a slow machine the round may be won or lost as the room moves, and the next has nothing to compare. */
    private boolean movesBetweenRounds;

    MoveWatch(Bot bot) {
        this.bot = bot;
        updatedNanos = bot.session().client().nanoTime();
        bot.session().client().extend(this);
        bot.session().replication().onDespawn(this::count);
    }

    @Override
    public void onServerChanged() {
        before = Sight.of(bot);
    }

    /** On a busy machine the last sight of an enemy is old, and it may have flown off the field since. */
    private void count(Entity gone) {
        Spot spot = spots.remove(gone);
        if (spot == null || updatesSinceMove >= UPDATES_TO_COUNT) {
            return;
        }
        double unseenTicks = Math.max(0, shownTick() - spot.sinceTick()) + TICKS_UNSENT;
        if (!Field.isOutside(gone.get(Position.class), FORGOTTEN_BEYOND - TOP_SPEED * (float) unseenTicks)) {
            vanished.add(gone.get(Enemy.class).kind() + " " + spot + " after update " + updatesSinceMove);
        }
    }

    private double shownTick() {
        return bot.session().replication().shownTick();
    }

    private void noteSpots() {
        for (var found : bot.session().world().findEntitiesWith(Enemy.class, Position.class)) {
            Position at = found.comp2();
            Spot last = spots.get(found.entity());
            boolean hasMoved = last == null || last.x() != at.x || last.y() != at.y;
            if (hasMoved && found.comp1().kind() != Enemy.Kind.BULLET) {
                spots.put(found.entity(), new Spot(at.x, at.y, shownTick()));
            }
        }
    }

    void look() {
        noteSpots();
        Round round = Queries.single(bot.session().world(), Round.class);
        if (after == null && round != null && round.phase != Round.Phase.PLAYING) {
            vanished.clear(); // A new round clears the field and the kills.
        }
        if (after == null && round != null && round.isOver()) {
            movesBetweenRounds = true;
        } else if (before == null && round != null && round.phase == Round.Phase.PLAYING) {
            movesBetweenRounds = false;
        }
        long received = bot.session().replication().stats().receivedBytes();
        if (received != bytes && after == null) {
            long now = bot.session().client().nanoTime();
            longestGapNanos = Math.max(longestGapNanos, now - updatedNanos);
            updatedNanos = now;
            bytes = received;
            if (before != null && ++updatesSinceMove == UPDATES_TO_SETTLE) {
                after = Sight.of(bot);
            }
        }
    }

    boolean isSettled() {
        return after != null || bot.disconnect().isPresent();
    }

    /** Returns how many enemies came through the move as the very same entities. */
    long assertIntact() {
        assertThat(bot.disconnect()).isEmpty();
        if (movesBetweenRounds) {
            return 0;
        }
        assertThat(after.stageStartTick()).isEqualTo(before.stageStartTick());
        assertThat(after.score()).isGreaterThanOrEqualTo(before.score()).isPositive();
        // Not equal: a kill counts a moment before the bot is shown it.
        assertThat(vanished)
                .as("enemies that vanished in the field, against the team's kills")
                .hasSizeLessThanOrEqualTo(after.kills());
        before.enemies().keySet().retainAll(after.enemies().keySet());
        before.enemies()
                .forEach((enemy, health) ->
                        assertThat(after.enemies().get(enemy)).isLessThanOrEqualTo(health));
        return before.enemies().size();
    }
}
