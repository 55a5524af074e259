package dev.dimension.ecs.internal.schema;

import dev.dimension.packets.internal.model.TypeModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hierarchy with slots for each of its cases, and a last one that says which it is: from 1, or 0 for base or null. */
final class CaseMember extends Member {
    private final Class<?> declared;
    private final @Nullable Member base;
    private final List<Class<?>> classes;
    private final List<Member> cases;
    private final int choice;

    CaseMember(int choice, Class<?> declared, @Nullable Member base, List<Class<?>> classes, List<Member> cases) {
        super(base == null ? choice : base.slot);
        this.choice = choice;
        this.declared = declared;
        this.base = base;
        this.classes = classes;
        this.cases = cases;
    }

    @Override
    void read(@Nullable Object value, Row row, int at, boolean[] mask, RowContext context) {
        int place = placeOf(value);
        row.numbers[at + choice] = place;
        for (int i = 0; i <= cases.size(); i++) {
            Member member = memberAt(i);
            if (member != null) {
                member.read(i == place ? value : null, row, at, mask, context);
            }
        }
    }

    @Override
    boolean matches(@Nullable Object value, Row row, int at, boolean[] mask, RowContext context) {
        int wanted = wanted(value, row, at, mask);
        Member member = memberAt(wanted);
        return wanted == placeOf(value) && (member == null || member.matches(value, row, at, mask, context));
    }

    @Override
    @Nullable
    Object value(@Nullable Object current, Row row, int at, boolean[] mask, RowContext context) {
        int wanted = wanted(current, row, at, mask);
        Member member = memberAt(wanted);
        return member == null
                ? null
                : member.value(wanted == placeOf(current) ? current : null, row, at, mask, context);
    }

    @Override
    @Nullable
    Struct structOf(Object value) {
        Member member = memberAt(placeOf(value));
        return member == null ? null : member.structOf(value);
    }

    @Override
    void listParts(@Nullable Object value, List<Part> parts) {
        int place = placeOf(value);
        for (int i = 0; i <= cases.size(); i++) {
            Member member = memberAt(i);
            if (member != null) {
                member.listParts(i == place ? value : null, parts);
            }
        }
    }

    private int wanted(@Nullable Object current, Row row, int at, boolean[] mask) {
        long stated = row.numbers[at + choice];
        return !mask[choice] ? placeOf(current) : stated > 0 && stated <= cases.size() ? (int) stated : 0;
    }

    private @Nullable Member memberAt(int place) {
        return place == 0 ? base : cases.get(place - 1);
    }

    private int placeOf(@Nullable Object value) {
        if (value == null || value.getClass() == declared) {
            return 0;
        }
        int place = classes.indexOf(TypeModel.caseClassOf(value)) + 1;
        if (place == 0) {
            throw TypeModel.undeclaredSubclass(value, declared);
        }
        return place;
    }
}
