package dev.dimension.core.internal.handshake;

import dev.dimension.core.ConnectionLimits;
import dev.dimension.core.DropCause;
import dev.dimension.core.GameVersion;
import dev.dimension.core.ProtocolSettings;
import dev.dimension.core.ReplyCode;
import dev.dimension.core.ServerKey;
import dev.dimension.core.internal.crypto.Crypto;
import dev.dimension.core.internal.ratelimit.AddressKey;
import dev.dimension.core.internal.ratelimit.TokenBucket;
import dev.dimension.core.internal.stats.DropCounts;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What the acceptors of one server share: its key, its secrets, its limits and their counts. Any thread may call. */
public final class AdmissionControl {
    private static final int MAX_SPARE_SLOTS = 64;
    private static final int RESUMPTIONS_PER_HANDSHAKE = 20;

    final byte[] secret;
    final byte[] publicKey;
    final byte[] cookieSecret = new byte[32];
    final byte[] resetSecret;
    final GameVersion version;
    final ProtocolSettings settings;
    final long epochNanos;
    final DropCounts dropCounts = new DropCounts();
    final ResumptionSecrets resumptions;

    private final ConnectionLimits limits;
    private final TokenBucket resumptionRate;
    private final HandshakeRateLimiter rateLimiter;
    private final Map<Object, Integer> perAddress = new HashMap<>();
    private int connections;

    private boolean hosting = true;
    private boolean loginsReplace;

    public AdmissionControl(
            ServerKey key,
            GameVersion version,
            ProtocolSettings settings,
            ConnectionLimits limits,
            RandomGenerator random,
            long epochNanos) {
        this.version = version;
        this.settings = settings;
        this.limits = limits;
        this.epochNanos = epochNanos;
        secret = key.secretBytes();
        publicKey = key.publicKey().toBytes();
        random.nextBytes(cookieSecret);
        resetSecret = Crypto.provider()
                .hmacSha256(secret)
                .update("Dimension reset".getBytes(StandardCharsets.US_ASCII))
                .finish();
        rateLimiter = new HandshakeRateLimiter(epochNanos, limits.maxHandshakesPerSecond());
        double resumptionsPerSecond = (double) RESUMPTIONS_PER_HANDSHAKE * limits.maxHandshakesPerSecond();
        resumptionRate = new TokenBucket(epochNanos, resumptionsPerSecond, resumptionsPerSecond / 4);
        resumptions = new ResumptionSecrets(2L * limits.maxConnections());
    }

    /** While false, new clients are refused with {@code NOT_A_HOST}. */
    public synchronized void setHosting(boolean hosting) {
        this.hosting = hosting;
    }

    /** Lets new clients use the spare slots too, since only its login tells whether one replaces a session. */
    public synchronized void setLoginsReplace(boolean loginsReplace) {
        this.loginsReplace = loginsReplace;
    }

    /** Connections, with those in their key exchange. */
    public synchronized int connections() {
        return connections;
    }

    /** The drops of datagrams that belong to no connection. */
    public Map<DropCause, Long> drops() {
        return dropCounts.snapshot();
    }

    /**
     * Takes a slot if the answer is {@code NO_ERROR}. Null means that the rate limit is reached: no answer. That a client is
     * resuming is only its claim, so the session layer must still turn newcomers away. {@code provenTicket} is the id
     * in a ticket that it has proved, which this uses up, or -1.
     */
    synchronized @Nullable ReplyCode admit(long nowNanos, SocketAddress from, boolean isResuming, long provenTicket) {
        if (!hosting && !isResuming) {
            return ReplyCode.NOT_A_HOST;
        }
        if (connections >= slots(limits.maxConnections(), isResuming || loginsReplace)) {
            return ReplyCode.SERVER_FULL;
        }
        Object source = AddressKey.of(from);
        if (perAddress.getOrDefault(source, 0) >= slots(limits.maxConnectionsPerAddress(), isResuming)) {
            return ReplyCode.TOO_MANY_FROM_ADDRESS;
        }
        boolean mayBegin = provenTicket < 0
                ? rateLimiter.tryBegin(nowNanos, source)
                : resumptionRate.tryTake(nowNanos, 1) && resumptions.use(provenTicket);
        if (!mayBegin) {
            return null;
        }
        connections++;
        perAddress.merge(source, 1, Integer::sum);
        return ReplyCode.NO_ERROR;
    }

    /** The last slot may be taken by the dead connection of the very client that asks. */
    private static long slots(long limit, boolean mayReturn) {
        return mayReturn ? limit + Math.min(limit, MAX_SPARE_SLOTS) : limit;
    }

    synchronized void onExchangeDone() {
        rateLimiter.onDone();
    }

    synchronized void release(SocketAddress admittedFrom) {
        connections--;
        perAddress.computeIfPresent(AddressKey.of(admittedFrom), (source, count) -> count == 1 ? null : count - 1);
    }
}
