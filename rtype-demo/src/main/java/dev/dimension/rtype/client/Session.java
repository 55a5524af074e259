package dev.dimension.rtype.client;

import dev.dimension.ecs.ClientReplication;
import dev.dimension.ecs.ReplicationSchema;
import dev.dimension.ecs.Worlds;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.ClientSettings;
import dev.dimension.endpoint.RoomInfo;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.platform.Platform;
import dev.dimension.packets.DataObject;
import dev.dimension.rtype.shared.Protocol;
import dev.dimension.rtype.shared.components.Keys;
import dev.dimension.rtype.shared.components.Pilot;
import dev.dimension.rtype.shared.systems.Contacts;
import dev.dimension.rtype.shared.systems.SharedSystems;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One player's connection, and the world that the engine keeps in step for it. For one thread. */
public final class Session {
    private static final ReplicationSchema SCHEMA = Protocol.schema();

    private final Dominion world = Worlds.create();
    private final Client client;
    private final ClientReplication replication;
    private final DataObject login;
    private @Nullable Route taken;

    /** {@code contacts} hears at once what this player's shots are predicted to hit. */
    public Session(Platform platform, String name, Contacts contacts) {
        login = new DataObject().put(Protocol.NAME, name);
        client = new Client(
                Protocol.packets(),
                ClientSettings.defaults()
                        .withPlatform(platform)
                        .withGameVersion(Protocol.VERSION)
                        .withProtocol(Protocol.settings()));
        replication = ClientReplication.attach(client, world, SCHEMA);
        SharedSystems.reportingTo(contacts).forEach(replication::addSystem);
    }

    public CompletableFuture<?> connect(Route route) {
        taken = route;
        return route.connect(client, login);
    }

    public CompletableFuture<RoomInfo> enter(Route route, RoomRequest request) {
        taken = route;
        return route.enter(client, login, request);
    }

    /** Call once a frame. Afterwards the world holds the values to draw. */
    public void poll(Keys keys) {
        replication.setInput(keys);
        client.poll();
    }

    public Dominion world() {
        return world;
    }

    public Client client() {
        return client;
    }

    public ClientReplication replication() {
        return replication;
    }

    /** This player's entity; null for a spectator, and until it has arrived. */
    public @Nullable Entity pilot() {
        for (var found : world.findEntitiesWith(Pilot.class)) {
            if (replication.isMine(found.entity())) {
                return found.entity();
            }
        }
        return null;
    }

    /** Says goodbye without blocking. The session may not be used again. */
    public CompletableFuture<Void> close() {
        replication.close();
        world.close();
        return (taken == null ? client.disconnect() : taken.leave(client))
                .whenComplete((done, failure) -> client.close());
    }
}
