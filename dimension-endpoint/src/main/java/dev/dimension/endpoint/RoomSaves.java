package dev.dimension.endpoint;

import dev.dimension.endpoint.internal.save.Autosave;
import dev.dimension.endpoint.internal.save.RoomLoader;
import dev.dimension.endpoint.internal.save.SaveFiles;
import dev.dimension.endpoint.internal.save.SavedRoom;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Saves a room while it plays, and loads it after a restart or in a later build. A save holds the room's kind, options, code,
 * metadata, tick, randomness and bots, and what {@code onSave} of the room and of each extension gives. It holds no player
 * and no session. Settings and timers are those of the loading build's {@code onCreate}, which runs before {@code onRestore}.
 *
 * <p>Call the methods that take a room on that room's thread; any thread may call the others.
 */
public final class RoomSaves {
    private RoomSaves() {}

    /**
     * Opens a room that outlives its server. It is loaded from the file, or made by the request if there is no file. It then
     * stays open when it is empty, and {@linkplain #autosave saves itself} there.
     *
     * @param request a {@link RoomRequest#create}
     * @return the room once it takes players; fails as {@link #load(Server, Path)} does, or if the first save does, and
     *     leaves the file alone
     * @throws IllegalStateException if another room of this server autosaves to the file
     */
    public static CompletableFuture<RoomInfo> open(Server server, RoomRequest request, Path file, Duration period) {
        if (request.mode() != RoomRequest.Mode.CREATE) {
            throw new IllegalArgumentException("A saved room is a new one: use RoomRequest.create(kind)");
        }
        return server.core.runtime().forCaller(loader(server).open(request, file, Require.positive("period", period)));
    }

    /**
     * Saves to the file after each period, and before the room closes, unless it has failed. A save that fails is logged, and
     * the room plays on. A period is passed over while the save before is still being written.
     *
     * @return stops the saving
     * @throws IllegalStateException if another room of this server autosaves to the file
     */
    public static Subscription autosave(Room room, Path file, Duration period) {
        Require.positive("period", period);
        if (room.isReplay()) {
            return () -> {};
        }
        SaveFiles files = room.server().saveFiles;
        var autosave = new Autosave(room.engine(), files, file, period, files.claim(file));
        room.engine().markKept();
        return autosave;
    }

    /**
     * Returns the room's state as it is now.
     *
     * @throws IllegalStateException if its {@code onSave} gives null, or the save would pass 512 MiB
     */
    public static byte[] save(Room room) {
        return SavedRoom.of(room.engine()).toBytes();
    }

    /**
     * Takes the room's state now, and writes it off the room's thread. The file is replaced in one step, so a crash or a full
     * disk leaves the save before. Missing folders are made. A replay writes nothing.
     *
     * @return completes on the room's thread, or never if the room is gone by then; fails with an {@link IOException}
     * @throws IllegalStateException if the room's {@code onSave} gives null
     */
    public static CompletableFuture<Void> save(Room room, Path file) {
        return room.isReplay()
                ? new CompletableFuture<>()
                : room.server().saveFiles.save(room.engine(), file, error -> {});
    }

    /**
     * Deletes a save off the room's thread, as when the match is over. If the room saves itself to that file, by {@link
     * #open} or {@link #autosave}, it stops. Saves and deletions take effect in the order of their calls.
     *
     * @return whether it has deleted a file; completes on the room's thread, or never if the room is gone by then
     */
    public static CompletableFuture<Boolean> delete(Room room, Path file) {
        if (room.isReplay()) {
            return new CompletableFuture<>();
        }
        Autosave.stop(room.engine(), file);
        return room.server().saveFiles.delete(room.engine(), file);
    }

    /**
     * Makes a new room from a save. It has a new id, and waits for its first player without a limit.
     *
     * @return the room; fails, leaving nothing behind, with an {@link IOException} if the save is damaged, is of a later
     *     format or does not fit this build, and with a {@link JoinException} if the server cannot make such a room
     */
    public static CompletableFuture<RoomInfo> load(Server server, byte[] save) {
        byte[] bytes = save.clone();
        String name = "The data";
        return server.core.runtime().forCaller(loader(server).load(() -> SavedRoom.fromBytes(bytes, name), name));
    }

    /** As {@link #load(Server, byte[])}, from a file. A missing one gives a {@link java.nio.file.NoSuchFileException}. */
    public static CompletableFuture<RoomInfo> load(Server server, Path file) {
        return server.core.runtime().forCaller(loader(server).load(() -> server.saveFiles.read(file), file.toString()));
    }

    private static RoomLoader loader(Server server) {
        return new RoomLoader(server.core.runtime(), server.core.directory(), server.saveFiles);
    }
}
