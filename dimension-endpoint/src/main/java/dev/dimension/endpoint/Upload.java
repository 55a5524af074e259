package dev.dimension.endpoint;

import java.util.concurrent.CompletableFuture;

/** A file that this side sends. Any thread may call. Only the engine implements this interface, which may gain methods. */
public interface Upload extends FileTransfer {
    /**
     * Completes when the receiver has the file and its handler's stage has completed, or fails with a
     * {@link DownloadException}. That happens on the thread of the room or server that began the upload, or else on a
     * background thread.
     */
    CompletableFuture<Void> done();
}
