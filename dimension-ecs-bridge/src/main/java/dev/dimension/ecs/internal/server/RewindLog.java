package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.schema.FieldSwapper;
import dev.dimension.ecs.internal.schema.Original;
import dev.dimension.ecs.internal.schema.Part;
import dev.dimension.ecs.internal.schema.Row;
import dev.dimension.ecs.internal.world.EntityHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The components that one rewind changes, and their present values. It holds the objects themselves as well as their
 * entities, since the query may take an object off its entity while something else still uses it.
 */
final class RewindLog {
    private final EntityRegistry registry;
    private final Row scratch;
    /** The first {@link #size} are in use; the rest wait for a later rewind. */
    private final List<Entry> entries = new ArrayList<>();

    private int size;
    private int slots;
    private Row present = new Row(0);
    private Row past = new Row(0);
    private @Nullable RuntimeException failure;

    private static final class Entry {
        /** Its nested objects, and the component itself if its entity has lost it. */
        final List<Part> parts = new ArrayList<>(0);
        /** Those that the query has not written to. */
        final List<Part> stillInThePast = new ArrayList<>(0);

        @Nullable
        ComponentHistory history;

        @Nullable
        Object component;

        /** Null where nothing that the game could change goes back as a copy. */
        @Nullable
        Original original;

        /** Null where it must be read and written the ordinary way. */
        @Nullable
        FieldSwapper swapper;

        int at;
        boolean isReplaced;

        ComponentHistory history() {
            return requireNonNull(history);
        }

        Object component() {
            return requireNonNull(component);
        }

        boolean[] mask() {
            return history().type.smoothing().mask();
        }
    }

    RewindLog(EntityRegistry registry) {
        this.registry = registry;
        scratch = new Row(registry.catalog.maxSlots());
    }

    int size() {
        return size;
    }

    ComponentHistory historyAt(int index) {
        return entries.get(index).history();
    }

    /** Notes a component's present. Add all before moving any, since entities may share an object. */
    void add(ComponentHistory history, Object component, @Nullable FieldSwapper swapper) {
        ComponentType type = history.type;
        if (slots + type.size() > present.numbers.length) {
            var grown = new Row(2 * (slots + type.size()));
            grown.copy(0, present, 0, slots);
            present = grown;
            past = new Row(grown.numbers.length);
        }
        if (swapper == null) {
            type.read(component, present, slots, type.smoothing().mask(), registry.context);
        } else {
            swapper.read(component, present.numbers, slots);
        }
        if (size == entries.size()) {
            entries.add(new Entry());
        }
        Entry entry = entries.get(size++);
        entry.history = history;
        entry.component = component;
        entry.swapper = swapper;
        entry.at = slots;
        slots += type.size();
        if (type.smoothing().hasNestedObjects()) {
            type.listParts(component, entry.parts);
            entry.original = swapper == null ? type.originalOf(component) : null;
        }
    }

    /** Gives the component at that index the values at the start of the row. */
    void moveBack(int index, Row shown) {
        Entry entry = entries.get(index);
        System.arraycopy(
                shown.numbers, 0, past.numbers, entry.at, entry.history().type.size());
        Object written = write(entry, entry.component(), past);
        if (entry.original != null) {
            entry.original.noteStandIns(written);
        }
    }

    /**
     * Puts all right, and empties the log. Replacements go first: one may be another entity's object, whose own present
     * must win. If the game's code throws, as a record's constructor may, the rest is still put right.
     */
    void moveForward() {
        boolean isUsual = true;
        for (int i = 0; i < size; i++) {
            Entry entry = entries.get(i);
            entry.isReplaced =
                    entry.history().entity.entity.get(entry.history().type.type()) != entry.component;
            isUsual &= !entry.isReplaced && entry.swapper != null && entry.parts.isEmpty();
        }
        if (isUsual) {
            for (int i = 0; i < size; i++) {
                write(entries.get(i), entries.get(i).component(), present);
            }
        } else {
            forEach(this::findPartsInThePast);
            forEach(this::forgetReplacedCopies);
            forEach(this::restoreReplacement);
            forEach(this::restoreOwn);
            forEach(this::restoreParts);
            forEach(this::putBackOriginals);
        }
        clear();
        RuntimeException thrown = failure;
        failure = null;
        if (thrown != null) {
            throw thrown;
        }
    }

