package dev.dimension.ecs;

import dev.dimension.ecs.internal.clip.ClipPlayer;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.packets.PacketFactory;
import java.time.Duration;
import java.util.Optional;

/**
 * Plays a {@link Clip} into a world of its own, which the game draws as it draws the live one. It needs no client, no server
 * and none of the game's systems. At each recorded frame the components hold exactly what they held live, and between two
 * frames their {@link Interpolated} fields glide.
 *
 * <p>The world is changed, and listeners run, only inside {@link #advance}, {@link #seek} and {@link #close}. The first two
 * throw {@link java.io.UncheckedIOException} if the clip cannot be read any more. Call every method on the thread that owns the world.
 *
 * @param <E> the ECS's entity
 */
public final class ClientReplay<E> extends ShownWorld<E> {
    private static final double MAX_SPEED = 1000;
    private static final Duration FOREVER = Duration.ofDays(10_000);

    private final ClipPlayer player;
    private double speed = 1;
    private boolean isPaused;

    private ClientReplay(Clip clip, WorldAdapter<E> world, Catalog catalog) {
        super(world, catalog);
        player = new ClipPlayer(clip.index, world, catalog, hooks);
    }

    /**
     * Makes a replay that stands at the clip's start. The world is filled at the first {@link #advance} or {@link #seek}, so
     * add the listeners before that.
     *
     * @param world not the live one; it may be of another ECS
     * @param packets the game's, as given to its client
     * @throws IllegalArgumentException if the world cannot hold a type of the schema
     * @throws dev.dimension.packets.IncompatiblePacketsException if a field has changed its kind since the clip was recorded
     */
    public static <E> ClientReplay<E> of(
            Clip clip, WorldAdapter<E> world, ReplicationSchema schema, PacketFactory packets) {
        Catalog catalog = schema.compile(packets);
        AdapterCheck.forReplay(world, catalog);
        return new ClientReplay<>(clip, world, catalog);
    }

    /** Plays on by a frame's time, at the speed that is set, and fires the events on the way. It stops at either end. */
    public void advance(Duration frameTime) {
        if (frameTime.isNegative()) {
            throw new IllegalArgumentException("A frame's time cannot be " + frameTime + "; set a negative speed");
        }
        double limit = (double) player.lengthNanos();
        double stepNanos = isPaused ? 0 : (double) nanosOf(frameTime) * speed;
        player.moveTo(player.positionNanos() + Math.round(Math.max(-limit, Math.min(limit, stepNanos))), true);
    }

    /** Jumps to a time since the clip's start, or to the nearer end, and fires no events. Entities that stay are kept. */
    public void seek(Duration position) {
        player.moveTo(position.isNegative() ? 0 : nanosOf(position), false);
    }

    private static long nanosOf(Duration time) {
        return (time.compareTo(FOREVER) > 0 ? FOREVER : time).toNanos();
    }

    /**
     * Sets the pace of {@link #advance}: 1 as it was live, 0.25 for slow motion, and below zero backwards, with no events.
     *
     * @throws IllegalArgumentException unless it is from -1,000 to 1,000
     */
    public void setSpeed(double factor) {
        if (Double.isNaN(factor) || Math.abs(factor) > MAX_SPEED) {
            throw new IllegalArgumentException("A replay's speed must be from -1000 to 1000, but is " + factor);
        }
        speed = factor;
    }

    /** See {@link #setSpeed}. */
    public double speed() {
        return speed;
    }

    /** While it is paused, {@link #advance} leaves it where it is. */
    public void setPaused(boolean paused) {
        isPaused = paused;
    }

    /** See {@link #setPaused}. */
    public boolean isPaused() {
        return isPaused;
    }

    /** The time since the clip's start that is shown. */
    public Duration position() {
        return Duration.ofNanos(player.positionNanos());
    }

    /** Whether it has reached the clip's last frame. */
    public boolean isAtEnd() {
        return player.positionNanos() == player.lengthNanos();
    }

    @Override
    public Optional<E> entity(int networkId) {
        return Optional.ofNullable(player.entity(networkId)).map(this::unwrap);
    }

    @Override
    public boolean isMine(E entity) {
        return player.isMine(entity);
    }

    @Override
    public void close() {
        player.close();
    }
}
