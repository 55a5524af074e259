package dev.dimension.endpoint.internal.save;

import dev.dimension.endpoint.RoomExtension;
import dev.dimension.endpoint.Subscription;
import dev.dimension.endpoint.internal.room.RoomEngine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Saves a room to its file after each period, and once more before it closes. For the room's thread. */
public final class Autosave implements RoomExtension, Subscription {
    private static final Logger LOG = LoggerFactory.getLogger(Autosave.class);

    private final RoomEngine engine;
    private final SaveFiles files;
    private final Path file;
    private final List<Subscription> parts = new ArrayList<>();
    private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

    /** Starts. It closes {@code claim}, which is the file's, when it ends. */
    public Autosave(RoomEngine engine, SaveFiles files, Path file, Duration period, Subscription claim) {
        this.engine = engine;
        this.files = files;
        this.file = file;
        parts.add(claim);
        parts.add(engine.schedule(null, period, period, this::saveUnlessBusy));
        parts.add(engine.extend(this));
    }

    /** Ends the room's autosave to that file, if it has one. */
    public static void stop(RoomEngine engine, Path file) {
        Path key = SaveFiles.keyOf(file);
        for (RoomExtension extension : engine.extensions().toList()) {
            if (extension instanceof Autosave autosave
                    && SaveFiles.keyOf(autosave.file).equals(key)) {
                autosave.close();
            }
        }
    }

    private void saveUnlessBusy() {
        if (last.isDone()) {
            save();
        }
    }

    /** The room may stay a while for delayed spectators, and must not keep the file from the next room meanwhile. */
    @Override
    public void beforeClose() {
        save();
        close();
    }

    private void save() {
        try {
            last = files.save(engine, file, this::report);
            last.getNow(null); // Throws if the job was refused, and so never runs to report that.
        } catch (RuntimeException e) {
            report(e);
        }
    }

    /** Not through the room's policy for errors: closing it would lose all since the last good save. */
    private void report(Exception error) {
        LOG.error("Room {} was not saved to {}", engine.listing().name(), file, error);
    }

    @Override
    public void onDispose() {
        close();
    }

    @Override
    public void close() {
        parts.forEach(Subscription::close);
    }
}