    private void forEach(Consumer<Entry> step) {
        for (int i = 0; i < size; i++) {
            try {
                step.accept(entries.get(i));
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
    }

    /** An object that the query has written to, or that a pool has taken back, may be in new use. */
    private void findPartsInThePast(Entry entry) {
        ComponentType type = entry.history().type;
        if (entry.isReplaced) {
            if (registry.world.pool(type.type()) != null) {
                return;
            }
            type.listItself(entry.component(), entry.parts);
        }
        for (int i = 0; i < entry.parts.size(); i++) {
            if (entry.parts.get(i).holds(past, entry.at, entry.mask(), registry.context)) {
                entry.stillInThePast.add(entry.parts.get(i));
            }
        }
    }

    private void forgetReplacedCopies(Entry entry) {
        if (entry.original != null) {
            withCurrentComponent(entry, entry.original::forgetReplaced);
        }
    }

    private void restoreReplacement(Entry entry) {
        if (entry.isReplaced) {
            withCurrentComponent(entry, component -> restore(entry, component));
        }
    }

    private void putBackOriginals(Entry entry) {
        Original original = entry.original;
        if (original == null) {
            return;
        }
        withCurrentComponent(entry, component -> {
            // One that is still in the past, as when a record has refused its present, must not pass that on.
            if (entry.history().type.matches(component, present, entry.at, entry.mask(), registry.context)) {
                Object wanted = original.putBack(component, entry.mask());
                if (wanted != component) {
                    entry.history().entity.entity.put(wanted);
                }
            }
        });
    }

    /** Acts on the component that the entity has by now, if any, even if the query has disabled the entity. */
    private static void withCurrentComponent(Entry entry, Consumer<Object> action) {
        EntityHandle entity = entry.history().entity.entity;
        if (entity.isDeleted()) {
            return;
        }
        boolean wasEnabled = entity.isEnabled();
        try {
            Object component = entity.setEnabled(true).get(entry.history().type.type());
            if (component != null) {
                action.accept(component);
            }
        } finally {
            entity.setEnabled(wasEnabled);
        }
    }

    private void restoreOwn(Entry entry) {
        if (!entry.isReplaced) {
            restore(entry, entry.component());
        }
    }

    private void restoreParts(Entry entry) {
        for (int i = 0; i < entry.stillInThePast.size(); i++) {
            entry.stillInThePast.get(i).write(present, entry.at, entry.mask(), registry.context);
        }
    }

    private void restore(Entry entry, Object component) {
        for (int i = 0; i < entry.parts.size(); i++) {
            if (entry.parts.get(i).isNull()) { // What the query has put there has no present but its own.
                entry.history().type.read(component, scratch, 0, entry.mask(), registry.context);
                entry.parts.get(i).copy(scratch, present, entry.at);
            }
        }
        write(entry, component, present);
    }

    private Object write(Entry entry, Object component, Row row) {
        if (entry.swapper != null) {
            entry.swapper.write(component, row.numbers, entry.at);
            return component;
        }
        Object written = entry.history().type.write(component, row, entry.at, entry.mask(), registry.context);
        if (written != component) {
            entry.history().entity.entity.put(written);
        }
        return written;
    }

    private void clear() {
        for (int i = 0; i < size; i++) {
            Entry entry = entries.get(i);
            entry.history = null;
            entry.component = null;
            entry.original = null;
            entry.parts.clear();
            entry.stillInThePast.clear();
        }
        size = 0;
        slots = 0;
    }
}
