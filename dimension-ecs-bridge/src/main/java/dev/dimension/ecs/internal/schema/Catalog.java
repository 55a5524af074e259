package dev.dimension.ecs.internal.schema;

import static dev.dimension.core.internal.backport.Backports.toList;

import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.internal.world.NamedComponents;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.internal.model.Reflection;
import dev.dimension.packets.internal.model.TypeModel;
import dev.dimension.packets.internal.types.LocalTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A schema, compiled for one packet factory. Immutable, and shared by all its rooms and clients. */
public final class Catalog {
    public static final int MAX_TYPES = 512;
    /** Of all replicated components together. */
    public static final int MAX_ENTITY_SLOTS = 4096;

    private final List<ComponentType> components = new ArrayList<>();
    private final List<ComponentType> events = new ArrayList<>();
    private final List<ComponentType> saved = new ArrayList<>();
    private final List<ComponentType> predicted;
    private final Map<Class<?>, ComponentType> componentsByClass = new HashMap<>();
    private final Map<Class<?>, ComponentType> eventsByClass = new HashMap<>();
    private final Set<Class<?>> unsaved = new HashSet<>(Set.of(Replicated.class));
    private final @Nullable InputType input;
    private final int maxSlots;
    private final boolean hasMethodHandles;
    private final Map<ComponentType, @Nullable FieldScanner> scanners = new HashMap<>();
    private @Nullable Map<ComponentType, @Nullable FieldSwapper> swappers;

    public Catalog(Declarations declarations, PacketFactory factory) {
        Map<String, Class<?>> names = new HashMap<>();
        InputType inputType = null;
        int widest = 0;
        for (var entry : declarations.types().entrySet()) {
            Class<?> type = entry.getKey();
            Declarations.Role role = entry.getValue().role();
            if (role == Declarations.Role.UNSAVED) {
                unsaved.add(type);
                continue;
            }
            var planner = new SlotPlanner(declarations, LocalTypes.of(factory).model(), type, role);
            int index = role == Declarations.Role.EVENT ? events.size() : components.size();
            var compiled = new ComponentType(type, index, entry.getValue().how(), planner);
            Class<?> namesake = names.put(compiled.name(), type);
            if (namesake != null) {
                throw new IllegalArgumentException(namesake.getName() + " and " + type.getName() + " are both named "
                        + compiled.name() + "; give one a @WireName");
            }
            widest = Math.max(widest, compiled.size());
            if (role == Declarations.Role.INPUT) {
                inputType = new InputType(compiled);
                unsaved.add(type);
            } else {
                file(compiled, role);
            }
        }
        input = inputType;
        hasMethodHandles = LocalTypes.of(factory).model().reflection().hasMethodHandles();
        maxSlots = Math.max(1, widest);
        predicted = components.stream().filter(ComponentType::isPredicted).collect(toList());
        check(names.size());
        // Last, so that the game's types keep their indices, and only where a client's limits leave room.
        if (names.size() < MAX_TYPES && replicatedSlots() < MAX_ENTITY_SLOTS) {
            var model = new TypeModel(LocalTypes.of(factory).model().reflection(), List.of(NamedComponents.MODEL));
            var planner = new SlotPlanner(declarations, model, NamedComponents.class, Declarations.Role.REPLICATED);
            file(
                    new ComponentType(NamedComponents.class, components.size(), Set.of(), planner),
                    Declarations.Role.REPLICATED);
        }
    }

    private int replicatedSlots() {
        return components.stream().mapToInt(ComponentType::size).sum();
    }

    private void file(ComponentType type, Declarations.Role role) {
        if (role == Declarations.Role.EVENT) {
            events.add(type);
            eventsByClass.put(type.type(), type);
            return;
        }
        saved.add(type);
        if (role == Declarations.Role.REPLICATED) {
            components.add(type);
            componentsByClass.put(type.type(), type);
        }
    }

    private void check(int types) {
        if (types > MAX_TYPES || replicatedSlots() > MAX_ENTITY_SLOTS) {
            throw new IllegalArgumentException(
                    "A schema holds at most " + MAX_TYPES + " types and " + MAX_ENTITY_SLOTS + " replicated fields");
        }
        if (input == null && !predicted.isEmpty()) {
            throw new IllegalArgumentException(
                    predicted.get(0).name() + " is PREDICTED, but the schema has no input; add one with input()");
        }
    }

    /** The replicated components, in the order of their indices. */
    public List<ComponentType> components() {
        return components;
    }

    public List<ComponentType> predicted() {
        return predicted;
    }

    public List<ComponentType> events() {
        return events;
    }

    /** The replicated and the server-only components. */
    public List<ComponentType> saved() {
        return saved;
    }

    public boolean isUnsaved(Class<?> type) {
        return unsaved.contains(type);
    }

    public @Nullable InputType input() {
        return input;
    }

    /** The size of the widest type. */
    public int maxSlots() {
        return maxSlots;
    }

    /** Null if the type or the platform allows none. Made at the first call, as no client needs one. */
    public synchronized @Nullable FieldScanner scannerOf(ComponentType type) {
        if (hasMethodHandles
                && !scanners.containsKey(type)
                && Reflection.optional(Catalog.class, "HandleScanners") instanceof FieldScanner.Factory factory) {
            scanners.put(type, factory.scannerOf(type));
        }
        return scanners.get(type);
    }

    /** The same for rewinding. */
    public synchronized @Nullable FieldSwapper swapperOf(ComponentType type) {
        if (swappers == null) {
            swappers = new HashMap<>();
        }
        if (hasMethodHandles
                && !swappers.containsKey(type)
                && Reflection.optional(Catalog.class, "HandleSwappers") instanceof FieldSwapper.Factory factory) {
            swappers.put(type, factory.swapperOf(type));
        }
        return swappers.get(type);
    }

    public @Nullable ComponentType find(Class<?> type) {
        return componentsByClass.get(type);
    }

    public ComponentType component(Class<?> type) {
        return required(componentsByClass.get(type), type, "replicate");
    }

    public ComponentType event(Class<?> type) {
        return required(eventsByClass.get(type), type, "event");
    }

    public InputType input(Class<?> type) {
        return required(input != null && input.type().type() == type ? input : null, type, "input");
    }

    private static <T> T required(@Nullable T found, Class<?> type, String method) {
        if (found == null) {
            throw new IllegalArgumentException(type.getName() + " is not in the schema for this; add ." + method + "("
                    + type.getSimpleName() + ".class)");
        }
        return found;
    }
}
