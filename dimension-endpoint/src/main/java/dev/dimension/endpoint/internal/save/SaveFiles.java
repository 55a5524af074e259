package dev.dimension.endpoint.internal.save;

import dev.dimension.endpoint.Subscription;
import dev.dimension.endpoint.internal.room.RoomEngine;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that one server saves its rooms to. Any thread may call; reading and writing block. */
public final class SaveFiles {
    private static final int LOCKS = 64;

    /** A save, or with no room a deletion. Each equals only itself. */
    private static final class Change {
        final @Nullable SavedRoom room;

        Change(@Nullable SavedRoom room) {
            this.room = room;
        }
    }

    /** What is on its way to each file, oldest first. Jobs may start in any order, so one that succeeds ends those before it. */
    private final Map<Path, List<Change>> pending = new HashMap<>();

    private final Set<Path> autosaved = ConcurrentHashMap.newKeySet();
    private final Object[] locks = Stream.generate(Object::new).limit(LOCKS).toArray();

    static Path keyOf(Path file) {
        return file.toAbsolutePath().normalize();
    }

    private Object lockOf(Path key) {
        return locks[Math.floorMod(key.hashCode(), LOCKS)];
    }

    /** Keeps other rooms from autosaving to the file, until the subscription is closed. */
    public Subscription claim(Path file) {
        Path key = keyOf(file);
        if (!autosaved.add(key)) {
            throw new IllegalStateException("Another room saves itself to " + file + " already");
        }
        var isReleased = new AtomicBoolean();
        return () -> {
            if (!isReleased.getAndSet(true)) {
                autosaved.remove(key);
            }
        };
    }

    /** Takes the room's state now, and writes it off the room's thread. For that thread, on which the future completes. */
    public CompletableFuture<Void> save(RoomEngine engine, Path file, Consumer<IOException> onFailure) {
        Path key = keyOf(file);
        SavedRoom room = SavedRoom.of(engine);
        return this.<@Nullable Void>offload(engine, key, new Change(room), () -> null, () -> {
            try {
                replace(key, room.toBytes());
                return null;
            } catch (IOException | RuntimeException e) {
                var named = new IOException("Cannot save to " + file + ", which stays as it was: " + e, e);
                onFailure.accept(named);
                throw named;
            }
        });
    }

    /** For the room's thread, on which the future completes. */
    public CompletableFuture<Boolean> delete(RoomEngine engine, Path file) {
        Path key = keyOf(file);
        return offload(engine, key, new Change(null), () -> false, () -> Files.deleteIfExists(key));
    }

    /** Does the work, unless a later change of the file is on the disk by then. */
    private <T extends @Nullable Object> CompletableFuture<T> offload(
            RoomEngine engine, Path key, Change change, Callable<T> ifOvertaken, Callable<T> work) {
        begin(key, change);
        CompletableFuture<T> done = engine.host().offload(() -> {
            synchronized (lockOf(key)) {
                boolean hasSucceeded = false;
                try {
                    T result = (pendingOf(key).contains(change) ? work : ifOvertaken).call();
                    hasSucceeded = true;
                    return result;
                } finally {
                    end(key, change, hasSucceeded);
                }
            }
        });
        if (done.isCompletedExceptionally()) { // The job was refused.
            end(key, change, false);
        }
        return done;
    }

    private synchronized void begin(Path key, Change change) {
        pending.computeIfAbsent(key, none -> new ArrayList<>()).add(change);
    }

    private synchronized List<Change> pendingOf(Path key) {
        return List.copyOf(pending.getOrDefault(key, List.of()));
    }

    private synchronized void end(Path key, Change change, boolean withThoseBefore) {
        List<Change> changes = pending.get(key);
        if (changes != null && changes.contains(change)) {
            int place = changes.indexOf(change);
            changes.subList(withThoseBefore ? 0 : place, place + 1).clear();
            if (changes.isEmpty()) {
                pending.remove(key);
            }
        }
    }

    /** The name changes hands in one step, and only after the bytes are on the disk. */
    private static void replace(Path file, byte[] bytes) throws IOException {
        Path folder = Files.createDirectories(Objects.requireNonNullElse(file.getParent(), file));
        Path temporary = folder.resolve(file.getFileName() + ".tmp");
        try {
            Files.write(temporary, bytes); // With SYNC it would wait for the disk after every 8 KiB.
            try (FileChannel written = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** Sees the last save or deletion by a room that has just closed, even if that is still on its way to the disk. */
    public SavedRoom read(Path file) throws IOException {
        Path key = keyOf(file);
        synchronized (lockOf(key)) {
            List<Change> changes = pendingOf(key);
            if (!changes.isEmpty()) {
                SavedRoom newest = changes.get(changes.size() - 1).room;
                if (newest == null) {
                    throw new NoSuchFileException(file.toString());
                }
                return newest;
            }
            if (Files.size(file) > SavedRoom.MAX_BYTES) {
                throw new IOException(file + " is larger than the 512 MiB that a saved room may have");
            }
            if (Files.isDirectory(file)) {
                throw new IOException(file + " is a folder, not a saved room");
            }
            return SavedRoom.fromBytes(Files.readAllBytes(file), file.toString());
        }
    }
}
