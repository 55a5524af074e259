package dev.dimension.ecs;

import dev.dimension.ecs.internal.client.ClientReplicator;
import dev.dimension.ecs.internal.client.ReplicationSettings;
import dev.dimension.ecs.internal.identity.ReplicatedAccess;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.ClientExtension;
import dev.dimension.endpoint.RoomExit;
import dev.dimension.endpoint.Subscription;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Keeps a client's world in step with the room that it is in. Replicas live beside the game's own entities, may be
 * given local components, and are deleted when the client leaves the room.
 *
 * <p>The world is changed, and hooks and predicted systems run, only inside {@code client.poll()}. Afterwards the
 * components hold the values to draw. Call every method on the thread that polls, or never at the same time as it.
 * {@link WorldAdapter#attach} makes one.
 *
 * @param <E> the ECS's entity
 */
public sealed class ClientWorld<E> extends ShownWorld<E> permits ClientReplication {
    private static final Duration MAX_INPUT_DELAY = Duration.ofMillis(250);

    final Client client;

    private final ReplicationSettings settings;
    private final ClientReplicator replicator;
    private final Subscription extension;

    ClientWorld(Client client, WorldAdapter<E> adapter, ReplicationSchema schema) {
        super(adapter, schema.compile(client.packets()));
        if (find(client).isPresent()) {
            throw new IllegalStateException("This client replicates a world already; close that replication first");
        }
        this.client = client;
        AdapterCheck.forClient(adapter, catalog);
        settings = new ReplicationSettings(catalog);
        replicator = new ClientReplicator(client, adapter, catalog, hooks, settings);
        extension = client.extend(new Extension());
    }

    /** The replication of a client, for code that did not attach it. */
    public static Optional<ClientWorld<?>> find(Client client) {
        return client.extension(ClientWorld.Extension.class).map(extension -> extension.owner());
    }

    /** Adds a system to predict with. Add the same systems, in the same order, as the room does. */
    @SuppressWarnings("unchecked")
    public ClientWorld<E> onStep(Consumer<WorldStep<E>> system) {
        hooks.addSystem(step -> system.accept((WorldStep<E>) step));
        return this;
    }

    /** Sets the input for the ticks that the next polls run, until it is set again. The values are copied. */
    public void setInput(Object input) {
        settings.setInput(input);
    }

    /**
     * Lets each input take effect this much later, rounded to ticks. The prediction then runs less far ahead, and other
     * players' inputs are known sooner, so there are fewer corrections. The default is zero.
     *
     * @throws IllegalArgumentException unless it is from 0 to 250 ms
     */
    public void setInputDelay(Duration delay) {
        if (delay.isNegative() || delay.compareTo(MAX_INPUT_DELAY) > 0) {
            throw new IllegalArgumentException("The input delay must be from 0 to 250 ms, but is " + delay);
        }
        settings.inputDelayNanos = delay.toNanos();
    }

    /**
     * Rolls back state that predicted systems keep outside the world, such as a physics engine's. {@code save} returns a
     * snapshot after each tick. {@code restore} gets the one of the tick that a rollback returns to, before the server's
     * values are put into the components.
     */
    public <S> Subscription addRollbackState(Supplier<S> save, Consumer<S> restore) {
        return hooks.addOutsideState(save, restore);
    }

    /**
     * Calls back when the room's schema cannot be matched, its data is bad, or its world passes {@link
     * #setMaxReplicaBytes}. The client then leaves that room.
     */
    public Subscription onFailure(Consumer<RuntimeException> listener) {
        return replicator.onFailure(listener);
    }

    /**
     * Limits the estimated memory that a room can make this client hold: its entities, their recent values, and what
     * waits to be shown. The default is half the heap, up to 1 GiB. Past it, {@link #onFailure} is called.
     *
     * @throws IllegalArgumentException if that is less than 1 MiB
     */
    public void setMaxReplicaBytes(long bytes) {
        if (bytes < 1 << 20) {
            throw new IllegalArgumentException("The replicas need a limit of at least 1 MiB, not " + bytes + " bytes");
        }
        settings.maxReplicaBytes = bytes;
    }

    /** With prediction off, all entities are shown at {@link #shownTick}. Inputs are still sent. */
    public void setPrediction(boolean on) {
        settings.isPredicting = on;
    }

    /** With interpolation off, entities jump to each update as it arrives. */
    public void setInterpolation(boolean on) {
        settings.isInterpolating = on;
    }

    /** See {@link #setPrediction}; on by default. */
    public boolean isPredicting() {
        return settings.isPredicting;
    }

    /** See {@link #setInterpolation}; on by default. */
    public boolean isInterpolating() {
        return settings.isInterpolating;
    }

    /** A copy of the newest values that the server has sent of this component, as for drawing a ghost. */
    public <T> Optional<T> serverState(E entity, Class<T> type) {
        return Optional.ofNullable(type.cast(replicator.session().serverState(entity, catalog.component(type))));
    }

    @Override
    public Optional<E> entity(int networkId) {
        return Optional.ofNullable(replicator.session().entity(networkId)).map(this::unwrap);
    }

    @Override
    public boolean isMine(E entity) {
        Replicated mark = ReplicatedAccess.find(adapter, entity);
        return mark != null && mark.isOwnedBy(replicator.peerId());
    }

    /** Whether this client shows the entity at {@link #predictedTick}, and not at {@link #shownTick}. */
    public boolean isPredicted(E entity) {
        return replicator.session().isPredicted(entity);
    }

    /** Whether all that was there to see when the client came is in its world. */
    public boolean isSynchronized() {
        return replicator.session().isSynchronized();
    }

    /** The room's tick that the predicted entities have reached. */
    public long predictedTick() {
        return replicator.session().predictedTick();
    }

    /** The room's tick, with its fraction, at which the predicted entities are shown. It is at most {@link #predictedTick}. */
    public double shownPredictedTick() {
        return replicator.session().shownPredictedTick();
    }

    /** The room's tick, with its fraction, at which all other entities are shown. */
    public double shownTick() {
        return replicator.session().shownTick();
    }

    /** The figures for an overlay or a log. */
    public ReplicationStats stats() {
        return replicator.session().stats();
    }

    @Override
    public void close() {
        extension.close();
        replicator.close();
    }

    /** Apart from the class itself, so that a game sees none of the hooks that are the client's to call. */
    private final class Extension implements ClientExtension {
        ClientWorld<E> owner() {
            return ClientWorld.this;
        }

        @Override
        public void onRoomLeft(RoomExit exit) {
            replicator.onRoomLeft();
        }

        @Override
        public void afterPoll() {
            replicator.advance();
        }
    }
}
