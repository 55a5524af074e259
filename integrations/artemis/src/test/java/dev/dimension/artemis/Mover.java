package dev.dimension.artemis;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.annotations.All;
import com.artemis.systems.IteratingSystem;
import dev.dimension.ecs.Interpolated;
import dev.dimension.ecs.Quantized;
import dev.dimension.ecs.ReplicationSchema;
import dev.dimension.ecs.ServerWorld;
import dev.dimension.ecs.Sync;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.Server;
import dev.dimension.packets.PacketFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** Each player owns a dot. Its own is predicted, and the others are interpolated. */
public final class Mover {
    public static final class Position extends Component {
        @Quantized(step = 0.01)
        @Interpolated
        public float x;
    }

    public static final class Keys extends Component {
        public int dx;
    }

    static final ReplicationSchema SCHEMA =
            new ReplicationSchema().replicate(Position.class, Sync.PREDICTED).input(Keys.class);

    /** The one rule of the game. The server runs it for every player, and each client for itself. */
    @All({Position.class, Keys.class})
    public static final class MoveSystem extends IteratingSystem {
        ComponentMapper<Position> positions;
        ComponentMapper<Keys> keys;

        @Override
        protected void process(int dot) {
            positions.get(dot).x += Integer.signum(keys.get(dot).dx) * 120 * world.getDelta();
        }
    }

    public static final class Arena extends Room {
        private final World world = new World(new WorldConfiguration().setSystem(new MoveSystem()));
        private ServerWorld<Integer> replication;

        @Override
        protected void onCreate() {
            var adapter = new ArtemisWorld(world);
            replication = adapter.attach(this, SCHEMA).onStep(adapter.predicted(world.getSystem(MoveSystem.class)));
            replication.setSendRate(20);
        }

        @Override
        protected void onJoin(Peer peer) {
            world.edit(world.create()).add(ReplicatedComponent.ownedBy(peer)).create(Position.class);
        }

        @Override
        protected void onTick(long tick) {
            world.process();
        }

        @Override
        protected void onLeave(Peer peer, LeaveReason reason) {
            replication.ownedBy(peer).forEach(world::delete);
        }
    }

    /** Moves right until the server agrees that the dot has passed 60. */
    public static void main(String[] args) throws Exception {
        var world = new World(new WorldConfiguration().setSystem(new MoveSystem()));
        var adapter = new ArtemisWorld(world);
        var keys = new Keys();
        keys.dx = 1;
        try (var server = new Server(new PacketFactory());
                var client = new Client(new PacketFactory())) {
            server.defineRoom("arena", Arena::new);
            server.start(List.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
            var replication =
                    adapter.attach(client, SCHEMA).onStep(adapter.predicted(world.getSystem(MoveSystem.class)));
            client.connect("127.0.0.1", server.port()).get();
            client.joinOrCreate("arena").get();
            for (float x = 0; x < 60; Thread.sleep(16)) {
                replication.setInput(keys);
                client.poll();
                world.process(); // The game's other systems draw here.
                for (var dot : adapter.entities()) {
                    x = replication.serverState(dot, Position.class).orElseThrow().x;
                }
            }
        }
    }

    private Mover() {}
}
