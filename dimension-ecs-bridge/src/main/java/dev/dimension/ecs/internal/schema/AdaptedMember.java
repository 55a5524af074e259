package dev.dimension.ecs.internal.schema;

import dev.dimension.packets.internal.model.TypeAdapter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that fills the slots of its adapter's stand-in. */
final class AdaptedMember extends Member {
    private final TypeAdapter<Object, Object> adapter;
    private final Member standIn;

    AdaptedMember(TypeAdapter<Object, Object> adapter, Member standIn) {
        super(standIn.slot);
        this.adapter = adapter;
        this.standIn = standIn;
    }

    @Override
    void read(@Nullable Object value, Row row, int at, boolean[] mask, RowContext context) {
        standIn.read(standInFor(value), row, at, mask, context);
    }

    @Override
    boolean matches(@Nullable Object value, Row row, int at, boolean[] mask, RowContext context) {
        return standIn.matches(standInFor(value), row, at, mask, context);
    }

    @Override
    @Nullable
    Object value(@Nullable Object current, Row row, int at, boolean[] mask, RowContext context) {
        Object other = standIn.value(standInFor(current), row, at, mask, context);
        return other == null ? null : adapter.fromStandIn(other, null, work -> {});
    }

    @Override
    void listParts(@Nullable Object value, List<Part> parts) {
        standIn.listParts(standInFor(value), parts);
    }

    private @Nullable Object standInFor(@Nullable Object value) {
        return value == null ? null : adapter.toStandIn(value);
    }
}
