package dev.dimension.core.internal.backport;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Each does what the JDK's method of that name does. Any thread may call. */
public final class Backports {
    private static final int BUFFER_BYTES = 8192;

    private Backports() {}

    /** As with {@code Stream.toList}, the list is unmodifiable and may hold nulls. */
    public static <T extends @Nullable Object> Collector<T, ?, List<T>> toList() {
        return Collectors.collectingAndThen(Collectors.<T>toList(), Collections::unmodifiableList);
    }

    public static <T extends @Nullable Object> CompletableFuture<T> failedFuture(Throwable failure) {
        var future = new CompletableFuture<T>();
        future.completeExceptionally(failure);
        return future;
    }

    public static <T> CompletableFuture<T> exceptionallyCompose(
            CompletableFuture<T> future, Function<Throwable, ? extends CompletionStage<T>> recovery) {
        return future.<CompletionStage<T>>handle((value, failure) -> failure == null ? future : recovery.apply(failure))
                .thenCompose(outcome -> outcome);
    }

    /** Its memory grows with what is there, and not with the length asked for. */
    public static byte[] readNBytes(InputStream in, int length) throws IOException {
        var out = new ByteArrayOutputStream(Math.min(length, BUFFER_BYTES));
        transfer(in, out, length);
        return out.toByteArray();
    }

    public static long transferTo(InputStream in, OutputStream out) throws IOException {
        return transfer(in, out, Long.MAX_VALUE);
    }

    private static long transfer(InputStream in, OutputStream out, long maxBytes) throws IOException {
        byte[] buffer = new byte[(int) Math.min(maxBytes, BUFFER_BYTES)];
        long done = 0;
        while (done < maxBytes) {
            int read = in.read(buffer, 0, (int) Math.min(buffer.length, maxBytes - done));
            if (read < 0) {
                break;
            }
            out.write(buffer, 0, read);
            done += read;
        }
        return done;
    }

    public static void writeBytes(ByteArrayOutputStream out, byte[] bytes) {
        out.write(bytes, 0, bytes.length);
    }

    /** {@code Arrays.equals} of two ranges. */
    public static boolean rangesEqual(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
        boolean equal = aTo - aFrom == bTo - bFrom;
        for (int i = 0; equal && i < aTo - aFrom; i++) {
            equal = a[aFrom + i] == b[bFrom + i];
        }
        return equal;
    }

    /** {@code Arrays.equals} of two ranges. */
    public static boolean rangesEqual(int[] a, int aFrom, int aTo, int[] b, int bFrom, int bTo) {
        boolean equal = aTo - aFrom == bTo - bFrom;
        for (int i = 0; equal && i < aTo - aFrom; i++) {
            equal = a[aFrom + i] == b[bFrom + i];
        }
        return equal;
    }

    /** {@code Arrays.equals} of two ranges. */
    public static boolean rangesEqual(long[] a, int aFrom, int aTo, long[] b, int bFrom, int bTo) {
        boolean equal = aTo - aFrom == bTo - bFrom;
        for (int i = 0; equal && i < aTo - aFrom; i++) {
            equal = a[aFrom + i] == b[bFrom + i];
        }
        return equal;
    }

    /** {@code NANOSECONDS.convert}, which saturates where {@code Duration.toNanos} throws. */
    public static long saturatedNanos(Duration duration) {
        try {
            return duration.toNanos();
        } catch (ArithmeticException tooLong) {
            return duration.isNegative() ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
    }

    /** A new {@code SecureRandom}, which before API 35 is not itself a {@code RandomGenerator}. */
    public static RandomGenerator secureRandom() {
        return new SecureGenerator();
    }

    private static final class SecureGenerator extends SecureRandom implements RandomGenerator {}
}
