package dev.dimension.endpoint;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** A file that this side receives. Any thread may call. Only the engine implements this interface, which may gain methods. */
public interface Download extends FileTransfer {
    /**
     * Completes with the file in the cache's folder once its hash has been checked, or fails with a
     * {@link DownloadException}. That happens on a server's own thread, and for a client on a background thread. Read the
     * file or copy it: the cache deletes it when it needs the space.
     */
    CompletableFuture<Path> file();
}
