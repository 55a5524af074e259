package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.schema.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The first step of a send: finds what has changed, with no help from the game, and adds it to the histories. */
final class ChangeFinder {
    private final EntityRegistry registry;
    private final SendRates rates;
    private final @Nullable Column[] columns;
    /** The entities that are not dormant; kept only for a world that does not report other components. */
    private final List<ServerEntity> unreported = new ArrayList<>();

    private final List<ServerEntity> justSpawned = new ArrayList<>();
    private final List<Page> changedPages = new ArrayList<>();
    private final List<Object> components = new ArrayList<>();
    private final Consumer<Object> addComponent = components::add;
    private final Row scratch;
    private final boolean isReported;
    private Page newestPage = new Page(0);
    private long tick;
    private int depth;

    ChangeFinder(EntityRegistry registry, SendRates rates) {
        this.registry = registry;
        this.rates = rates;
        columns = new Column[registry.catalog.components().size()];
        scratch = new Row(registry.catalog.maxSlots());
        isReported = registry.world.reportsComponents();
    }

    /** Follows a refresh. After an exception the next call does again what this one began. */
    void find(long now) {
        tick = now;
        rates.prepare();
        depth = rates.historyDepth();
        justSpawned.forEach(entity -> entity.spawner = null);
        justSpawned.clear();
        List<ServerEntity> gone = registry.gone();
        for (int i = 0; i < gone.size(); i++) {
            stopReading(gone.get(i));
            Page.remove(gone.get(i));
        }
        unreported.forEach(registry::touch);
        List<ServerEntity> touched = registry.touched();
        for (int i = 0; i < touched.size(); i++) {
            if (!touched.get(i).isGone) {
                look(touched.get(i));
            }
        }
        for (Column column : columns) {
            if (column != null && rates.isDue(column.type, tick)) {
                column.scan(this);
            }
        }
    }

    private void look(ServerEntity entity) {
        components.clear();
        entity.entity.forEachComponent(addComponent);
        ComponentHistory[] before = entity.histories;
        if (!entity.setComponents(components, registry.catalog) && entity.firstTick != ComponentHistory.NEVER) {
            stopReading(entity); // Its values are those of its next life.
            return;
        }
        for (int i = 0; before != entity.histories && i < before.length; i++) {
            if (entity.historyOf(before[i].type) != before[i]) {
                stopReading(before[i]);
            }
        }
        if (entity.spawner != null) {
            justSpawned.add(entity);
        }
        entity.readMarker(tick);
        if (entity.placedRevision != entity.revision) {
            place(entity);
        }
        setUnreported(entity, !isReported && !entity.isDormant);
        for (ComponentHistory history : entity.histories) {
            look(entity, history);
        }
    }

    private void look(ServerEntity entity, ComponentHistory history) {
        if (!history.isLive()) {
            if (!history.isCaptured()) {
                capture(history);
            }
            return;
        }
        if (entity.isDormant) {
            stopReading(history);
            long references = registry.referencesRead();
            capture(history);
            if (references == registry.referencesRead()) {
                return; // One that names another entity stays awake: it changes when its target goes.
            }
        }
        columnOf(history.type).put(history, entity.isRevised, this);
    }

    private void place(ServerEntity entity) {
        entity.placedRevision = entity.revision;
        Page.remove(entity);
        if (newestPage.isFull()) {
            newestPage = new Page(newestPage.number + 1);
        }
        newestPage.add(entity);
    }

    private Column columnOf(ComponentType type) {
        Column column = columns[type.index()];
        if (column == null) {
            column = new Column(type, registry.catalog.scannerOf(type));
            columns[type.index()] = column;
        }
        return column;
    }

    private void stopReading(ServerEntity entity) {
        setUnreported(entity, false);
        for (ComponentHistory history : entity.histories) {
            stopReading(history);
        }
    }

    private void stopReading(ComponentHistory history) {
        if (history.placeInColumn >= 0) {
            columnOf(history.type).remove(history);
        }
    }

    private void setUnreported(ServerEntity entity, boolean isListed) {
        if (isListed && entity.placeInUnreported < 0) {
            entity.placeInUnreported = unreported.size();
            unreported.add(entity);
        } else if (!isListed && entity.placeInUnreported >= 0) {
            ServerEntity last = unreported.get(unreported.size() - 1);
            last.placeInUnreported = entity.placeInUnreported;
            unreported.set(last.placeInUnreported, last);
            unreported.remove(unreported.size() - 1);
            entity.placeInUnreported = -1;
        }
    }

    /** Reads the component, and notes its values. */
    void capture(ComponentHistory history) {
        history.read(history.component, scratch, registry.context);
        if (history.add(scratch, tick, depth)) {
            note(history);
        }
    }

    /** Notes plain values that have been read already. */
    void capture(ComponentHistory history, long[] plain, int at) {
        if (history.add(plain, at, scratch, tick, depth)) {
            note(history);
        }
    }

    private void note(ComponentHistory history) {
        Page page = requireNonNull(history.page);
        long bit = 1L << history.placeInPage;
        if (page.changedForOwner == 0) {
            changedPages.add(page);
        }
        page.changedForOwner |= bit;
        page.changedForOthers |= history.isFor(false) ? bit : 0;
    }

    /** Marks each changed entity as dirty for the clients that have it. */
    void announce() {
        for (int i = 0; i < changedPages.size(); i++) {
            changedPages.get(i).announceChanges();
        }
    }

    /** Ends the send. */
    void finish() {
        for (int i = 0; i < changedPages.size(); i++) {
            changedPages.get(i).changedForOwner = 0;
            changedPages.get(i).changedForOthers = 0;
            changedPages.get(i).prefetched = 0;
        }
        changedPages.clear();
        registry.clearTouchedAndGone();
    }
}
