package dev.dimension.benchmarks.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;

/**
 * A node's side of its talk with the harness. An order is a line of words on standard input. Its answer is a line on
 * standard output: {@code ok}, then {@code name=value} pairs. The node ends with its input, so it cannot be orphaned.
 */
public final class Orders {
    /** One line from the harness. */
    public record Order(List<String> words) {
        public String verb() {
            return words.get(0);
        }

        /** Returns an argument, counted from 1. */
        public int number(int position) {
            return Integer.parseInt(words.get(position));
        }

        public IllegalArgumentException unknown() {
            return new IllegalArgumentException("This node does not know the order " + words);
        }
    }

    /** What a node does. */
    public interface Obeyer {
        /** Carries out the order, and returns the pairs of the answer. */
        String obey(Order order) throws Exception;
    }

    private Orders() {}

    /** Answers orders until there are no more, then ends the process. A failure on any thread ends it too. */
    public static void serve(Obeyer obeyer) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            System.out.println("ok " + obeyer.obey(new Order(List.of(line.split(" ")))));
        }
        System.exit(0);
    }
}
