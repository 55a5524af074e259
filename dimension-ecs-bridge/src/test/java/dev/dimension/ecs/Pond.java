package dev.dimension.ecs;

import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Room;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;

/** The room of {@code pond-1.dimrec} and {@code pond-2.dimrec}: slow swimmers, and a bubble that is used again. */
final class Pond extends Room {
    static final class Depth {
        @Quantized(step = 0.01)
        float metres;
    }

    record Stroke(int down) {}

    static final ReplicationSchema SCHEMA =
            new ReplicationSchema().replicate(Depth.class, Sync.PREDICTED).input(Stroke.class);

    final Dominion world = Worlds.create();
    final Depth swimmer = new Depth();
    private final Entity bubble = world.createEntity(new Replicated(), new Depth());

    /** At 0.6 m/s, which is 1.2 steps a tick. */
    static void swim(Dominion world, Step step) {
        for (var found : world.findEntitiesWith(Depth.class, Stroke.class)) {
            found.comp1().metres += found.comp2().down() * 0.6f * step.deltaSeconds();
        }
    }

    @Override
    protected void onCreate() {
        setTickRate(50);
        ServerReplication.attach(this, world, SCHEMA).addSystem(Pond::swim).setSendRate(10);
    }

    @Override
    protected void onJoin(Peer peer) {
        world.createEntity(Replicated.ownedBy(peer), swimmer);
    }

    @Override
    protected void onTick(long tick) {
        if (tick % 12 == 0) {
            bubble.setEnabled(false).setEnabled(true);
        }
    }
}
