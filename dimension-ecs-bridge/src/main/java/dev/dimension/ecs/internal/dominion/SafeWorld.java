package dev.dimension.ecs.internal.dominion;

import dev.dimension.core.internal.memory.WorkingSet;
import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Scheduler;
import dev.dominion.ecs.engine.IntEntity;
import dev.dominion.ecs.engine.PreparedComposition.NewEntityComposition;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Dominion's repository behind creation, deletion and queries that avoid its faults. */
public final class SafeWorld extends QueryableWorld implements WorkingSet.Member {
    private static final int MAX_CHUNKS_READ_AHEAD = 16;

    private final Storage storage = new Storage("dimension");
    private final Dominion engine = storage.repository();
    private final EntityTable table = new EntityTable(storage);
    private volatile boolean isClosed;

    @Override
    public String getName() {
        return engine.getName();
    }

    @Override
    public Entity createEntity(Object... components) {
        checkOpen();
        synchronized (table) {
            return table.add((IntEntity) storage.create(components));
        }
    }

    @Override
    public Entity createPreparedEntity(Composition.OfTypes withValues) {
        synchronized (table) {
            return table.add((IntEntity) engine.createPreparedEntity(withValues));
        }
    }

    @Override
    public Entity createEntityAs(Entity prefab, Object... components) {
        List<Object> all = new ArrayList<>(List.of(components));
        for (Class<?> type : Entities.typesOf(Entities.stored(prefab))) {
            all.add(prefab.get(type));
        }
        return createEntity(all.toArray());
    }

    @Override
    public boolean deleteEntity(Entity entity) {
        checkOpen();
        return entity instanceof SafeEntity safe ? safe.delete(engine) : Entities.delete(engine, entity);
    }

    @Override
    public boolean modifyEntity(Composition.Modifier modifier) {
        synchronized (table) {
            boolean modified = engine.modifyEntity(modifier);
            SafeEntity entity = modified ? table.find(((NewEntityComposition) modifier).entity()) : null;
            if (entity != null) {
                entity.refile();
            }
            return modified;
        }
    }

    @Override
    public Composition composition() {
        synchronized (table) {
            storage.reserveAllChunks(); // Preparing a composition adds a chunk, and tells nobody.
        }
        return SafeComposition.of(engine.composition());
    }

    @Override
    public Scheduler createScheduler() {
        return engine.createScheduler();
    }

    @Override
    <T> Results<T> query(Function<Cursor, Iterator<T>> results, Class<?>... selected) {
        return new Query<>(this, results, selected);
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public void close() {
        isClosed = true;
        engine.close();
    }

    @Override
    public void addTo(WorkingSet set) {
        EntityTable.Chunks chunks = table.chunks();
        set.add(this).add(table).add(chunks).add(chunks.signatures()).add(chunks.all());
        for (int i = 0; i < Math.min(chunks.all().length, MAX_CHUNKS_READ_AHEAD); i++) {
            Chunk chunk = chunks.all()[i];
            set.add(chunk).add(chunk.types).add(chunk.members());
        }
    }

    EntityTable.Chunks chunks() {
        checkOpen();
        return table.chunks();
    }

    boolean pollChanges(Consumer<Entity> action) {
        return table.pollChanges(action::accept);
    }
}
