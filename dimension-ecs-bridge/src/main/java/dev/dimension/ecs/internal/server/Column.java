package dev.dimension.ecs.internal.server;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.schema.FieldScanner;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The components of one type that are read at each send. They lie side by side with a shadow of their fields, so that one
 * that has not changed costs a look at it and nothing else.
 */
final class Column {
    final ComponentType type;

    private final @Nullable FieldScanner scanner;
    private final Prefetcher prefetcher = new Prefetcher();
    private final int width;
    private final boolean isImmutable;
    /** Null for an immutable one that has been read. */
    private @Nullable Object[] components = {};

    private @Nullable ComponentHistory[] histories = {};
    private long[] shadow = {};
    private int size;

    Column(ComponentType type, @Nullable FieldScanner scanner) {
        this.type = type;
        this.scanner = scanner;
        isImmutable = type.isImmutable();
        width = scanner == null ? 0 : type.size();
    }

    /** Adds the history, or takes the component that it has now. */
    void put(ComponentHistory history, boolean readsNow, ChangeFinder finder) {
        boolean isNew = history.placeInColumn < 0;
        if (isNew) {
            if (size == histories.length) {
                resize(Math.max(4, size + size / 2));
            }
            history.placeInColumn = size;
            histories[size++] = history;
        }
        components[history.placeInColumn] = history.component == history.immutableRead ? null : history.component;
        if (isNew || readsNow) {
            read(history.placeInColumn, history.component, FieldScanner.CHANGED, finder);
        }
    }

    void remove(ComponentHistory history) {
        int place = history.placeInColumn;
        ComponentHistory last = requireNonNull(histories[--size]);
        last.placeInColumn = place;
        histories[place] = last;
        components[place] = components[size];
        System.arraycopy(shadow, size * width, shadow, place * width, width);
        histories[size] = null;
        components[size] = null;
        history.placeInColumn = -1;
        if (histories.length > 64 && size < histories.length / 4) {
            resize(histories.length / 2);
        }
    }

    private void resize(int capacity) {
        components = Arrays.copyOf(components, capacity);
        histories = Arrays.copyOf(histories, capacity);
        shadow = Arrays.copyOf(shadow, capacity * width);
    }

    void scan(ChangeFinder finder) {
        if (scanner == null || isImmutable) {
            for (int i = 0; i < size; i++) {
                Object component = components[i];
                if (component != null) {
                    read(i, component, 0, finder);
                }
            }
            return;
        }
        for (int first = 0; first < size; first += Long.SIZE) {
            scanBlock(scanner, first, Math.min(Long.SIZE, size - first), finder);
        }
    }

    private void scanBlock(FieldScanner fields, int first, int count, ChangeFinder finder) {
        long changed = 0;
        long unread = 0;
        for (int i = 0; i < count; i++) {
            int found = fields.scan(requireNonNull(components[first + i]), shadow, (first + i) * width);
            changed |= (long) (found & FieldScanner.CHANGED) << i;
            unread |= (found & FieldScanner.UNREAD) == 0 ? 0 : 1L << i;
        }
        changed &= ~unread;
        prefetcher.loadHistories(histories, first, changed);
        for (long left = changed; left != 0; left &= left - 1) {
            int place = first + Long.numberOfTrailingZeros(left);
            finder.capture(requireNonNull(histories[place]), shadow, place * width);
        }
        // Last, as reading may throw. The next scan would not find the changed ones again.
        for (long left = unread; left != 0; left &= left - 1) {
            finder.capture(requireNonNull(histories[first + Long.numberOfTrailingZeros(left)]));
        }
    }

    private void read(int place, Object component, int assumed, ChangeFinder finder) {
        int found = assumed | (scanner == null ? FieldScanner.UNREAD : scanner.scan(component, shadow, place * width));
        if (found == FieldScanner.CHANGED) {
            finder.capture(requireNonNull(histories[place]), shadow, place * width);
        } else if (found != 0) {
            finder.capture(requireNonNull(histories[place]));
        }
        if (isImmutable) {
            components[place] = null;
            requireNonNull(histories[place]).immutableRead = component;
        }
    }
}
