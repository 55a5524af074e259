package dev.dimension.cluster;

import dev.dimension.core.ServerKey;
import dev.dimension.endpoint.platform.Platform;
import dev.dimension.gateway.internal.relay.Message;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link RelayServer} behaves. An address is one IPv4 address or one IPv6 /64. Immutable: each {@code with} returns
 * a copy.
 */
public final class RelayServerSettings {
    private @Nullable Platform platform;
    private @Nullable ServerKey key;
    private @Nullable String hostToken;
    private int maxHosts = 50_000;
    private int maxPairs = 100_000;
    private int maxHostsPerAddress = 16;
    private int maxPairsPerAddress = 256;
    private int maxBytesPerSecondPerAddress = 2_000_000;
    private int guessesPerAddressPerMinute = 30;

    private RelayServerSettings() {}

    /** Returns the settings of a relay on which anybody may host. */
    public static RelayServerSettings defaults() {
        return new RelayServerSettings();
    }

    private RelayServerSettings with(Consumer<RelayServerSettings> change) {
        var copy = new RelayServerSettings();
        copy.platform = platform;
        copy.key = key;
        copy.hostToken = hostToken;
        copy.maxHosts = maxHosts;
        copy.maxPairs = maxPairs;
        copy.maxHostsPerAddress = maxHostsPerAddress;
        copy.maxPairsPerAddress = maxPairsPerAddress;
        copy.maxBytesPerSecondPerAddress = maxBytesPerSecondPerAddress;
        copy.guessesPerAddressPerMinute = guessesPerAddressPerMinute;
        change.accept(copy);
        return copy;
    }

    /** Returns the sockets, clock and threads; by default the system's. */
    public Platform platform() {
        return platform == null ? Platform.system() : platform;
    }

    /** Sets {@link #platform()}. */
    public RelayServerSettings withPlatform(Platform platform) {
        return with(copy -> copy.platform = platform);
    }

    /** Returns the relay's identity. Without one it makes a new key at each start, which games cannot pin. */
    public Optional<ServerKey> key() {
        return Optional.ofNullable(key);
    }

    /** Sets {@link #key()}. */
    public RelayServerSettings withKey(ServerKey key) {
        return with(copy -> copy.key = key);
    }

    /** Returns the token that a host must show. Guests need none. */
    public Optional<String> hostToken() {
        return Optional.ofNullable(hostToken);
    }

    /** Sets {@link #hostToken()}, of 1 to 255 bytes in UTF-8. */
    public RelayServerSettings withHostToken(String token) {
        return with(copy -> copy.hostToken = Message.checkToken(token));
    }

    /** Returns how many hosts may be registered; by default 50,000. */
    public int maxHosts() {
        return maxHosts;
    }

    /** Sets {@link #maxHosts()}. */
    public RelayServerSettings withMaxHosts(int limit) {
        return with(copy -> copy.maxHosts = atLeast(1, "maxHosts", limit));
    }

    /** Returns how many pairs of a guest and its host there may be; by default 100,000. */
    public int maxPairs() {
        return maxPairs;
    }

    /** Sets {@link #maxPairs()}. */
    public RelayServerSettings withMaxPairs(int limit) {
        return with(copy -> copy.maxPairs = atLeast(1, "maxPairs", limit));
    }

    /** Returns how many hosts one address may have; by default 16. */
    public int maxHostsPerAddress() {
        return maxHostsPerAddress;
    }

    /** Sets {@link #maxHostsPerAddress()}. */
    public RelayServerSettings withMaxHostsPerAddress(int limit) {
        return with(copy -> copy.maxHostsPerAddress = atLeast(1, "maxHostsPerAddress", limit));
    }

    /** Returns in how many pairs one address may be the guest; by default 256. It may begin as many in a minute, and at least 60. */
    public int maxPairsPerAddress() {
        return maxPairsPerAddress;
    }

    /** Sets {@link #maxPairsPerAddress()}. */
    public RelayServerSettings withMaxPairsPerAddress(int limit) {
        return with(copy -> copy.maxPairsPerAddress = atLeast(1, "maxPairsPerAddress", limit));
    }

    /** Returns how many bytes a second are forwarded from one address; by default 2,000,000. */
    public int maxBytesPerSecondPerAddress() {
        return maxBytesPerSecondPerAddress;
    }

    /** Sets {@link #maxBytesPerSecondPerAddress()}. */
    public RelayServerSettings withMaxBytesPerSecondPerAddress(int limit) {
        return with(copy -> copy.maxBytesPerSecondPerAddress = atLeast(2000, "maxBytesPerSecondPerAddress", limit));
    }

    /** Returns how many wrong codes and new hosts one address may have in a minute; by default 30. */
    public int guessesPerAddressPerMinute() {
        return guessesPerAddressPerMinute;
    }

    /** Sets {@link #guessesPerAddressPerMinute()}. */
    public RelayServerSettings withGuessesPerAddressPerMinute(int limit) {
        return with(copy -> copy.guessesPerAddressPerMinute = atLeast(1, "guessesPerAddressPerMinute", limit));
    }

    private static int atLeast(int least, String name, int value) {
        if (value < least) {
            throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
        }
        return value;
    }
}
