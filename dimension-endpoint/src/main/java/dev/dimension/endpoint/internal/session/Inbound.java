package dev.dimension.endpoint.internal.session;

import dev.dimension.core.internal.stream.MessageRun;
import dev.dimension.core.internal.stream.Streams;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.RequestException;
import dev.dimension.endpoint.RequestFailure;
import dev.dimension.endpoint.internal.dispatch.QueueItem;
import dev.dimension.endpoint.internal.dispatch.Responder;
import dev.dimension.packets.APacket;
import dev.dimension.packets.IncompatiblePacketsException;
import dev.dimension.packets.MalformedPacketException;
import dev.dimension.packets.internal.types.RemoteTypes;
import dev.dimension.packets.internal.value.WireInput;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A received message on its way to the game. Until it is released, it counts against its sender's flow credit.
 *
 * <p>Up to the receive queue it may lead others of the same frame, which become objects only as they are taken.
 */
public final class Inbound implements QueueItem, Responder {
    private static final int OBJECT_BYTES = 64;

    private final SessionStreams source;
    private final RemoteTypes types;
    private final byte[] bytes;
    private final byte offset;
    private final int requestId;
    private final boolean isDroppable;
    private final long receivedAtNanos;
    private boolean isStray;
    private boolean isDecoded;
    private @Nullable APacket packet;
    private @Nullable MessageRun followers;

    /** Wraps a message whose packet starts at {@code offset}. The request id is 0 for a plain packet. */
    public Inbound(
            SessionStreams source, byte[] bytes, int offset, int requestId, boolean isDroppable, long receivedAtNanos) {
        this.source = source;
        this.types = source.remoteTypes();
        this.bytes = bytes;
        this.offset = (byte) offset;
        this.requestId = requestId;
        this.isDroppable = isDroppable;
        this.receivedAtNanos = receivedAtNanos;
    }

    /** Wraps the first of some plain, reliable packets, which leads the others. */
    Inbound(SessionStreams source, RemoteTypes types, MessageRun run, long receivedAtNanos) {
        this.source = source;
        this.types = types;
        this.bytes = run.remove();
        this.offset = 0;
        this.requestId = 0;
        this.isDroppable = false;
        this.receivedAtNanos = receivedAtNanos;
        this.followers = run.isEmpty() ? null : run;
    }

    /** Parts with the messages that this one leads, and returns the first of them, which then leads the rest. */
    public @Nullable Inbound pollFollower() {
        if (followers == null) {
            return null;
        }
        var next = new Inbound(source, types, followers, receivedAtNanos);
        next.isStray = isStray;
        followers = null;
        return next;
    }

    /** Passes on this message and then each that it leads, one by one. */
    public void splitInto(Consumer<? super Inbound> taker) {
        for (Inbound message = this; message != null; ) {
            Inbound next = message.pollFollower();
            taker.accept(message);
            message = next;
        }
    }

    public Session session() {
        return source.session();
    }

    /** Returns the player who sent it. Only a server may ask. */
    public Peer sender() {
        return Objects.requireNonNull(session().peer());
    }

    public long receivedAtNanos() {
        return receivedAtNanos;
    }

    SessionStreams source() {
        return source;
    }

    int cost() {
        return Streams.cost(bytes.length);
    }

    public boolean isDroppable() {
        return isDroppable;
    }

    public boolean isRequest() {
        return requestId != 0;
    }

    /** Returns whether it was meant for a room that its sender has left. */
    public boolean isStray() {
        return isStray;
    }

    public boolean isFromCorruptSource() {
        return source.isCorrupt();
    }

    public void markStray() {
        isStray = true;
    }

    public int footprint() {
        return bytes.length + OBJECT_BYTES;
    }

    public String typeName() {
        return Objects.requireNonNullElse(types.nameOf(RemoteTypes.indexOf(bytes, offset)), "?");
    }

    /** Returns the packet, or null if its type is unknown here or its bytes are bad, which ends the session. */
    public @Nullable APacket decode() {
        return decode(new WireInput(bytes));
    }

    /** The same, with an input that the caller uses again and again: a new one is larger than most packets. */
    public @Nullable APacket decode(WireInput input) {
        if (!isDecoded && !source.isCorrupt()) {
            isDecoded = true;
            try {
                packet = types.decode(input.restart(bytes, offset), receivedAtNanos, session());
            } catch (MalformedPacketException | IncompatiblePacketsException e) {
                source.handleBadInput(e);
            }
            if (packet != null && session().traffic().isWatched()) {
                session().traffic().onPacketReceived(typeName(), bytes.length);
            }
        }
        return packet;
    }

    /** Gives the sender its credit back. Answering a request does so too. */
    public void release() {
        if (!isDroppable) {
            source.credit(cost());
        }
    }

    /** Releases a message that nobody handles, and tells a requester so. */
    public void discard() {
        if (isRequest()) {
            fail(new RequestException(RequestFailure.NO_HANDLER, "Nothing answers " + typeName()));
        } else {
            release();
        }
    }

    @Override
    public void reply(@Nullable APacket response) {
        source.answer(
                response == null
                        ? Envelope.done(requestId)
                        : Envelope.response(requestId, session().encoder().encode(response, session())));
        release();
    }

    @Override
    public void fail(RequestException error) {
        source.answer(Envelope.failure(requestId, error));
        release();
    }
}
