package dev.dimension.endpoint.internal.netty;

import io.netty.util.Version;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What depends on the Netty that the game runs with, which its other libraries may have made older than ours. */
final class NettyVersion {
    private static final Pattern PATCH_OF_4_2 = Pattern.compile("4\\.2\\.(\\d{1,6})\\.Final");

    /** Before 4.2.19, {@code recvmmsg} loses the bounds of the datagrams that {@code UDP_GRO} has joined. */
    static final boolean SPLITS_JOINED_READS =
            splitsJoinedReads(Version.identify(Version.class.getClassLoader()).values().stream()
                    .map(Version::artifactVersion)
                    .collect(Collectors.toList()));

    private NettyVersion() {}

    /** A game in one jar may keep the version of any one of Netty's jars, or of none. What is not known is not trusted. */
    static boolean splitsJoinedReads(Collection<String> versionsOfJars) {
        return !versionsOfJars.isEmpty()
                && versionsOfJars.stream().allMatch(version -> {
                    Matcher patch = PATCH_OF_4_2.matcher(version);
                    return patch.matches() && Integer.parseInt(patch.group(1)) >= 19;
                });
    }
}
