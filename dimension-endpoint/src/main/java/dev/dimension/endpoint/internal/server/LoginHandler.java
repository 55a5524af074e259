package dev.dimension.endpoint.internal.server;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.endpoint.Admission;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Login;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.Subscription;
import dev.dimension.endpoint.internal.dispatch.Futures;
import dev.dimension.endpoint.internal.link.LinkOwner;
import dev.dimension.endpoint.internal.link.LiveLink;
import dev.dimension.endpoint.internal.matchmaking.Moves;
import dev.dimension.endpoint.internal.peer.LoginMemoryBudget;
import dev.dimension.endpoint.internal.peer.PeerRegistry;
import dev.dimension.endpoint.internal.peer.ServerPeer;
import dev.dimension.endpoint.internal.runtime.ServerRuntime;
import dev.dimension.endpoint.internal.session.ResumeToken;
import dev.dimension.endpoint.internal.session.SessionStreams;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.IncompatiblePacketsException;
import dev.dimension.packets.MalformedPacketException;
import dev.dimension.packets.basics.HiServer;
import dev.dimension.packets.internal.types.RemoteTypes;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns a new link until its {@code HiServer} has made it a new session or resumed one. For the link's I/O thread. */
final class LoginHandler implements LinkOwner {
    private static final Logger LOG = LoggerFactory.getLogger(LoginHandler.class);

    /** What a login needs of its server. */
    record Context(
            ServerRuntime runtime,
            LoginMemoryBudget loginMemory,
            Lobby lobby,
            PeerRegistry peers,
            Moves moves,
            BooleanSupplier isDraining,
            BooleanSupplier isHosting) {}

    private final Context server;
    private final LiveLink link;
    private final RemoteTypes types;
    private final Subscription deadline;
    private Subscription booking = () -> {};
    private long piecesBytes;
    private int protocolRevision;
    private boolean isDone;

    private LoginHandler(Context server, LiveLink link) {
        this.server = server;
        this.link = link;
        this.types = new RemoteTypes(server.runtime().context().packets(), false);
        this.deadline = link.pump()
                .schedule(
                        server.runtime().settings().authenticationTimeout().toNanos(),
                        () -> refuse(DisconnectReason.REFUSED, "The login took too long"));
    }

    static void greet(Context server, LiveLink link) {
        server.runtime().warmUp().note("connection");
        link.setOwner(new LoginHandler(server, link));
        link.change(connection -> {});
    }

    @Override
    public void onFlushed(LiveLink flushed, long nowNanos) {
        if (!isDone && !bookPieces(link.connection().helloHeldBytes())) {
            refuse(LoginMemoryBudget.NO_SPACE);
        }
    }

    private boolean bookPieces(long bytes) {
        boolean fits = server.loginMemory().tryRebook(piecesBytes, bytes);
        piecesBytes = fits ? bytes : piecesBytes;
        return fits;
    }

    @Override
    public void onHello(LiveLink from, byte[] bytes) {
        bookPieces(0);
        try {
            if (!(types.decode(bytes, 0, link.receivedAtNanos()) instanceof HiServer hello)) {
                throw new MalformedPacketException("The first message is not a HiServer");
            }
            protocolRevision = hello.protocolRevision;
            if (!hello.resumeStreams) {
                types.accept(hello.types);
            }
            if (hello.resumeToken.length > 0 || hello.resumeStreams) {
                resume(ResumeToken.fromBytes(hello.resumeToken), hello.resumeStreams);
            } else {
                authenticate(hello.request);
            }
        } catch (MalformedPacketException | IncompatiblePacketsException e) {
            refuse(SessionStreams.reasonFor(e));
        }
    }

    private void authenticate(DataObject request) {
        if (refuseIfShut()
                || (!server.peers().identities().mayReplace() && refuseIfFull())
                || refuseIfAddressIsFull()) {
            return;
        }
        Subscription booked = server.loginMemory().tryBook(request, types);
        if (booked == null) {
            refuse(LoginMemoryBudget.NO_SPACE);
            return;
        }
        booking = booked;
        Futures.then(
                server.lobby().authenticate(new Login(request, link.connection().remoteAddress())),
                admission -> link.pump().execute(() -> admit(request, admission)),
                error -> {
                    LOG.error("The authentication hook failed", error);
                    link.pump().execute(() -> refuse(DisconnectReason.REFUSED, "The login could not be checked"));
                });
    }

