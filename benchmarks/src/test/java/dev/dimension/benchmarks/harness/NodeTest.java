package dev.dimension.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class NodeTest {
    /** Its first order makes a thread work under a compiler's name, and its second ends that thread. */
    static final class PassingCompiler {
        private PassingCompiler() {}

        public static void main(String[] args) throws Exception {
            var orders = new Scanner(System.in, StandardCharsets.UTF_8);
            var mayEnd = new Semaphore(0);
            var task = new Path[1];
            var compiler = new Thread(
                    () -> {
                        while (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < 30_000_000) {
                            Thread.onSpinWait();
                        }
                        task[0] = ownTask();
                        System.out.println("ok step=1");
                        mayEnd.acquireUninterruptibly();
                    },
                    "C2 CompilerThread1");
            orders.nextLine();
            compiler.start();
            orders.nextLine();
            mayEnd.release();
            compiler.join();
            while (Files.exists(task[0])) {
                Thread.onSpinWait();
            }
            System.out.println("ok step=2");
            orders.forEachRemaining(order -> {});
        }

        private static Path ownTask() {
            try {
                return Path.of("/proc/thread-self").toRealPath();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Test
    void aCompilerThreadThatHasEndedStillCounts() {
        assumeTrue(Files.exists(Path.of("/proc/self/schedstat")), "The system does not tell a thread's CPU time");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command =
                List.of(java, "-Xint", "-cp", System.getProperty("java.class.path"), PassingCompiler.class.getName());
        try (var node = new Node("A JVM", command, true)) {
            node.order("compile");
            long whileItRan = node.compileMillis();

            node.order("end");

            assertThat(node.compileMillis()).isPositive().isGreaterThanOrEqualTo(whileItRan);
        }
    }
}
