package dev.dimension.ecs.internal.server;

import static dev.dimension.core.internal.backport.Backports.toList;
import static java.util.Objects.requireNonNull;

import dev.dimension.core.IdFactory;
import dev.dimension.ecs.EntityRef;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.WorldAdapter;
import dev.dimension.ecs.internal.bits.BitReader;
import dev.dimension.ecs.internal.bits.BitWriter;
import dev.dimension.ecs.internal.identity.Naming;
import dev.dimension.ecs.internal.identity.Reference;
import dev.dimension.ecs.internal.identity.ReplicatedAccess;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.schema.Layout;
import dev.dimension.ecs.internal.schema.RemoteType;
import dev.dimension.ecs.internal.schema.Row;
import dev.dimension.ecs.internal.schema.RowContext;
import dev.dimension.ecs.internal.wire.RowCodec;
import dev.dimension.ecs.internal.wire.Wire;
import dev.dimension.ecs.internal.world.EntityHandle;
import dev.dimension.ecs.internal.world.TemporaryClasses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A world as bytes, for a room that moves or is saved. Values are exact, and types are matched by name, so the
 * other process may be a newer build.
 *
 * <table>
 * <caption>Format 2. Format 1 lacks the presses, the marks and all after the components. The codes are {@link BitWriter}'s</caption>
 * <tr><th>Field<th>Code
 * <tr><td>format<td>8 bits
 * <tr><td>the {@link IdFactory}<td>bytes
 * <tr><td>peers<td>count; for each its id, next handle and budget as numbers, and its presses
 * <tr><td>presses of a peer<td>count; for each its name as text and its total as a number
 * <tr><td>types<td>count; each a {@link Layout}
 * <tr><td>entities<td>count; for each its network id (0: not replicated) and then its owner, as numbers
 * <tr><td>marks<td>for each replicated entity: flags for shared and for despawning with the parent; the parent as a number
 * <tr><td>components<td>for each entity: type index + 1 as a count and the whole row, until a count of 0
 * <tr><td>identities<td>for each replicated entity a count: 0 if no player owns or owned it, else its owner's place among
 *     the identities, from 1. A new one follows as text.
 * <tr><td>dormancy<td>a flag for each replicated entity
 * <tr><td>spectators who follow<td>count; for each its id and the player's, as numbers
 * </table>
 *
 * A reference is its target's place in the list of entities, from 1.
 */
final class SavedWorld implements Naming {
    private static final Logger LOG = LoggerFactory.getLogger(SavedWorld.class);
    private static final int FORMAT = 2;

    private final List<Object> entities = new ArrayList<>();
    private final Map<Object, Integer> places = new HashMap<>();
    private final WorldAdapter<Object> adapter;

    private SavedWorld(WorldAdapter<Object> adapter) {
        this.adapter = adapter;
    }

    @Override
    public int idOf(@Nullable EntityRef ref) {
        return places.getOrDefault(Reference.targetOf(ref), 0);
    }

    @Override
    public EntityRef refTo(int id) {
        return id > 0 && id <= entities.size() ? adapter.refTo(entities.get(id - 1)) : EntityRef.NONE;
    }

    private void add(Object entity) {
        if (places.putIfAbsent(entity, entities.size() + 1) == null) {
            entities.add(entity);
        }
    }

    private List<Replicated> marks() {
        List<Replicated> marks = new ArrayList<>();
        for (Object entity : entities) {
            Replicated mark = adapter.get(entity, Replicated.class);
            if (mark != null) {
                marks.add(mark);
            }
        }
        return marks;
    }

    /** The entities that are replicated or have a saved component. */
    private static SavedWorld of(EntityRegistry registry) {
        var found = new SavedWorld(registry.world);
        registry.world.entitiesWith(Replicated.class).forEach(found::add);
        for (ComponentType type : registry.catalog.saved()) {
            EntityHandle.allWith(registry.world, type.type()).forEach(entity -> found.add(entity.unwrap()));
        }
        return found;
    }

