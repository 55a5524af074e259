package dev.dimension.benchmarks.rtype;

import dev.dimension.benchmarks.nodes.Frames;
import dev.dimension.benchmarks.nodes.Orders;
import dev.dimension.benchmarks.nodes.Orders.Order;
import dev.dimension.rtype.shared.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * R-Type's simulation alone. {@code hurry ROOMS SECONDS} runs that far into the stage as fast as it can, which warms the JVM.
 * {@code play ROOMS SECONDS} then goes on in real time. Its readings count ticks as {@code received}.
 */
public final class OfflineNode {
    private final AtomicLong ticks = new AtomicLong();
    private final AtomicLong samples = new AtomicLong();
    private final AtomicLong entities = new AtomicLong();

    private OfflineNode() {}

    public static void main(String[] args) throws Exception {
        Orders.serve(new OfflineNode()::obey);
    }

    private String obey(Order order) {
        switch (order.verb()) {
            case "hurry" -> hurry(order.number(1), order.number(2)).forEach(OfflineRoom::close);
            case "play" -> play(order.number(1), order.number(2));
            case "read" -> {}
            default -> throw order.unknown();
        }
        return "received=" + ticks + " samples=" + samples + " entities=" + entities;
    }

    private void play(int count, int seconds) {
        List<OfflineRoom> rooms = hurry(count, seconds);
        // Several ticks in a row, as the server runs them.
        Frames.start(count, Field.TICKS_PER_SECOND / VirtualGame.TICKS_PER_SEND, (room, plannedNanos) -> {
            for (int i = 0; i < VirtualGame.TICKS_PER_SEND; i++) {
                step(rooms.get(room));
            }
        });
    }

    private List<OfflineRoom> hurry(int count, int seconds) {
        List<OfflineRoom> rooms =
                IntStream.range(0, count).mapToObj(OfflineRoom::new).toList();
        for (OfflineRoom room : rooms) {
            while (room.tick() < Field.ticks(seconds)) {
                step(room);
            }
        }
        return rooms;
    }

    private void step(OfflineRoom room) {
        room.playTick();
        ticks.incrementAndGet();
        if (room.tick() % Field.TICKS_PER_SECOND == 0) {
            samples.incrementAndGet();
            entities.addAndGet(room.countEntities());
        }
    }
}
