package dev.dimension.endpoint.internal.server;

import dev.dimension.core.Disconnect;
import dev.dimension.endpoint.Admission;
import dev.dimension.endpoint.Login;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Received;
import dev.dimension.endpoint.internal.dispatch.Futures;
import dev.dimension.endpoint.internal.dispatch.Handlers;
import dev.dimension.endpoint.internal.dispatch.Listeners;
import dev.dimension.endpoint.internal.download.DownloadHandler;
import dev.dimension.endpoint.internal.peer.PeerLobby;
import dev.dimension.endpoint.internal.peer.ServerPeer;
import dev.dimension.endpoint.internal.queue.ReceiveQueue;
import dev.dimension.endpoint.internal.queue.UnhandledPackets;
import dev.dimension.endpoint.internal.room.ServerHandlers;
import dev.dimension.endpoint.internal.runtime.LogContext;
import dev.dimension.endpoint.internal.runtime.ServerRuntime;
import dev.dimension.endpoint.internal.runtime.TaskStrand;
import dev.dimension.endpoint.internal.session.Inbound;
import dev.dimension.endpoint.internal.session.MessageReceiver;
import dev.dimension.endpoint.internal.session.Session;
import dev.dimension.packets.APacket;
import dev.dimension.packets.basics.ClientEvent;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The server as an endpoint: the game's handlers and listeners outside any room, and the thread that they share. */
public final class Lobby implements PeerLobby, ServerHandlers {
    private final MessageReceiver endpoint;
    private final TaskStrand strand;
    private final DownloadHandler downloads;
    private final Handlers<Peer> handlers;
    private final UnhandledPackets unhandled = new UnhandledPackets();
    private final Listeners<Consumer<Peer>> connectListeners = new Listeners<>();
    private final Listeners<BiConsumer<Peer, Disconnect>> disconnectListeners = new Listeners<>();
    private volatile @Nullable Function<Login, ? extends CompletionStage<Admission>> authenticator;

    Lobby(ServerRuntime runtime, ReceiveQueue queue, MessageReceiver endpoint) {
        this.endpoint = endpoint;
        this.strand = new TaskStrand(runtime, "server", queue, this::dispatch);
        this.downloads =
                new DownloadHandler(task -> strand.post(task::run), task -> queue.postOr(runtime.completions(), task));
        this.handlers = new Handlers<>(runtime.context().packets());
    }

    public TaskStrand strand() {
        return strand;
    }

    public Handlers<Peer> handlers() {
        return handlers;
    }

    UnhandledPackets unhandled() {
        return unhandled;
    }

    public Listeners<Consumer<Peer>> connectListeners() {
        return connectListeners;
    }

    public Listeners<BiConsumer<Peer, Disconnect>> disconnectListeners() {
        return disconnectListeners;
    }

    public synchronized void setAuthenticator(Function<Login, ? extends CompletionStage<Admission>> hook) {
        if (authenticator != null) {
            throw new IllegalStateException("The server has an authentication hook already. A cluster role or a pool"
                    + " member sets one itself: give your check to its authenticate method, not to the server's.");
        }
        authenticator = hook;
    }

    CompletionStage<Admission> authenticate(Login login) {
        Function<Login, ? extends CompletionStage<Admission>> hook = authenticator;
        if (hook == null) {
            return CompletableFuture.completedFuture(Admission.accept());
        }
        CompletableFuture<Admission> answer = new CompletableFuture<>();
        strand.post(() -> Futures.then(
                Futures.<Admission>attempt(() -> hook.apply(login)), answer::complete, answer::completeExceptionally));
        return answer;
    }

    /** Tells the listeners, and completes when they have run. */
    public CompletableFuture<Void> announceConnect(ServerPeer peer) {
        CompletableFuture<Void> announced = new CompletableFuture<>();
        strand.post(() -> {
            connectListeners.forEach(listener -> guard(peer.session(), () -> listener.accept(peer)));
            announced.complete(null);
        });
        return announced;
    }

    @Override
    public void announceDisconnect(ServerPeer peer, Disconnect why) {
        strand.post(() ->
                disconnectListeners.forEach(listener -> guard(peer.session(), () -> listener.accept(peer, why))));
    }

    private void guard(Session session, Runnable code) {
        LogContext.with(session, () -> strand.guard(code));
    }

    @Override
    public MessageReceiver endpoint() {
        return endpoint;
    }

    @Override
    public ReceiveQueue queue() {
        return strand.queue();
    }

    @Override
    public DownloadHandler downloads() {
        return downloads;
    }

    @Override
    public boolean handles(APacket packet) {
        return handlers.has(packet, false);
    }

    @Override
    public void forward(Inbound message) {
        endpoint.handleDataReceived(message, Runnable::run);
    }

    @Override
    public void drop(Inbound message) {
        unhandled.drop(message);
    }

    private void dispatch(Inbound message) {
        Peer sender = message.sender();
        APacket packet = message.decode();
        if (packet instanceof ClientEvent event) {
            event.sender = sender.id();
        }
        if (packet == null) {
            unhandled.drop(message);
        } else if (message.isRequest()) {
            guard(message.session(), () -> {
                if (!handlers.answer(sender, packet, message)) {
                    unhandled.drop(message);
                }
            });
        } else if (handlers.has(packet, false)) {
            guard(message.session(), () -> handlers.dispatch(sender, packet));
            message.release();
        } else if (strand.queue().unhandled().isWanted()) {
            strand.queue().unhandled().add(new Received(sender, packet), message);
        } else {
            unhandled.drop(message);
        }
    }
}