    static byte[] save(EntityRegistry registry, ReplicationClients clients) {
        checkNothingIsLost(registry);
        SavedWorld world = of(registry);
        // On a copy: if the move fails the room plays on, and its ids must stay those that a replay would hand out.
        IdFactory ids = IdFactory.restore(registry.ids().save());
        int[] networkIds = world.networkIds(registry, ids);
        var out = new BitWriter();
        out.write(FORMAT, 8);
        out.writeBytes(ids.save());
        out.writeCount(clients.all().size());
        for (ReplicationClient client : clients.all()) {
            out.writeNumber(client.peer.id());
            out.writeNumber(client.nextHandle);
            out.writeNumber(client.bytesPerSecond);
            Map<String, Long> presses = client.inputs == null ? Map.of() : client.inputs.savePresses();
            out.writeCount(presses.size());
            presses.forEach((name, total) -> {
                out.writeString(name);
                out.writeNumber(total);
            });
        }
        List<ComponentType> types = registry.catalog.saved();
        out.writeCount(types.size());
        types.forEach(type -> type.exact().write(out));
        out.writeCount(world.entities.size());
        for (Object entity : world.entities) {
            Replicated mark = registry.markOf(entity);
            out.writeNumber(networkIds[requireNonNull(world.places.get(entity)) - 1]);
            if (mark != null) {
                out.writeNumber(mark.owner());
            }
        }
        List<Replicated> marks = world.marks();
        for (Replicated mark : marks) {
            out.writeFlag(mark.isShared());
            out.writeFlag(mark.despawnsWithParent());
            out.writeNumber(world.idOf(mark.parent()));
        }
        var context = new RowContext(world, 0);
        var row = new Row(registry.catalog.maxSlots());
        for (Object entity : world.entities) {
            world.writeComponents(out, entity, types, row, context);
        }
        writeIdentities(out, marks, clients);
        marks.forEach(mark -> out.writeFlag(mark.isDormant()));
        writeFollowers(out, clients);
        return out.toBytes();
    }

    private static void writeFollowers(BitWriter out, ReplicationClients clients) {
        List<ReplicationClient> followers =
                clients.all().stream().filter(it -> it.viewpoint != it).collect(toList());
        out.writeCount(followers.size());
        for (ReplicationClient follower : followers) {
            out.writeNumber(follower.peerId);
            out.writeNumber(follower.viewpoint.peerId);
        }
    }

    private static void readFollowers(BitReader in, ReplicationClients clients) {
        for (long left = in.readCount(); left > 0; left--) {
            ReplicationClient follower = clients.find(in.readNumber());
            ReplicationClient player = clients.find(in.readNumber());
            if (follower != null && player != null) {
                follower.setViewpoint(player);
            }
        }
    }

    private static void writeIdentities(BitWriter out, List<Replicated> marks, ReplicationClients clients) {
        Map<String, Integer> places = new HashMap<>();
        for (Replicated mark : marks) {
            ReplicationClient owner = clients.find(mark.owner());
            String identity = owner == null ? mark.absentOwner().orElse(null) : AbsentOwners.identityOf(owner.peer);
            if (identity == null || places.containsKey(identity)) {
                out.writeCount(identity == null ? 0 : requireNonNull(places.get(identity)));
            } else {
                places.put(identity, places.size() + 1);
                out.writeCount(places.size());
                out.writeString(identity);
            }
        }
    }

    private static void readIdentities(BitReader in, List<Replicated> marks, ReplicationClients clients) {
        List<String> identities = new ArrayList<>();
        for (Replicated mark : marks) {
            int place = in.readCount(identities.size() + 1);
            if (place > identities.size()) {
                identities.add(in.readString());
            }
            releaseIfAbsent(mark, place == 0 ? null : identities.get(place - 1), clients);
        }
    }

    /** An owner who has not come along, as after a restart, becomes an absent one: its id may be another's by now. */
    private static void releaseIfAbsent(Replicated mark, @Nullable String identity, ReplicationClients clients) {
        if (clients.find(mark.owner()) == null) {
            ReplicatedAccess.setOwner(mark, Replicated.NO_OWNER);
            ReplicatedAccess.setAbsentOwner(mark, identity);
        }
    }

    /** Brings {@code ids} up to date with what was spawned and deleted since the registry last looked. */
    private int[] networkIds(EntityRegistry registry, IdFactory ids) {
        for (ServerEntity serverEntity : registry.entities()) {
            if (!serverEntity.isCurrent()) {
                ids.release(serverEntity.networkId);
            }
        }
        int[] networkIds = new int[entities.size()];
        for (int i = 0; i < networkIds.length; i++) {
            ServerEntity serverEntity = registry.recordOf(entities.get(i));
            if (serverEntity != null) {
                networkIds[i] = serverEntity.networkId;
            } else if (registry.markOf(entities.get(i)) != null) {
                networkIds[i] = ids.next();
            }
        }
        return networkIds;
    }

    private void writeComponents(BitWriter out, Object entity, List<ComponentType> types, Row row, RowContext context) {
        for (int i = 0; i < types.size(); i++) {
            ComponentType type = types.get(i);
            Object component = new EntityHandle(adapter, entity).get(type.type());
            if (component != null) {
                row.clear(0, type.size());
                type.read(component, row, 0, context);
                type.exact().toWire(row, 0);
                out.writeCount(i + 1L);
                RowCodec.writeWhole(out, type.exact(), row, 0);
            }
        }
        out.writeCount(0);
    }

