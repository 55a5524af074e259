package dev.dimension.liveops;

import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** A process whose server closes by itself. Its last save lasts until the process is told to end, and a moment longer. */
public final class ClosingServer {
    private ClosingServer() {}

    public static void main(String[] args) throws IOException {
        var told = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(told::countDown));
        Server server = new LiveServer().start().server;
        if (List.of(args).contains("exit-task-before-hook")) {
            server.onClose(() -> System.exit(7));
        }
        Drain.onShutdown(server, Duration.ofMinutes(5), () -> System.out.println("first"));
        server.defineRoom("vault", () -> new Room() {
            @Override
            protected void onDispose() {
                if (List.of(args).contains("exit-in-room")) {
                    System.exit(7);
                }
                var unused = offload(() -> {
                    System.out.println("saving");
                    told.await();
                    Thread.sleep(300);
                    System.out.println("saved");
                    return null;
                });
            }
        });
        server.createRoom(RoomRequest.create("vault")).join();
        if (List.of(args).contains("exit-task-after-hook")) {
            server.onClose(() -> System.exit(7));
        }
        server.close();
    }
}
