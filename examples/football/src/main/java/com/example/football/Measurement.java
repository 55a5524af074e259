package com.example.football;

import com.badlogic.ashley.core.Entity;
import com.example.football.Components.Goal;
import com.example.football.Components.Hit;
import com.example.football.Components.Motion;
import dev.dimension.ashley.ReplicatedComponent;
import dev.dimension.endpoint.Client;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.dyn4j.geometry.Vector2;

/** How true the picture is, over every frame of every bot. */
final class Measurement {
    private static final double BALL_WIDTH = 2 * Pitch.BALL_RADIUS;
    /** A bot this near the ball is going for it. */
    private static final double NEAR_METRES = 6;

    /**
     * The figures.
     *
     * @param ballErrorP95 the drawn ball's distance from the server's at the tick of one's own car, in ball widths
     * @param overlapShare frames with one's own car more than a quarter of a width inside the ball
     * @param contestedShare frames with cars of both teams near the ball
     * @param ballSpeed its mean, in metres a second
     * @param hits those that each player was shown, on average; so too the cancelled ones and the goals
     */
    record Result(
            double ballErrorP95,
            double overlapShare,
            long corrections,
            long frames,
            double contestedShare,
            double ballSpeed,
            long hits,
            long cancelledHits,
            long goals) {
        String toJson() {
            return String.format(
                    Locale.ROOT,
                    "{\"ballErrorP95\":%.4f,\"overlapShare\":%.6f,\"corrections\":%d,\"frames\":%d,"
                            + "\"contestedShare\":%.3f,\"ballSpeed\":%.1f,\"hits\":%d,\"cancelledHits\":%d,\"goals\":%d}",
                    ballErrorP95,
                    overlapShare,
                    corrections,
                    frames,
                    contestedShare,
                    ballSpeed,
                    hits,
                    cancelledHits,
                    goals);
        }
    }

    private record DrawnBall(double tick, double x, double y) {}

    private final boolean sharesPrediction;
    private final DoubleStream.Builder errors = DoubleStream.builder();
    private final List<Player> players = new ArrayList<>();
    private final List<DrawnBall> drawn = new ArrayList<>();
    /** The server's ball after each tick. */
    private final List<Vector2> truth = new ArrayList<>();

    private long frames;
    private long overlapping;
    private long contested;
    private double ballSpeeds;
    private long corrections;
    private long hits;
    private long cancelledHits;
    private long goals;

    private Measurement(boolean sharesPrediction) {
        this.sharesPrediction = sharesPrediction;
    }

    /** Plays a match of that length for each seed from 1. Without {@code sharesPrediction}, a client predicts only its car. */
    static Result of(int seeds, Duration length, boolean sharesPrediction) {
        var measurement = new Measurement(sharesPrediction);
        for (int seed = 1; seed <= seeds; seed++) {
            measurement.play(seed, length);
        }
        return measurement.result();
    }

    private void play(long seed, Duration length) {
        BotMatch.play(seed, length, WatchedRoom::new, this::newPlayer, this::watch);
        for (DrawnBall ball : drawn) {
            int tick = (int) ball.tick();
            if (tick + 1 < truth.size()) {
                Vector2 from = truth.get(tick);
                Vector2 actual = from.to(truth.get(tick + 1))
                        .multiply(ball.tick() - tick)
                        .add(from);
                errors.add(actual.distance(ball.x(), ball.y()) / BALL_WIDTH);
            }
        }
        players.forEach(player -> corrections += player.replication.stats().corrections());
        List.of(players, drawn, truth).forEach(List::clear);
    }

    private Player newPlayer(Client client) {
        var player = new Player(client, new Physics());
        player.replication.onEvent(Hit.class, (hit, tick) -> hits++);
        player.replication.onEventCancelled(Hit.class, (hit, tick) -> cancelledHits++);
        player.replication.onEvent(Goal.class, (goal, tick) -> goals++);
        players.add(player);
        return player;
    }

    private void watch(Player player) {
        Entity car = player.ownCar().orElse(null);
        Motion ball = player.ball().orElse(null);
        if (car == null || ball == null || player.cars().size() < MatchRoom.SEATS) {
            return;
        }
        frames++;
        ballSpeeds += Math.hypot(ball.speedX, ball.speedY);
        drawn.add(new DrawnBall(player.replication.shownPredictedTick(), ball.x, ball.y));
        overlapping += Pitch.overlap(Components.MOTION.get(car), ball) > BALL_WIDTH / 4 ? 1 : 0;
        long teamsNear = player.cars().stream()
                .filter(other -> Pitch.overlap(Components.MOTION.get(other), ball) > Pitch.BALL_RADIUS - NEAR_METRES)
                .map(other -> Components.SEAT.get(other).team())
                .distinct()
                .count();
        contested += teamsNear == 2 ? 1 : 0;
    }

    private Result result() {
        double[] sorted = errors.build().sorted().toArray();
        return new Result(
                sorted[(int) (0.95 * sorted.length)],
                (double) overlapping / frames,
                corrections,
                frames,
                (double) contested / frames,
                ballSpeeds / frames,
                hits / MatchRoom.SEATS,
                cancelledHits / MatchRoom.SEATS,
                goals / MatchRoom.SEATS);
    }

    private final class WatchedRoom extends MatchRoom {
        @Override
        ReplicatedComponent share(ReplicatedComponent replicated) {
            return sharesPrediction ? super.share(replicated) : replicated;
        }

        @Override
        protected void onTick(long tick) {
            super.onTick(tick);
            truth.add(new Vector2(ball().x, ball().y));
        }
    }
}
