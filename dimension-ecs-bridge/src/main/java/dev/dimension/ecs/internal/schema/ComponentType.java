package dev.dimension.ecs.internal.schema;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.ecs.Sync;
import dev.dimension.ecs.internal.identity.Naming;
import dev.dimension.ecs.internal.world.EntityHandle;
import dev.dimension.ecs.internal.world.Pools;
import dev.dimension.packets.internal.model.Names;
import dev.dimension.packets.internal.value.ValueCodec;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One class of the schema, compiled: it moves values between its instances and plain rows. Immutable. */
public final class ComponentType {
    private final Class<?> type;
    private final int index;
    private final boolean predicted;
    private final boolean ownerOnly;
    private final boolean once;
    private final boolean hasBlobs;
    private final boolean immutable;
    private final Struct struct;
    private final List<Slot> slots;
    private final Layout wire;
    private final Layout exact;
    private final Smoothing smoothing;
    private final Tolerances tolerances;
    private final boolean[] all;
    private final boolean[] quantized;
    private final Row defaults;

    ComponentType(Class<?> type, int index, Set<Sync> how, SlotPlanner planner) {
        this.type = type;
        this.index = index;
        predicted = how.contains(Sync.PREDICTED);
        ownerOnly = how.contains(Sync.OWNER_ONLY);
        once = how.contains(Sync.ONCE);
        struct = planner.plan();
        slots = List.copyOf(planner.slots());
        String name = Names.of(type);
        wire = new Layout(name, slots.stream().map(Slot::wire).collect(toList()));
        exact = new Layout(name, slots.stream().map(Slot::exact).collect(toList()));
        smoothing = new Smoothing(slots);
        tolerances = new Tolerances(slots);
        all = new boolean[slots.size()];
        quantized = new boolean[slots.size()];
        for (int i = 0; i < all.length; i++) {
            all[i] = true;
            quantized[i] = wire.slot(i).kind() == SlotType.Kind.QUANTIZED;
        }
        hasBlobs = slots.stream().anyMatch(slot -> slot.wire().kind().isBlob());
        immutable = struct.isImmutable();
        defaults = new Row(all.length);
        Object blank = struct.blank();
        if (blank != null) {
            var context = new RowContext(Naming.byNetworkId(id -> null), 0);
            context.isReadingDefaults = true;
            read(blank, defaults, 0, context);
        }
    }

    public Class<?> type() {
        return type;
    }

    /** Its place among the types of its role. */
    public int index() {
        return index;
    }

    public String name() {
        return wire.name();
    }

    public int size() {
        return all.length;
    }

    public boolean isPredicted() {
        return predicted;
    }

    public boolean isOwnerOnly() {
        return ownerOnly;
    }

    public boolean isOnce() {
        return once;
    }

    public boolean hasBlobs() {
        return hasBlobs;
    }

    /** Whether one instance always reads as the same row. */
    public boolean isImmutable() {
        return immutable;
    }

    /** Whether a change of any value gives a new instance, as in a record. */
    boolean isMadeAnew() {
        return struct.isMadeAnew();
    }

    Struct struct() {
        return struct;
    }

    boolean zeroIsBase(int slot) {
        return slots.get(slot).zeroIsBase();
    }

    public boolean hasReferences() {
        return slots.stream()
                .map(slot -> slot.wire().kind())
                .anyMatch(kind -> kind == SlotType.Kind.REFERENCE || kind == SlotType.Kind.REFERENCES);
    }

    /** As it is sent. */
    public Layout wire() {
        return wire;
    }

    /** As it is saved: nothing is quantised. */
    public Layout exact() {
        return exact;
    }

    public Smoothing smoothing() {
        return smoothing;
    }

    public Tolerances tolerances() {
        return tolerances;
    }

    /** The mask of every slot. Do not change it. */
    public boolean[] all() {
        return all;
    }

    /** The plain values of a new instance. Do not change them. */
    public Row defaults() {
        return defaults;
    }

    public @Nullable ValueCodec codec(int slot) {
        return slots.get(slot).codec();
    }

    public void read(Object component, Row row, int at, RowContext context) {
        read(component, row, at, all, context);
    }

    public void read(Object component, Row row, int at, boolean[] mask, RowContext context) {
        struct.read(component, row, at, mask, context);
    }

    /** Returns the instance that holds the values: {@code current} itself, unless it is null or a record. */
    public Object write(@Nullable Object current, Row row, int at, boolean[] mask, RowContext context) {
        context.decodedBytes = 0;
        return struct.write(current, row, at, mask, context);
    }

    /** Whether the component has the row's values in those slots. */
    public boolean matches(Object component, Row row, int at, boolean[] mask, RowContext context) {
        return struct.matches(component, row, at, mask, context);
    }

    public Original originalOf(Object component) {
        return new Original(struct, component);
    }

    /** Adds the {@link Part}s that are nested in the component. */
    public void listParts(Object component, List<Part> parts) {
        struct.listParts(component, parts);
    }

    /** Adds the component itself, if it is changed in place. */
    public void listItself(Object component, List<Part> parts) {
        if (!isMadeAnew()) {
            parts.add(new Part(struct, component, 0, size()));
        }
    }

    /** Gives the entity's component these values, adding it if need be. Returns whether anything changed. */
    public boolean put(EntityHandle entity, Row row, int at, boolean[] mask, RowContext context) {
        Object current = entity.get(type);
        if (current != null && struct.matches(current, row, at, mask, context)) {
            return false;
        }
        Object written = write(current == null ? Pools.obtain(entity.world(), type) : current, row, at, mask, context);
        if (written != current) {
            entity.put(written);
        }
        return true;
    }

    /** Rounds the quantised fields of the entity's component, if it has one, to what the other side would get. */
    public void round(EntityHandle entity, RowContext context) {
        Object component = entity.get(type);
        if (component != null) {
            read(component, context.scratch, 0, quantized, context);
            wire.toWire(context.scratch, 0);
            wire.toPlain(context.scratch, 0);
            put(entity, context.scratch, 0, quantized, context);
        }
    }
}
