package dev.dimension.browser.internal.compiler;

import dev.dimension.browser.internal.jdk.Methods;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.teavm.extension.spi.substitution.SubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Names the classes that have a stand-in. */
public final class Substitutes implements SubstitutionPolicy {
    private static final Map<String, List<String>> BY_PACKAGE = Map.of(
            "java.net",
            List.of("SocketAddress", "InetSocketAddress", "InetAddress"),
            "java.text",
            List.of("Normalizer", "Normalizer$Form"),
            "java.util",
            List.of("HexFormat", "SplittableRandom"),
            "java.util.concurrent",
            List.of(
                    "CompletableFuture",
                    "CompletionStage",
                    "CompletionException",
                    "Future",
                    "RejectedExecutionException",
                    "ConcurrentLinkedQueue"),
            "java.util.concurrent.atomic",
            List.of("AtomicReferenceArray"),
            "org.objenesis",
            List.of("ObjenesisHelper"),
            "org.slf4j",
            List.of("LoggerFactory"),
            "org.bouncycastle.crypto",
            List.of("CryptoServicesRegistrar"));

    @Override
    public void contribute(SubstitutionSink sink) {
        BY_PACKAGE.forEach((from, simpleNames) -> {
            Set<String> names =
                    simpleNames.stream().map(name -> from + "." + name).collect(Collectors.toSet());
            sink.selectClasses(names::contains)
                    .replacePackage(from, Methods.class.getPackageName())
                    .simpleNamePrefix("T");
        });
    }
}
