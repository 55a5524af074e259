package dev.dimension.ecs;

import dev.dimension.ecs.internal.client.Hooks;
import dev.dimension.ecs.internal.client.NamedListener;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.world.EntityHandle;
import dev.dimension.ecs.internal.world.NamedComponents;
import dev.dimension.endpoint.Subscription;
import dev.dimension.packets.DynamicPacket;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A world of replicas for a game to draw: live in a {@link ClientWorld}, or from a clip in a {@link ClientReplay}. Sprites
 * and sounds that are wired to this class work with both. Call every method on the thread that owns the world.
 *
 * @param <E> the ECS's entity
 */
public abstract sealed class ShownWorld<E> implements AutoCloseable permits ClientWorld, ClientReplay {
    final WorldAdapter<E> adapter;
    final Catalog catalog;
    final Hooks hooks;

    ShownWorld(WorldAdapter<E> adapter, Catalog catalog) {
        this.adapter = adapter;
        this.catalog = catalog;
        hooks = new Hooks(catalog);
    }

    /** The world that holds the replicas. */
    public WorldAdapter<E> adapter() {
        return adapter;
    }

    /** Calls back when an entity appears, with all its components. A predicted spawn appears once, when predicted. */
    public Subscription onSpawn(Consumer<E> listener) {
        return hooks.onSpawn(entity -> listener.accept(unwrap(entity)));
    }

    /** Calls back just before an entity is deleted: it was despawned or left the view, or the client left the room or the replay. */
    public Subscription onDespawn(Consumer<E> listener) {
        return hooks.onDespawn(entity -> listener.accept(unwrap(entity)));
    }

    /** Calls back, when an entity has gained this component or its values have changed; live, at most once a poll. */
    public <T> Subscription onChange(Class<T> type, BiConsumer<E, ? super T> listener) {
        return hooks.onChange(type, (entity, component) -> listener.accept(unwrap(entity), component));
    }

    /** Calls back when an entity that stays has lost this component. */
    public Subscription onRemove(Class<?> type, Consumer<E> listener) {
        return hooks.onRemove(type, entity -> listener.accept(unwrap(entity)));
    }

    /** As {@link #onChange(Class, BiConsumer)}, for a {@linkplain Replicated#component component with no class}. */
    public Subscription onChange(String name, BiConsumer<E, DynamicPacket> listener) {
        return onNamed(name, (entity, component) -> {
            if (component != null) {
                listener.accept(unwrap(entity), component);
            }
        });
    }

    /** As {@link #onRemove(Class, Consumer)}, for a {@linkplain Replicated#component component with no class}. */
    public Subscription onRemove(String name, Consumer<E> listener) {
        return onNamed(name, (entity, component) -> {
            if (component == null) {
                listener.accept(unwrap(entity));
            }
        });
    }

    private Subscription onNamed(String name, BiConsumer<EntityHandle, @Nullable DynamicPacket> listener) {
        return NamedListener.add(
                hooks, EntityHandle.allWith(EntityHandle.erase(adapter), NamedComponents.class), name, listener);
    }

    /**
     * Calls back once for each event, with its tick, when the timeline of its entity, or the picture, reaches that tick. A
     * replay fires it while it shows the frame in which it fired live.
     */
    public <T> Subscription onEvent(Class<T> type, ObjLongConsumer<? super T> listener) {
        return hooks.onEvent(type, listener);
    }

    /**
     * Calls back for an event that this client predicted and fired, once it is clear that the server never emitted it. It
     * gets the same object as {@link #onEvent} did, or in a replay a new one with the same values.
     */
    public <T> Subscription onEventCancelled(Class<T> type, ObjLongConsumer<? super T> listener) {
        return hooks.onEventCancelled(type, listener);
    }

    /** The replica with this {@link Replicated#networkId()}, if it is in the world now. */
    public abstract Optional<E> entity(int networkId);

    /** Whether this is a replica, or a predicted spawn, that the client owns. In a replay that is the client that recorded it. */
    public abstract boolean isMine(E entity);

    /** Stops, and deletes the replicas. The world stays the game's, to close or to use again. */
    @Override
    public abstract void close();

    @SuppressWarnings("unchecked")
    final E unwrap(EntityHandle entity) {
        return (E) entity.unwrap();
    }
}
