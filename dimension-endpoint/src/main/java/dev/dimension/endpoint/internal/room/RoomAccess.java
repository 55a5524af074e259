package dev.dimension.endpoint.internal.room;

import dev.dimension.endpoint.Room;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What replication needs of a room beyond its API. {@link Room} installs it, so before any room exists. */
public abstract class RoomAccess {
    private static @Nullable RoomAccess installed;

    protected RoomAccess() {}

    public static void install(RoomAccess access) {
        installed = access;
    }

    public static RoomAccess get() {
        return Objects.requireNonNull(installed);
    }

    /** Whether the room was loaded, has been saved, or autosaves, here or before it moved. */
    public abstract boolean isKept(Room room);

    /** The format of the recording that is being played through the room, or 0 in a live room. */
    public abstract int replayedFormat(Room room);

    /** As {@link RoomEngine#deferToTick}. */
    public abstract void deferToTick(Room room, String packetName);
}
