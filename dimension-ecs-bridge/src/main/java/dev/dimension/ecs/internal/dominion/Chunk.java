package dev.dimension.ecs.internal.dominion;

import static java.util.Objects.requireNonNull;

import dev.dominion.ecs.engine.IntEntity;
import dev.dominion.ecs.engine.collections.ChunkedPool;
import dev.dominion.ecs.engine.collections.ChunkedPool.LinkedChunk;
import dev.dominion.ecs.engine.collections.ChunkedPool.Tenant;
import dev.dominion.ecs.engine.collections.IntStack;
import java.lang.reflect.Field;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One of Dominion's chunks, which holds entities that have the same components. Its {@link EntityTable} guards it. */
final class Chunk {
    private static final Field TENANT_ID = Fields.field(Tenant.class, "id");
    private static final Field FREE_IDS = Fields.field(Tenant.class, "idStack");
    private static final Field FREE_IDS_BYTES = Fields.field(IntStack.class, "capacity");
    private static final Field COLUMNS = Fields.field(LinkedChunk.class, "multiDataArray");

    /** All chunks of one archetype have the same array. */
    final Class<?>[] types;

    /** Rises along a query: the oldest archetype comes first, so that the order follows from the game alone. */
    final long order;

    private final EntityTable table;
    private final LinkedChunk<IntEntity> stored;
    /** Null if its entities have fewer than two components. */
    private final Object @Nullable [][] columns;

    private volatile SafeEntity @Nullable [] members;

    /** Takes the chunk that this entity is in. */
    Chunk(EntityTable table, IntEntity entity) {
        this.table = table;
        stored = entity.getChunk();
        types = Entities.typesOf(entity);
        order = (long) (Integer) requireNonNull(Fields.get(TENANT_ID, stored.getTenant())) << 32 | indexOf(entity);
        columns = (Object[][]) Fields.get(COLUMNS, stored);
        trimColumns();
    }

    /** The number of the entity's chunk in its world. */
    static int indexOf(IntEntity entity) {
        return entity.getId() / Storage.CHUNK_CAPACITY;
    }

    /** One bit for each type. Different types may share a bit. */
    static long signatureOf(Class<?>[] types) {
        long signature = 0;
        for (Class<?> type : types) {
            signature |= 1L << type.hashCode();
        }
        return signature;
    }

    /** Its entities, in an array that never changes. A running query can so keep it while they come and go. */
    SafeEntity[] members() {
        SafeEntity[] known = members;
        return known != null ? known : listMembers();
    }

    /** Swaps one component of a member. Dominion's own way copies all the others out and in again. */
    void put(IntEntity entity, int column, Object component) {
        if (columns == null) {
            Entities.put(entity, component);
        } else {
            columns[column][entity.getId() % Storage.CHUNK_CAPACITY] = component;
        }
    }

    void noteOtherMembers() {
        members = null;
    }

    private SafeEntity[] listMembers() {
        synchronized (table) {
            var listed = new SafeEntity[stored.size()];
            for (int i = 0; i < listed.length; i++) {
                listed[i] = requireNonNull(table.find(stored.get(i)));
            }
            members = listed;
            return listed;
        }
    }

    /** Dominion makes each column as long as all of them together, and uses only its start. */
    private void trimColumns() {
        if (columns != null) {
            for (int i = 0; i < columns.length; i++) {
                columns[i] = Arrays.copyOf(columns[i], Storage.CHUNK_CAPACITY);
            }
        }
    }

    /** Dominion's stack of an archetype's free ids leaks its native memory each time it grows, so we grow it first. */
    void reserveFreeIds(int ids) {
        Tenant<IntEntity> tenant = stored.getTenant();
        var old = (IntStack) requireNonNull(Fields.get(FREE_IDS, tenant));
        if ((Integer) requireNonNull(Fields.get(FREE_IDS_BYTES, old)) >= ids * Integer.BYTES) {
            return;
        }
        int[] free = new int[old.size()];
        for (int i = free.length - 1; i >= 0; i--) {
            free[i] = old.pop();
        }
        var grown = new IntStack(ChunkedPool.IdSchema.DETACHED_BIT, 2 * ids * Integer.BYTES);
        for (int id : free) {
            grown.push(id);
        }
        Fields.set(FREE_IDS, tenant, grown);
        old.close();
    }
}
