package dev.dimension.endpoint.internal.client;

import static dev.dimension.core.internal.backport.Backports.failedFuture;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.endpoint.Asset;
import dev.dimension.endpoint.ClientState;
import dev.dimension.endpoint.Destination;
import dev.dimension.endpoint.DisconnectedException;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.RequestException;
import dev.dimension.endpoint.RequestFailure;
import dev.dimension.endpoint.SendStatus;
import dev.dimension.endpoint.Upload;
import dev.dimension.endpoint.internal.download.FileTransfers;
import dev.dimension.endpoint.internal.link.LinkOwner;
import dev.dimension.endpoint.internal.link.LinkPump;
import dev.dimension.endpoint.internal.link.LiveLink;
import dev.dimension.endpoint.internal.session.Control;
import dev.dimension.endpoint.internal.session.Inbound;
import dev.dimension.endpoint.internal.session.Outgoing;
import dev.dimension.endpoint.internal.session.ProtocolRevision;
import dev.dimension.endpoint.internal.session.ResumeToken;
import dev.dimension.endpoint.internal.session.Session;
import dev.dimension.endpoint.internal.session.SessionStreams;
import dev.dimension.endpoint.internal.session.TurnContext;
import dev.dimension.endpoint.platform.Transport;
import dev.dimension.packets.APacket;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.IncompatiblePacketsException;
import dev.dimension.packets.MalformedPacketException;
import dev.dimension.packets.basics.AdiosServer;
import dev.dimension.packets.basics.HiClient;
import dev.dimension.packets.basics.HiServer;
import dev.dimension.packets.internal.types.RemoteTypes;
import dev.dimension.packets.internal.value.References;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The client's side of a session: what it says on each connection that its {@link Connector} gets it, and what
 * the server's control messages mean. For its I/O thread, except for the public methods.
 */
public final class ClientSession extends Session {
    private static final Disconnect CLOSED = new Disconnect(DisconnectReason.CLOSED, "");

    private final ClientSessions client;
    private final ClientRooms rooms;
    private final FileTransfers files;
    private final Connector connector;
    private final ServerClock clock = new ServerClock();
    private final CompletableFuture<DataObject> connected = new CompletableFuture<>();
    private final AtomicReference<ClientState> state = new AtomicReference<>(ClientState.CONNECTING);
    private volatile @Nullable ResumeToken token;
    private volatile long peerId;
    private DataObject request;
    private @Nullable DataObject responseAwaitingRoom;
    private long lastRestoredAt;
    private int statedRevision;
    private boolean isHeld;

    ClientSession(
            ClientSessions client,
            Transport transport,
            LinkPump pump,
            Destination destination,
            DataObject request,
            @Nullable ResumeToken token) {
        super(client.context(), pump);
        this.client = client;
        this.files = new FileTransfers(this, client.downloads());
        this.rooms = new ClientRooms(client, this);
        this.connector = new Connector(client, this, transport, destination);
        this.request = request;
        this.token = token;
    }

    @Override
    public @Nullable References references() {
        return client.events().references();
    }

    public ClientRooms rooms() {
        return rooms;
    }

    public Upload upload(Asset asset) {
        return files.upload(asset, client.completer());
    }

    public ServerClock clock() {
        return clock;
    }

    public ClientState state() {
        return Objects.requireNonNull(state.get());
    }

    public long peerId() {
        return peerId;
    }

    public Optional<String> resumeToken() {
        return Optional.ofNullable(token).map(ResumeToken::toText);
    }

    public Optional<Destination> server() {
        return peerId == 0 ? Optional.empty() : Optional.of(connector.destination());
    }

    @Override
    public @Nullable Peer peer() {
        return null;
    }

    @Override
    public String logName() {
        return "server";
    }

    @Override
    public boolean isIn(Object room) {
        return false;
    }

    /** The packet waits for the client's next flush, also if a room's turn sends it, as that of a bot may. */
    @Override
    public SendStatus sendPacket(Outgoing message, @Nullable Object room, @Nullable TurnContext turn) {
        if (client.events().isPollingALeftRoom()) {
            return SendStatus.CLOSED;
        }
        return serverLacks(message) ? SendStatus.UNKNOWN_TYPE : send(checked(message), null, null);
    }

    public <R> CompletableFuture<R> requestPacket(Outgoing message, Class<R> response, Duration timeout) {
        if (serverLacks(message)) {
            return failedFuture(
                    new RequestException(RequestFailure.NO_HANDLER, "The server has no type " + message.type()));
        }
        return request(message, response, timeout, client.completer());
    }

    private boolean serverLacks(Outgoing message) {
        SessionStreams streams = streams();
        return streams != null && !hasEnded() && !streams.remoteTypes().knows(message.type());
    }

