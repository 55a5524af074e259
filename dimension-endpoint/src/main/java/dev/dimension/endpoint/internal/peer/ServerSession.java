package dev.dimension.endpoint.internal.peer;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.core.internal.connection.Connection;
import dev.dimension.core.internal.memory.WorkingSet;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.SendStatus;
import dev.dimension.endpoint.internal.download.FileTransfers;
import dev.dimension.endpoint.internal.link.LinkPump;
import dev.dimension.endpoint.internal.link.LiveLink;
import dev.dimension.endpoint.internal.session.Control;
import dev.dimension.endpoint.internal.session.Inbound;
import dev.dimension.endpoint.internal.session.Outgoing;
import dev.dimension.endpoint.internal.session.ResumeToken;
import dev.dimension.endpoint.internal.session.Session;
import dev.dimension.endpoint.internal.session.SessionStreams;
import dev.dimension.endpoint.internal.session.TurnContext;
import dev.dimension.packets.APacket;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.MalformedPacketException;
import dev.dimension.packets.basics.AdiosServer;
import dev.dimension.packets.basics.HiClient;
import dev.dimension.packets.internal.types.LocalTypes;
import dev.dimension.packets.internal.types.RemoteTypes;
import dev.dimension.packets.internal.value.References;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The server's side of a session: it greets the client, passes on what that says, and ends. {@link SessionResumption},
 * {@link SessionMigration} and {@link RoomMembership} do what comes in between. For its I/O thread, except where noted.
 */
public final class ServerSession extends Session {
    private static final Logger LOG = LoggerFactory.getLogger(ServerSession.class);
    private static final SocketAddress NOWHERE = new InetSocketAddress("0.0.0.0", 0);

    private final PeerContext server;
    private final ServerPeer peer;
    private final RoomMembership membership = new RoomMembership(this);
    private final String logName;
    private final SessionResumption resumption;
    private final SessionMigration migration;
    private final HoldRequests holds;
    private final FileTransfers files;
    private final SessionMemory memory;
    private final MatchmakingThrottle throttle;
    private volatile SocketAddress lastAddress = NOWHERE;

    ServerSession(PeerContext server, ServerPeer peer, LinkPump pump, ResumeToken token) {
        super(server.runtime().context(), pump);
        this.server = server;
        this.peer = peer;
        this.logName = Long.toString(peer.id());
        this.resumption = new SessionResumption(server.peers(), this, token);
        this.migration = new SessionMigration(server.peers(), this);
        this.files = new FileTransfers(this, server.lobby().downloads());
        this.holds = new HoldRequests(server, this);
        this.memory = new SessionMemory(server);
        this.throttle = new MatchmakingThrottle(server, peer);
    }

    @Override
    public ServerPeer peer() {
        return peer;
    }

    @Override
    public SendStatus sendPacket(Outgoing message, @Nullable Object room, @Nullable TurnContext turn) {
        PeerRoom watched = membership.isSpectator() ? membership.room() : null;
        if (watched != null && watched.equals(room) && watched.holdForSpectator(peer, message)) {
            return SendStatus.ACCEPTED;
        }
        return sendUndelayed(message, room, turn);
    }

    public SendStatus sendUndelayed(Outgoing message, @Nullable Object room, @Nullable TurnContext turn) {
        return send(message, room, TurnContext.flusher(turn));
    }

    @Override
    public String logName() {
        return logName;
    }

    /** Does not go by way of the peer, which the I/O thread has not in its cache. */
    @Override
    public @Nullable References references() {
        PeerRoom room = membership.room();
        TurnContext turn = TurnContext.current();
        // In another room's turn, a reference is to that room's world, in which this player is not.
        boolean isElsewhere =
                turn != null && turn.room() != null && !turn.room().equals(room);
        return room == null || isElsewhere ? null : room.referencesOf(peer.id());
    }

    @Override
    public boolean isIn(Object room) {
        return room.equals(membership.room());
    }

    public SessionResumption resumption() {
        return resumption;
    }

    public SessionMigration migration() {
        return migration;
    }

    RoomMembership membership() {
        return membership;
    }

    public SessionMemory memory() {
        return memory;
    }

    FileTransfers files() {
        return files;
    }

    HoldRequests holds() {
        return holds;
    }

    /** Any thread may call. */
    SocketAddress address() {
        LiveLink link = link();
        return link == null ? lastAddress : link.read(Connection::remoteAddress);
    }

    /** Says where the player of an imported room last was. */
    public void restoreAddress(SocketAddress address) {
        lastAddress = address;
    }

    /** Starts new streams on a link, and greets the client. */
    public void begin(LiveLink link, RemoteTypes clientTypes, DataObject response, boolean entersRoom) {
        LocalTypes types = encoder().types();
        memory.releaseShared();
        setStreams(new SessionStreams(this, clientTypes, types.revision(), null));
        greet(link, types.statementSince(0), response, entersRoom);
        files.handleNewOtherEnd();
    }

    @Override
    public void addTo(WorkingSet set) {
        super.addTo(set);
        set.add(membership).add(holds).add(memory);
    }

