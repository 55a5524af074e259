package dev.dimension.endpoint.internal.peer;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.endpoint.DisconnectedException;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.internal.link.LiveLink;
import dev.dimension.endpoint.internal.session.ResumeToken;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.internal.types.RemoteTypes;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a session that has lost its link, until its client returns on another or its time is up. For the session's I/O thread, except where noted. */
public final class SessionResumption {
    /** How long a client has to follow its room to another server. */
    public static final Duration FOLLOW_TIME = Duration.ofSeconds(30);

    private final PeerRegistry peers;
    private final ServerSession session;
    private final Expiry expiry;

    private volatile ResumeToken token;

    SessionResumption(PeerRegistry peers, ServerSession session, ResumeToken token) {
        this.peers = peers;
        this.session = session;
        this.expiry = new Expiry(session);
        this.token = token;
    }

    public ResumeToken token() {
        return token;
    }

    /**
     * Takes the session to a new link, and to that link's thread. Any thread may call.
     *
     * @param freshTypes the types of a new process, or null for the process that has the streams
     */
    public void resume(LiveLink link, ResumeToken presented, @Nullable RemoteTypes freshTypes, int revision) {
        session.execute(() -> {
            Disconnect refusal = refusalOf(presented, freshTypes != null);
            if (refusal != null) {
                link.pump().execute(() -> link.abandon(refusal));
            } else if (session.pump() != link.pump()) {
                dropLink(new Disconnect(DisconnectReason.REPLACED, ""));
                session.moveTo(link.pump());
                resume(link, presented, freshTypes, revision);
            } else if (link.isOpen() && freshTypes != null && !session.memory().tryBook(freshTypes)) {
                link.abandon(LoginMemoryBudget.NO_SPACE);
            } else if (link.isOpen()) {
                dropLink(new Disconnect(DisconnectReason.REPLACED, ""));
                takeUp(link, freshTypes, revision);
            }
        });
    }

    private @Nullable Disconnect refusalOf(ResumeToken presented, boolean fresh) {
        if (session.hasEnded()) {
            return peers.explainAbsence(presented.secret());
        }
        if (!fresh && session.streams() == null) {
            return ResumeToken.ROLLED_BACK;
        }
        if (fresh && session.migration().isPaused()) {
            return new Disconnect(DisconnectReason.SERVER_FULL, "The room is moving");
        }
        if (fresh && session.holds().isHeld()) {
            return new Disconnect(DisconnectReason.SERVER_FULL, "The player is moving");
        }
        return fresh || presented.generation() == token.generation()
                ? null
                : new Disconnect(DisconnectReason.REPLACED, "");
    }

    private void takeUp(LiveLink link, @Nullable RemoteTypes freshTypes, int revision) {
        expiry.cancel();
        PeerRoom room;
        if (freshTypes == null) {
            room = session.membership().setState(RoomMembership.Entry.CONNECTED);
            session.greet(
                    link, new byte[0], Objects.requireNonNull(session.streams()).describeOrigin(), false);
        } else {
            DisconnectedException replaced = new DisconnectedException(new Disconnect(DisconnectReason.REPLACED, ""));
            session.failRequests(replaced);
            session.holds().failAll(replaced);
            session.agreeOnProtocol(revision);
            room = session.membership().restart();
            // After the restart, so that what another thread sends on seeing this generation is not dropped.
            token = new ResumeToken(token.secret(), token.generation() + 1);
            session.begin(link, freshTypes, new DataObject(), room != null);
        }
        if (room != null) {
            room.post(() -> room.seating().handleReturn(session.peer(), freshTypes != null));
        }
    }

    /** Gives up a link that still seems alive, as when its client turns up on another. */
    private void dropLink(Disconnect why) {
        LiveLink link = session.link();
        if (link != null) {
            link.abandon(why);
            handleLoss(
                    session.membership().grace().isZero()
                            ? FOLLOW_TIME
                            : session.membership().grace());
        }
    }

    void handleLoss(Duration wait) {
        session.forgetLink();
        expireAfter(wait);
        session.membership().handleDrop();
    }

    void handleEnd() {
        expiry.cancel();
    }

    /** Ends the session unless it has a link by then. */
    void expireAfter(Duration wait) {
        expiry.set(wait, () -> {
            if (session.link() == null) {
                session.end(new Disconnect(DisconnectReason.TIMED_OUT, ""), LeaveReason.GRACE_EXPIRED);
            }
        });
    }
}