    CompletableFuture<DataObject> open() {
        execute(() -> {
            client.events().postState(ClientState.CONNECTING);
            setHolding(true);
            connector.dial();
        });
        return connected;
    }

    boolean hasLoggedIn() {
        return connected.isDone();
    }

    boolean hasLink() {
        return link() != null;
    }

    /** Says {@code HiServer} on a new connection. */
    void greet(LiveLink link) {
        if (connector.isNewServer()) {
            clock.restart(link.connection().clockOffsetNanos(pump().nanoTime()));
        }
        setLink(link);
        HiServer hello = new HiServer();
        hello.protocolRevision = ProtocolRevision.CURRENT;
        hello.resumeStreams = streams() != null;
        hello.resumeToken = token == null ? new byte[0] : token.toBytes();
        if (!hello.resumeStreams) {
            statedRevision = encoder().types().revision();
            hello.types = encoder().types().statementSince(0);
            hello.request = request;
        }
        try {
            byte[] bytes = encoder().encodeGreeting(hello);
            link.change(connection -> connection.sendHello(pump().nanoTime(), bytes));
        } catch (IllegalArgumentException tooLarge) {
            fail(new Disconnect(DisconnectReason.INTERNAL_ERROR, String.valueOf(tooLarge.getMessage())));
        }
    }

    @Override
    public void onHello(LiveLink link, byte[] bytes) {
        try {
            RemoteTypes types = new RemoteTypes(context().packets(), true);
            if (!(types.decode(bytes, 0, link.receivedAtNanos()) instanceof HiClient hello)) {
                throw new MalformedPacketException("The first message is not a HiClient");
            }
            token = ResumeToken.fromBytes(hello.resumeToken);
            peerId = hello.peerId;
            int lastRevision = protocolRevision();
            agreeOnProtocol(hello.protocolRevision);
            SessionStreams kept = streams();
            long restoredAt = kept == null ? 0 : hello.response.getLong(SessionStreams.RESTORED_AT, 0);
            if (kept != null && (restoredAt != lastRestoredAt || protocolRevision() != lastRevision)) {
                restartBackground(kept);
            }
            lastRestoredAt = restoredAt;
            if (kept != null) {
                attach();
                becomeConnected();
                return;
            }
            types.accept(hello.types);
            setStreams(new SessionStreams(this, types, statedRevision, null));
            client.handleTypesStated(types);
            files.handleNewOtherEnd();
            attach();
            if (hello.entering) {
                responseAwaitingRoom = hello.response;
            } else {
                finishLogin(hello.response);
            }
        } catch (MalformedPacketException | IncompatiblePacketsException e) {
            fail(SessionStreams.reasonFor(e));
        }
    }

    /** What was on the background lane has stayed behind with the server that the room has left. */
    private void restartBackground(SessionStreams kept) {
        kept.restartBackground();
        files.handleNewOtherEnd();
        rooms.handleNewServer();
        client.watches().handleNewServer();
    }

    private void finishLogin(DataObject response) {
        responseAwaitingRoom = null;
        setHolding(isHeld);
        becomeConnected();
        connected.complete(response);
    }

    private void becomeConnected() {
        if (connector.isNewServer()) {
            client.watches().handleNewServer();
        }
        connector.handleAdmitted();
        setState(ClientState.CONNECTED);
    }

    @Override
    public void onFlushed(LiveLink link, long nowNanos) {
        super.onFlushed(link, nowNanos);
        clock.setOffset(link.connection().clockOffsetNanos(nowNanos));
    }

    @Override
    public void onClosed(LiveLink link, Disconnect why) {
        setLink(null);
        if (why.equals(ResumeToken.ROLLED_BACK) && streams() != null) {
            startAfresh(why);
        } else {
            connector.onDialFailed(why);
        }
    }

    void giveUpLink() {
        if (hasLink() && state() == ClientState.CONNECTED) {
            Disconnect why = new Disconnect(DisconnectReason.TIMED_OUT, "");
            abandonLink(why);
            connector.onDialFailed(why);
        }
    }

    /** Takes the seat as a new process would, since the server has not the streams that ours continue. */
    private void startAfresh(Disconnect why) {
        forgetServer(LeaveReason.ROLLED_BACK, why);
        failRequests(new DisconnectedException(why));
        outbox().removeIf(message -> true);
        setStreams(null);
        connector.dial();
    }

    /** Ends all that depends on the streams, and keeps the game's packets back for the next ones. */
    private void forgetServer(LeaveReason reason, Disconnect why) {
        isHeld = false;
        setHolding(true);
        rooms.handleServerLeft(reason, why);
        files.failAll(why);
    }