    private void admit(DataObject request, Admission admission) {
        if (admission.refusal().isPresent()) {
            refuse(DisconnectReason.REFUSED, admission.refusal().get());
        } else if (server.peers().identities().hasPlace(admission.identity()) || !refuseIfFull()) {
            takePlace(request, admission);
        }
    }

    private void takePlace(DataObject request, Admission admission) {
        if (!refuseIfShut()
                && !refuseIfAddressIsFull()
                && !server.peers()
                        .identities()
                        .admit(
                                admission.identity(),
                                () -> begin(request, admission),
                                link.pump()::execute,
                                () -> takePlace(request, admission))) {
            refuse(DisconnectReason.REFUSED, "You are logged in somewhere else");
        }
    }

    private ServerPeer begin(DataObject request, Admission admission) {
        finish();
        ServerPeer peer =
                server.peers().create(link.pump(), link.connection().remoteAddress(), admission.identity(), request);
        peer.session().memory().takeOver(booking);
        peer.session().agreeOnProtocol(protocolRevision);
        peer.setAttachment(admission.attachment().orElse(null));
        peer.session().begin(link, types, admission.response(), admission.room().isPresent());
        server.moves().delay(peer, server.lobby().announceConnect(peer));
        admission.room().ifPresent(room -> seat(peer, room));
        return peer;
    }

    private void seat(ServerPeer peer, RoomRequest room) {
        Futures.then(
                server.moves().order(List.of(peer), room, null),
                seated -> {},
                refusal -> peer.session()
                        .close(
                                new Disconnect(DisconnectReason.REFUSED, String.valueOf(refusal.getMessage())),
                                LeaveReason.DISCONNECTED));
    }

    private void resume(ResumeToken token, boolean keepsStreams) {
        ServerPeer peer = server.peers().bySecret(token.secret());
        if (peer == null) {
            refuse(server.peers().explainAbsence(token.secret()));
        } else if (finish()) {
            link.setOwner(LinkOwner.NOBODY);
            peer.session().resumption().resume(link, token, keepsStreams ? null : types, protocolRevision);
        }
    }

    private boolean refuseIfShut() {
        if (server.isDraining().getAsBoolean()) {
            refuse(DisconnectReason.SERVER_CLOSING, "");
        } else if (!server.isHosting().getAsBoolean()) {
            refuse(DisconnectReason.NOT_A_HOST, "");
        }
        return isDone;
    }

    private boolean refuseIfFull() {
        if (server.peers().size() + server.peers().identities().replacing()
                >= server.runtime().settings().connectionLimits().maxConnections()) {
            refuse(DisconnectReason.SERVER_FULL, "");
        }
        return isDone;
    }

    /** It holds for one who replaces a session too, since that session may count towards another address. */
    private boolean refuseIfAddressIsFull() {
        if (server.peers().countFrom(link.connection().remoteAddress())
                >= 2L * server.runtime().settings().connectionLimits().maxConnectionsPerAddress()) {
            refuse(DisconnectReason.TOO_MANY_FROM_ADDRESS, ""); // A held seat has no connection for the gate to count.
        }
        return isDone;
    }

    private void refuse(DisconnectReason reason, String detail) {
        refuse(new Disconnect(reason, detail));
    }

    private void refuse(Disconnect why) {
        if (finish()) {
            booking.close();
            LOG.debug("Refused {}: {}", link.connection().remoteAddress(), why);
            link.abandon(why);
        }
    }

    private boolean finish() {
        boolean isFirst = !isDone;
        isDone = true;
        deadline.close();
        bookPieces(0);
        return isFirst;
    }

    @Override
    public void onClosed(LiveLink closed, Disconnect why) {
        if (finish()) {
            booking.close();
        }
    }
}
