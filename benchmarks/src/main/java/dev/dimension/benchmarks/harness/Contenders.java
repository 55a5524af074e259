package dev.dimension.benchmarks.harness;

import dev.dimension.benchmarks.nodes.AeronNode;
import dev.dimension.benchmarks.nodes.DimensionNode;
import dev.dimension.benchmarks.nodes.FloorNode;
import dev.dimension.benchmarks.nodes.KcpNode;
import dev.dimension.benchmarks.nodes.QuicNode;
import dev.dimension.core.Delivery;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The contenders, and what each needs before it can run. */
public final class Contenders {
    /** The name under which our own figures are reported. */
    public static final String DIMENSION = "Dimension";

    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String HUGE_PAGES_FOR_C = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
    private static final Path JDK_TOOLS = Path.of(System.getProperty("java.home"), "bin");

    private final Path module;
    private final Path build;
    private boolean isEnetBuilt;

    /** {@code module} is the folder of this Maven module, which {@code ./bench} has built. */
    public Contenders(Path module) {
        this.module = module;
        this.build = module.resolve("target/quick");
    }

    /** The folder of this Maven module. */
    public Path module() {
        return module;
    }

    public Contender dimension(Delivery delivery) {
        return java(DIMENSION, DimensionNode.class, delivery.name());
    }

    public Contender floor() {
        return java("floor", FloorNode.class);
    }

    public Contender enet() {
        return enet("ENet", "on-arrival");
    }

    /** ENet with a server that sleeps between its ticks, and leaves the socket unread until then. */
    public Contender enetAtTick() {
        return enet("ENet at the tick", "at-tick");
    }

    private Contender enet(String name, String mode) {
        String program = build.resolve("enet_node").toString();
        String source = module.resolve("src/main/c/enet_node.c").toString();
        return new Contender(name, List.of("env", HUGE_PAGES_FOR_C, program, mode), false).after(() -> {
            if (!isEnetBuilt) {
                run(
                        "ENet is missing: install a C compiler and ENet's headers (apt install gcc libenet-dev)",
                        List.of("cc", "-O2", "-Wall", "-Wextra", "-pthread", "-o", program, source, "-lenet"));
                isEnetBuilt = true;
            }
        });
    }

    public Contender quic(String congestionControl) {
        Path keys = build.resolve("quic.p12");
        return java("QUIC " + congestionControl, QuicNode.class, congestionControl, keys.toString())
                .after(() -> makeCertificate(keys));
    }

    private static void makeCertificate(Path keys) {
        if (!Files.exists(keys)) {
            run(
                    "QUIC needs a certificate, which the JDK's keytool could not make",
                    List.of(
                            JDK_TOOLS.resolve("keytool").toString(),
                            "-genkeypair",
                            "-keyalg",
                            "EC",
                            "-dname",
                            "CN=localhost",
                            "-storepass",
                            QuicNode.PASSWORD,
                            "-keystore",
                            keys.toString()));
        }
    }

    public Contender kryoNet() {
        Path jars = build.resolve("kryonet");
        String classPath = build.resolve("classes") + File.pathSeparator + jars + File.separator + "*";
        return java("KryoNet", classPath, "dev.dimension.benchmarks.nodes.KryoNetNode")
                .after(() -> {
                    if (!Files.isDirectory(jars)) {
                        throw new BenchmarkFailure(
                                "KryoNet is missing from " + jars + ": ./bench fetches it when it builds");
                    }
                });
    }

    public Contender aeron() {
        List<String> command = new ArrayList<>(java("Aeron", AeronNode.class).command());
        command.addAll(
                1,
                List.of("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED", "-Dagrona.disable.bounds.checks=true"));
        return new Contender("Aeron", command, true);
    }

    /** KCP with so many parity datagrams after each group of data datagrams. */
    public Contender kcp(int dataShards, int parityShards) {
        String name = "KCP " + dataShards + "+" + parityShards;
        return java(name, KcpNode.class, String.valueOf(dataShards), String.valueOf(parityShards));
    }

    /** A main class of this module. */
    public static Contender java(String name, Class<?> main, String... arguments) {
        return java(name, CLASS_PATH, main.getName(), arguments);
    }

    /** The main class of that name in another checkout, which its own {@code ./bench} has built. */
    public static Contender javaIn(Path checkout, String name, Class<?> main, String... arguments) {
        Path built = checkout.resolve("benchmarks/target/quick");
        try {
            String libraries = Files.readString(built.resolve("classpath")).strip();
            return java(name, built.resolve("classes") + File.pathSeparator + libraries, main.getName(), arguments);
        } catch (IOException e) {
            throw new BenchmarkFailure(checkout + " is not built: run ./bench replication there first", e);
        }
    }

    private static Contender java(String name, String classPath, String main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                JDK_TOOLS.resolve("java").toString(),
                "-Xms1g",
                "-Xmx1g",
                "-XX:+AlwaysPreTouch",
                "-XX:+UseTransparentHugePages",
                "-Dlogback.configurationFile=benchmarks-logback.xml",
                "-cp",
                classPath,
                main));
        command.addAll(List.of(arguments));
        return new Contender(name, command, true);
    }

    private static void run(String complaint, List<String> command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            List<String> said = process.inputReader().lines().toList();
            if (process.onExit().join().exitValue() != 0) {
                throw new BenchmarkFailure(complaint + "\n" + String.join("\n", said));
            }
        } catch (IOException e) {
            throw new BenchmarkFailure(complaint, e);
        }
    }
}