    private void followRedirect(DataObject fields) {
        Disconnect moved = new Disconnect(DisconnectReason.MOVED, "");
        connector.redirect(Destination.parse(fields.getString("to")));
        request = fields.getDataObject("request");
        token = null;
        forgetServer(LeaveReason.REDIRECTED, moved);
        outbox().removeIf(message -> message.type().isEmpty());
        abandonLink(moved);
        setStreams(null);
        setState(ClientState.REDIRECTING);
        connector.dial();
    }

    @Override
    protected void route(Inbound message) {
        if (hasEnded()) {
            message.splitInto(Inbound::release);
        } else {
            client.endpoint().handleDataReceived(message, Runnable::run);
        }
    }

    @Override
    protected void handleControl(Control control) {
        if (hasEnded()) {
            return;
        }
        DataObject fields = control.fields();
        switch (control.kind()) {
            case MEMBERSHIP -> handleMembership(fields);
            case REFUSAL -> rooms.handleRefusal(fields);
            case ROOMS -> rooms.handleList(fields);
            case ROOM_CHANGES -> client.watches().handleChanges(fields);
            case GRACE -> connector.setGraceMillis(fields.getLong("graceMillis"));
            case HOLD -> {
                drain();
                isHeld = true;
                setHolding(true);
                sendAhead(new Control(Control.Kind.HELD).barrier());
            }
            case RELEASE -> {
                isHeld = false;
                setHolding(responseAwaitingRoom != null);
            }
            case REDIRECT -> followRedirect(fields);
            case PREPARE -> connector.dialEarly(Destination.parse(fields.getString("to")), this::sayPrepared);
            default -> files.handleControl(control);
        }
    }

    private void sayPrepared() {
        if (hasLink() && streams() != null) {
            sendAhead(new Control(Control.Kind.PREPARED).urgent());
        }
    }

    private void handleMembership(DataObject fields) {
        connector.setGraceMillis(fields.getLong("graceMillis"));
        Outgoing echo =
                new Control(Control.Kind.MEMBERSHIP_ACK, new DataObject().put("stay", fields.getInt("stay"))).barrier();
        DataObject response = responseAwaitingRoom;
        rooms.handleMembership(fields, echo, response != null);
        if (response != null) {
            // Ahead of what the game sent while it was connecting, which is meant for this room.
            sendAhead(echo);
            finishLogin(response);
        }
    }

    @Override
    protected void handleGoodbye(@Nullable APacket packet) {
        throw new MalformedPacketException("The control channel carries a packet");
    }

    @Override
    protected RemoteTypes handleTypesReset() {
        client.events().postServerChanged();
        return new RemoteTypes(context().packets(), true);
    }

    @Override
    protected void handleTypesStated(RemoteTypes types) {
        client.handleTypesStated(types);
    }

    /** Says goodbye behind what was sent. Any thread may call. */
    CompletableFuture<Void> disconnect() {
        CompletableFuture<Void> said = new CompletableFuture<>();
        boolean wasConnected = state.getAndSet(ClientState.DISCONNECTED) == ClientState.CONNECTED;
        outbox().seal();
        execute(() -> {
            LiveLink link = link();
            if (link != null && streams() != null && wasConnected) {
                drain(); // What a hold keeps back is dropped: the server has saved the player without it.
                sendAhead(Outgoing.barrier(encoder().encodeGreeting(new AdiosServer())));
                link.setOwner(LinkOwner.NOBODY);
                setLink(null);
                link.close(CLOSED);
            }
            fail(CLOSED);
            said.complete(null);
        });
        return said;
    }

    @Override
    public void fail(Disconnect why) {
        abandonLink(why);
        end(why);
    }

    private void abandonLink(Disconnect why) {
        LiveLink link = link();
        if (link != null) {
            setLink(null);
            link.abandon(why);
        }
    }

    void end(Disconnect why) {
        if (!markEnded(why)) {
            return;
        }
        connector.stop();
        rooms.handleServerLeft(
                why.reason() == DisconnectReason.SERVER_CLOSING ? LeaveReason.SERVER_CLOSING : LeaveReason.DISCONNECTED,
                why);
        files.failAll(why);
        client.handleEnded(this);
        client.events().postState(ClientState.DISCONNECTED);
        if (connected.isDone()) {
            client.events().postDisconnect(why);
        }
        state.set(ClientState.DISCONNECTED);
        connected.completeExceptionally(disconnected());
    }

    void setState(ClientState next) {
        ClientState was = state.getAndUpdate(now -> now == ClientState.DISCONNECTED ? now : next);
        if (was != next && was != ClientState.DISCONNECTED) {
            client.events().postState(next);
        }
    }
}
