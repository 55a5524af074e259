package dev.dimension.ecs.internal.dominion;

import static dev.dimension.ecs.internal.dominion.Fields.field;
import static dev.dimension.ecs.internal.dominion.Fields.get;
import static dev.dimension.ecs.internal.dominion.Fields.set;
import static dev.dimension.ecs.internal.dominion.Fields.unusable;
import static java.util.Objects.requireNonNull;

import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.engine.CompositionRepository;
import dev.dominion.ecs.engine.DataComposition;
import dev.dominion.ecs.engine.EntityRepository;
import dev.dominion.ecs.engine.IntEntity;
import dev.dominion.ecs.engine.collections.ChunkedPool;
import dev.dominion.ecs.engine.system.Config;
import dev.dominion.ecs.engine.system.Logging;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Builds Dominion's own repository with small chunks and a sound class index.
 *
 * <p>Dominion ties the size of a chunk to the size of the chunk table, so every setting is heavy: small chunks need a
 * table of 32 MB, and large ones take megabytes for each archetype. It has no setting for small chunks with a small
 * table, so we swap in a pool that has both. This relies on the fields of Dominion 0.9.0.
 */
final class Storage {
    private static final int CHUNK_BITS = 8;
    static final int CHUNK_CAPACITY = 1 << CHUNK_BITS;
    private static final int MAX_CHUNKS = 1 << 14;
    /** Far more than one change of an entity adds. */
    private static final int SPARE_CHUNKS = 32;

    private static final int RECIPES = 16;
    /** The fewest that Dominion indexes with; fewer would read past the native memory that it allocates. */
    private static final int CLASS_INDEX_BITS = 14;
    /** The setting for which the pool that we throw away is smallest. */
    private static final int DISCARDED_CHUNK_BITS = 15;

    private static final Field COMPOSITIONS = field(EntityRepository.class, "compositions");
    private static final Field POOL = field(CompositionRepository.class, "pool");
    private static final Field ID_SCHEMA = field(CompositionRepository.class, "idSchema");
    private static final Field CHUNK_TABLE = field(ChunkedPool.class, "chunks");
    private static final Field LAST_CHUNK = field(ChunkedPool.class, "chunkIndex");
    private static final Field NODE_COMPOSITION = field(CompositionRepository.Node.class, "composition");

    static {
        loadLoggingQuietly();
    }

    private final EntityRepository repository;
    private final CompositionRepository compositions;
    private final ChunkedPool<IntEntity> pool;
    /** Of recent creations, by a hash of their types. Dominion takes several maps and a new key to find an archetype. */
    private final @Nullable Recipe[] recipes = new Recipe[RECIPES];

    private int tableLength;

    /** The archetype of components that come in some order, and the column of each. */
    private static final class Recipe {
        final DataComposition archetype;
        final Class<?>[] types;
        final int[] columns;

        Recipe(DataComposition archetype, Object[] components) {
            this.archetype = archetype;
            types = new Class<?>[components.length];
            columns = new int[components.length];
            for (int i = 0; i < components.length; i++) {
                types[i] = components[i].getClass();
                columns[i] = Entities.columnOf(archetype.getComponentTypes(), types[i]);
            }
        }

        boolean isFor(Object[] components) {
            boolean same = components.length == types.length;
            for (int i = 0; same && i < types.length; i++) {
                same = components[i].getClass() == types[i];
            }
            return same;
        }
    }

    Storage(String name) {
        // Level index 0 is the root level. Dominion's factory takes a new index for each world, and has only 1,024.
        var logging = new Logging.Context(name, 0);
        repository = new EntityRepository(
                name, CLASS_INDEX_BITS, DISCARDED_CHUNK_BITS, Config.DEFAULT_SYSTEM_TIMEOUT_SECONDS, logging);
        compositions = (CompositionRepository) requireNonNull(get(COMPOSITIONS, repository));
        compositions.getClassIndex().useUseFallbackMap();
        compositions.getPool().close();
        var ids = new ChunkedPool.IdSchema(
                CHUNK_BITS,
                MAX_CHUNKS,
                MAX_CHUNKS - 1,
                (MAX_CHUNKS - 1) << CHUNK_BITS,
                CHUNK_CAPACITY,
                CHUNK_CAPACITY - 1);
        pool = new ChunkedPool<>(ids, logging);
        resizeTable(2 * SPARE_CHUNKS);
        set(ID_SCHEMA, compositions, ids);
        set(POOL, compositions, pool);
        set(
                NODE_COMPOSITION,
                compositions.getRoot(),
                new DataComposition(compositions, pool, compositions.getClassIndex(), ids, logging));
    }

    EntityRepository repository() {
        return repository;
    }

    /** Files the components by type ourselves: Dominion's in-place sort misplaces five or more. */
    Entity create(Object[] components) {
        Recipe recipe = recipeFor(components);
        Object[] filed = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            filed[recipe.columns[i]] = components[i];
        }
        return recipe.archetype.createEntity(true, filed);
    }

    private Recipe recipeFor(Object[] components) {
        int hash = 0;
        for (Object component : components) {
            hash = 31 * hash + component.getClass().hashCode();
        }
        int place = Math.floorMod(hash, RECIPES);
        Recipe recipe = recipes[place];
        if (recipe == null || !recipe.isFor(components)) {
            recipe = new Recipe(compositions.getOrCreate(components), components);
            recipes[place] = recipe;
        }
        return recipe;
    }

    /** Follows each change of an entity. The whole table of chunks would be a quarter of a small room's memory. */
    void reserveChunks() {
        if (tableLength < MAX_CHUNKS && (Integer) requireNonNull(get(LAST_CHUNK, pool)) + SPARE_CHUNKS >= tableLength) {
            resizeTable(2 * tableLength);
        }
    }

    void reserveAllChunks() {
        if (tableLength < MAX_CHUNKS) {
            resizeTable(MAX_CHUNKS);
        }
    }

    private void resizeTable(int length) {
        set(CHUNK_TABLE, pool, Arrays.copyOf((Object[]) requireNonNull(get(CHUNK_TABLE, pool)), length));
        tableLength = length;
    }

    /** Loading Dominion's logging prints a banner and changes the format of the JDK's log; neither is ours to do. */
    private static void loadLoggingQuietly() {
        String banner = Config.getPropertyName(Config.SHOW_BANNER);
        String format = "java.util.logging.SimpleFormatter.format";
        String formatBefore = System.getProperty(format);
        String bannerBefore = System.setProperty(banner, "false");
        try {
            MethodHandles.lookup().ensureInitialized(Logging.class);
        } catch (IllegalAccessException e) {
            throw unusable(e);
        } finally {
            putBack(banner, bannerBefore);
            putBack(format, formatBefore);
        }
    }

    private static void putBack(String property, @Nullable String value) {
        if (value == null) {
            System.clearProperty(property);
        } else {
            System.setProperty(property, value);
        }
    }
}