    private static void checkNothingIsLost(EntityRegistry registry) {
        Set<Class<?>> present = new HashSet<>();
        for (Object entity : registry.world.entities()) {
            registry.world.forEachComponent(entity, component -> present.add(component.getClass()));
        }
        registry.catalog.saved().forEach(type -> present.remove(type.type()));
        List<String> unknown = present.stream()
                .filter(type -> !registry.catalog.isUnsaved(type) && TemporaryClasses.sourceOf(type) == null)
                .map(Class::getName)
                .sorted()
                .collect(toList());
        if (!unknown.isEmpty()) {
            throw new IllegalStateException("This world cannot be saved without losing " + unknown
                    + "; list each in the schema with serverOnly(), or with unsaved() to drop it");
        }
    }

    /** Replaces all that {@link #save} would have saved. */
    static void restore(byte[] saved, EntityRegistry registry, ReplicationClients clients) {
        var in = new BitReader(saved);
        long format = in.read(8);
        BitReader.require(
                format >= 1 && format <= FORMAT,
                "a saved world is of format " + format + ", and this build reads up to " + FORMAT);
        IdFactory ids = IdFactory.restore(in.readBytes());
        readPeers(in, format, clients);
        List<RemoteType> types = new ArrayList<>();
        for (int left = in.readCount(Catalog.MAX_TYPES); left > 0; left--) {
            types.add(RemoteType.match(Layout.read(in), false, registry.catalog.saved()));
        }
        registry.world.batch(() -> of(registry).entities.forEach(registry.world::delete));
        registry.reset(ids);
        registry.world.batch(() -> readEntities(in, format, types, registry, clients));
    }

    private static void readEntities(
            BitReader in, long format, List<RemoteType> types, EntityRegistry registry, ReplicationClients clients) {
        SavedWorld world = createEntities(in, registry);
        List<Replicated> marks = format == 1 ? List.of() : world.marks();
        for (Replicated mark : marks) {
            mark.setShared(in.readFlag()).setDespawnWithParent(in.readFlag()).setParent(world.refTo((int)
                    in.readNumber(0, world.entities.size())));
        }
        var context = new RowContext(world, 0);
        var plain = new Row(registry.catalog.maxSlots());
        var wire = new Row(Layout.MAX_SLOTS);
        Set<String> dropped = new TreeSet<>();
        for (Object entity : world.entities) {
            for (int index = in.readCount(types.size()); index > 0; index = in.readCount(types.size())) {
                RemoteType type = types.get(index - 1);
                RowCodec.readWhole(in, type.layout(), wire, 0);
                type.put(new EntityHandle(registry.world, entity), wire, 0, plain, context);
                if (type.local() == null) {
                    dropped.add(type.layout().name());
                }
            }
        }
        if (format > 1) {
            readIdentities(in, marks, clients);
            marks.forEach(mark -> mark.setDormant(in.readFlag()));
            readFollowers(in, clients);
        } else if (!registry.replaysFirstFormat) { // That release kept the id, and its checksums count it.
            world.marks().forEach(mark -> releaseIfAbsent(mark, null, clients));
        }
        if (!dropped.isEmpty()) {
            LOG.warn(
                    "The schema lacks the saved components {}, which are dropped; @WireName keeps a renamed one",
                    dropped);
        }
    }

    private static void readPeers(BitReader in, long format, ReplicationClients clients) {
        clients.all().forEach(ReplicationClient::startOver);
        for (long left = in.readCount(); left > 0; left--) {
            ReplicationClient client = clients.find(in.readNumber());
            long nextHandle = in.readNumber(1, Wire.MAX_TICK);
            int budget = (int) in.readNumber(0, Integer.MAX_VALUE);
            Map<String, Long> presses = new HashMap<>();
            for (int count = format == 1 ? 0 : in.readCount(Layout.MAX_SLOTS); count > 0; count--) {
                presses.put(in.readString(), in.readNumber(0, Long.MAX_VALUE));
            }
            if (client != null && client.inputs != null) {
                client.inputs.restorePresses(presses);
            }
            if (client != null) {
                client.nextHandle = nextHandle;
                client.bytesPerSecond = budget;
            }
        }
    }

    private static SavedWorld createEntities(BitReader in, EntityRegistry registry) {
        var world = new SavedWorld(registry.world);
        for (long left = in.readCount(); left > 0; left--) {
            int networkId = (int) in.readNumber(0, Integer.MAX_VALUE);
            Object entity = registry.world.create(List.of());
            world.add(entity);
            if (networkId != 0) {
                BitReader.require(
                        registry.ids().isLive(networkId) && registry.find(networkId) == null, "an id is not its own");
                var mark = new Replicated();
                ReplicatedAccess.setOwner(mark, in.readNumber());
                registry.world.put(entity, mark);
                registry.add(entity, mark, networkId);
            }
        }
        return world;
    }
}
