package dev.dimension.ecs.internal.dominion;

import dev.dimension.ecs.internal.world.ChangeLog;
import dev.dominion.ecs.engine.IntEntity;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link SafeEntity} and the {@link Chunk} of a stored entity, and logs the changes. A safe entity keeps its state
 * itself, which frees Dominion's state id to hold its place here.
 *
 * <p>Parallel systems may change a world, so each change holds this table's monitor. Queries do without it.
 */
final class EntityTable {
    /** The chunks in the order of a query, and the signature of each. Neither array ever changes. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Chunks(Chunk[] all, long[] signatures) {}

    private final Storage storage;
    private final ChangeLog<SafeEntity> changes = new ChangeLog<>();
    private @Nullable SafeEntity[] places = new SafeEntity[16];
    private int[] free = new int[16];
    private int freeCount;
    private int used;
    private @Nullable Chunk[] chunksByIndex = new Chunk[16];
    private volatile Chunks chunks = new Chunks(new Chunk[0], new long[0]);

    EntityTable(Storage storage) {
        this.storage = storage;
    }

    Chunks chunks() {
        return chunks;
    }

    SafeEntity add(IntEntity stored) {
        int place = freeCount > 0 ? free[--freeCount] : used++;
        if (place == places.length) {
            places = Arrays.copyOf(places, 2 * place);
            free = Arrays.copyOf(free, 2 * place);
        }
        var entity = new SafeEntity(this, stored);
        places[place] = entity;
        stored.setStateId(place);
        entity.refile();
        return entity;
    }

    void remove(SafeEntity entity) {
        int place = entity.stored.getStateId();
        places[place] = null;
        free[freeCount++] = place;
    }

    /** Null for an entity of another world. */
    @Nullable
    SafeEntity find(IntEntity stored) {
        int place = stored.getStateId();
        SafeEntity entity = place >= 0 && place < places.length ? places[place] : null;
        return entity != null && entity.stored == stored ? entity : null;
    }

    Chunk chunkOf(IntEntity stored) {
        storage.reserveChunks();
        int index = Chunk.indexOf(stored);
        if (index >= chunksByIndex.length) {
            chunksByIndex = Arrays.copyOf(chunksByIndex, 2 * index);
        }
        Chunk chunk = chunksByIndex[index];
        if (chunk == null) {
            chunk = new Chunk(this, stored);
            chunksByIndex[index] = chunk;
            insert(chunk);
        }
        return chunk;
    }

    private void insert(Chunk chunk) {
        int count = chunks.all.length;
        Chunk[] all = Arrays.copyOf(chunks.all, count + 1);
        long[] signatures = Arrays.copyOf(chunks.signatures, count + 1);
        int at = count;
        for (; at > 0 && all[at - 1].order > chunk.order; at--) {
            all[at] = all[at - 1];
            signatures[at] = signatures[at - 1];
        }
        all[at] = chunk;
        signatures[at] = Chunk.signatureOf(chunk.types);
        chunks = new Chunks(all, signatures);
        long siblings =
                Arrays.stream(all).filter(other -> other.types == chunk.types).count();
        chunk.reserveFreeIds((int) siblings * Storage.CHUNK_CAPACITY);
    }

    void noteChange(SafeEntity entity) {
        changes.add(entity, used - freeCount);
    }

    synchronized boolean pollChanges(Consumer<SafeEntity> action) {
        return changes.poll(action);
    }
}