    void greet(LiveLink link, byte[] types, DataObject response, boolean entersRoom) {
        HiClient hello = new HiClient();
        hello.types = types;
        hello.response = response;
        hello.resumeToken = resumption.token().toBytes();
        hello.peerId = peer.id();
        hello.entering = entersRoom;
        hello.protocolRevision = protocolRevision();
        setLink(link);
        try {
            byte[] bytes = encoder().encodeGreeting(hello);
            link.change(connection -> connection.sendHello(pump().nanoTime(), bytes));
        } catch (IllegalArgumentException e) {
            LOG.error("The initial response cannot be sent", e);
            fail(new Disconnect(DisconnectReason.INTERNAL_ERROR, ""));
        }
        if (!migration.isPaused()) {
            attach();
        }
    }

    @Override
    public void onClosed(LiveLink link, Disconnect why) {
        if (why.reason() == DisconnectReason.TIMED_OUT && !membership.grace().isZero() && !hasEnded()) {
            resumption.handleLoss(membership.grace());
            return;
        }
        forgetLink();
        end(
                why,
                switch (why.reason()) {
                    case CLOSED_BY_PEER -> LeaveReason.CLOSED_BY_PEER;
                    case TIMED_OUT -> LeaveReason.TIMED_OUT;
                    case SERVER_CLOSING -> LeaveReason.SERVER_CLOSING;
                    default -> LeaveReason.DISCONNECTED;
                });
    }

    void forgetLink() {
        lastAddress = address();
        setLink(null);
    }

    /** Ends the session after delivering what was sent. Any thread may call. */
    public void close(Disconnect why, LeaveReason reason) {
        outbox().seal();
        execute(() -> {
            drain();
            LiveLink link = link();
            if (end(why, reason) && link != null) {
                link.close(why);
            }
        });
    }

    @Override
    public void fail(Disconnect why) {
        LiveLink link = link();
        forgetLink();
        if (end(why, LeaveReason.DISCONNECTED)) {
            LOG.info("Peer {} at {} is disconnected: {}", peer.id(), lastAddress, why);
        }
        if (link != null) {
            link.abandon(why);
        }
    }

    /** Ends the session, and has its room and the server tell the game. Returns false if it had ended before. */
    boolean end(Disconnect why, LeaveReason reason) {
        boolean isFirst = endUnannounced(why);
        if (isFirst) {
            membership.handleEnd(reason, () -> {
                server.lobby().announceDisconnect(peer, why);
                server.peers().identities().release(peer);
            });
        }
        return isFirst;
    }

    boolean endUnannounced(Disconnect why) {
        if (!markEnded(why)) {
            return false;
        }
        resumption.handleEnd();
        holds.failAll(disconnected());
        files.failAll(why);
        migration.handlePrepared();
        server.peers().remove(peer);
        memory.release();
        return true;
    }

    @Override
    protected void route(Inbound message) {
        if (hasEnded()) {
            message.splitInto(Inbound::release);
            return;
        }
        requireNotHeld();
        membership.route(message, server.lobby().endpoint(), pump().afterBatch());
    }

    private void ask(Control request) {
        if (!hasEnded()) {
            throttle.handle(request, Objects.requireNonNull(streams()));
        }
    }

    private void requireNotHeld() {
        if (holds.isHeld() && !hasEnded()) {
            throw new MalformedPacketException("The client sent something while it was held");
        }
    }

    @Override
    protected void handleControl(Control control) {
        switch (control.kind()) {
            case MEMBERSHIP_ACK -> membership.handleEcho(control.fields().getInt("stay"));
            case HELD -> holds.handleHeld();
            case PREPARED -> migration.handlePrepared();
            case JOIN, LEAVE -> {
                requireNotHeld();
                ask(control);
            }
            case LIST, WATCH -> ask(control);
            default -> files.handleControl(control);
        }
    }

    @Override
    protected void handleGoodbye(@Nullable APacket packet) {
        if (!(packet instanceof AdiosServer)) {
            throw new MalformedPacketException("The control channel carries a packet other than AdiosServer");
        }
        end(new Disconnect(DisconnectReason.CLOSED_BY_PEER, ""), LeaveReason.CLOSED_BY_PEER);
        // A client that says goodbye and then keeps its connection alive must not keep its session on the server.
        LiveLink link = link();
        if (link != null) {
            pump().schedule(
                            context().protocol().closeDeadline().toNanos(),
                            () -> link.abandon(disconnected().disconnect()));
        }
    }

    @Override
    protected RemoteTypes handleTypesReset() {
        throw new MalformedPacketException("A client cannot reset its types");
    }

    @Override
    protected void handleTypesStated(RemoteTypes types) {
        memory.handleTypesStated(types);
    }

    @Override
    protected void handleShared(Outgoing message, long backlogBytes) {
        memory.handleShared(message, backlogBytes);
    }

    @Override
    protected void handleReleased(byte[] message) {
        memory.handleReleased(message);
    }

    @Override
    protected long unwrittenBytes() {
        return files.bufferedBytes();
    }

    @Override
    protected void handleBuffered(long streamBytes) {
        if (!hasEnded() && !memory.rebook(streamBytes)) {
            execute(() -> fail(new Disconnect(DisconnectReason.SEND_OVERFLOW, "The server's buffers are full")));
        }
    }
}
