package dev.dimension.endpoint.internal.peer;

import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.SessionPolicy;
import dev.dimension.endpoint.internal.dispatch.Futures;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Which session has which identity, on a server that allows one for each. Any thread may call. */
public final class IdentityRegistry {
    private record Holder(ServerPeer peer, CompletableFuture<Void> released) {}

    private final SessionPolicy policy;
    private final Map<String, Holder> holders = new HashMap<>();
    /** How many logins of each identity wait for its old session to end. */
    private final Map<String, Integer> replacing = new HashMap<>();

    IdentityRegistry(SessionPolicy policy) {
        this.policy = policy;
    }

    /**
     * Begins a session if the identity is free. Otherwise it returns false, or ends the old session and runs {@code retry}
     * once the game has heard of that, so that the game saves the player before it loads it again. Until the retry has run, on
     * {@code thread}, the identity counts among those {@link #replacing}.
     */
    public boolean admit(String identity, Supplier<ServerPeer> begin, Executor thread, Runnable retry) {
        if (!counts(identity)) {
            var unused = begin.get();
            return true;
        }
        Holder old;
        synchronized (this) {
            old = holders.get(identity);
            if (old == null) {
                adopt(begin.get());
                return true;
            }
        }
        if (policy == SessionPolicy.REFUSE_NEW && old.peer().isConnected()) {
            return false;
        }
        countReplacing(identity, 1);
        old.peer()
                .session()
                .close(
                        new Disconnect(DisconnectReason.REPLACED, "You have logged in somewhere else"),
                        LeaveReason.DISCONNECTED);
        Futures.always(
                old.released(),
                () -> thread.execute(() -> {
                    try {
                        retry.run();
                    } finally {
                        countReplacing(identity, -1);
                    }
                }));
        return true;
    }

    private synchronized void countReplacing(String identity, int change) {
        replacing.merge(identity, change, Integer::sum);
        replacing.remove(identity, 0);
    }

    /** How many identities wait for the place of a session that they have ended. A newcomer must not take those places. */
    public synchronized long replacing() {
        return replacing.keySet().stream().filter(identity -> !isPeer(identity)).count();
    }

    /** Whether a login may turn out to replace a session. */
    public boolean mayReplace() {
        return policy != SessionPolicy.ALLOW_MANY;
    }

    /** Whether the identity takes up one of the server's places already, as a peer or among those {@link #replacing}. */
    public synchronized boolean hasPlace(String identity) {
        return isPeer(identity) || replacing.containsKey(identity);
    }

    // A session gives up its place as it ends, but holds its identity until the game has heard of that.
    private boolean isPeer(String identity) {
        Holder holder = holders.get(identity);
        return holder != null && !holder.peer().session().hasEnded();
    }

    /** Counts a session that has begun, unless its identity has one here already. */
    public synchronized void adopt(ServerPeer peer) {
        if (counts(peer.identity()) && !peer.session().hasEnded()) {
            holders.putIfAbsent(peer.identity(), new Holder(peer, new CompletableFuture<>()));
        }
    }

    void release(ServerPeer peer) {
        Holder holder;
        synchronized (this) {
            holder = holders.get(peer.identity());
            if (holder == null || !holder.peer().equals(peer)) {
                return;
            }
            holders.remove(peer.identity());
        }
        holder.released().complete(null);
    }

    private boolean counts(String identity) {
        return mayReplace() && !identity.isEmpty();
    }
}
