package dev.dimension.endpoint;

/** One side's view of a file that is under way. Any thread may call. Only the engine implements this interface, which may gain methods. */
public interface FileTransfer {
    /** Returns the name that the sender gave. It is that side's own text, so do not use it as a path. */
    String name();

    /** Returns the size of the file. */
    long sizeBytes();

    /** Returns the SHA-256 of the file, as 64 hexadecimal digits in lower case. */
    String hash();

    /** Returns how much of the file the receiver has stored, what it had from before included. */
    long doneBytes();

    /** Returns the share that is done, from 0 to 1, for a loading bar. */
    default double fraction() {
        return sizeBytes() == 0 ? 1 : (double) doneBytes() / sizeBytes();
    }

    /** Ends the transfer on both sides as {@link DownloadFailure#CANCELLED}. The receiver keeps what it has, for another try. */
    void cancel();
}
