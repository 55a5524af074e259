package dev.dimension.browser.internal.compiler;

import dev.dimension.browser.internal.jdk.ClassFacts;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.stream.Stream;
import org.teavm.model.AccessLevel;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.FieldHolder;
import org.teavm.model.GenericValueType;
import org.teavm.model.ValueType;

/** Prepares the classes that may travel for reflection. See {@link ClassFacts}. */
final class ClassFactsWriter implements ClassHolderTransformer {
    /** The field by which {@link Reflectable} knows such a class. */
    static final String MARK = "$travels";

    /** Starts a field whose type is looked up by name. TeaVM keeps reflection for the types of fields. */
    static final String NAMED = "$named";

    private final DataClasses data;

    ClassFactsWriter(DataClasses data) {
        this.data = data;
    }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        Class<?> loaded = data.find(type.getName(), context.getEntryPoint());
        for (FieldHolder field : type.getFields()) {
            // TeaVM 0.16.0's Wasm back end crashes on an annotated field that has no generic type.
            if (field.getGenericType() == null
                    && field.getAnnotations().all().iterator().hasNext()) {
                field.setGenericType(
                        GenericValueType.parse(field.getType().toString(), new GenericValueType.ParsePosition()));
            }
        }
        if (loaded != null) {
            prepare(type, loaded);
        } else {
            if (isKotlin(type)) {
                type.getAnnotations().remove(KotlinMembers.METADATA); // Large, and read only of what travels.
            }
            if (type.getDeclaringClassName() != null && type.getField("this$0") == null) {
                type.getModifiers().add(ElementModifier.STATIC); // Or it would be refused for being an inner class.
            }
        }
        if (loaded != null
                || type.getName()
                        .matches(
                                "java\\.util\\.(concurrent\\.)?\\w*(Collection|List|Set|Queue|Deque|Map|Vector|Stack|Hashtable)")) {
            Stream.concat(Stream.ofNullable(type.getGenericParent()), type.getGenericInterfaces().stream())
                    .filter(supertype -> supertype.getArguments().length > 0)
                    .sorted(Comparator.comparing(GenericValueType.Object::getFullClassName))
                    .forEach(supertype -> addField(
                                    type,
                                    ClassFacts.SUPERTYPE + type.getFields().size(),
                                    ValueType.object(supertype.getFullClassName()))
                            .setGenericType(supertype));
        }
    }

    private static void prepare(ClassHolder type, Class<?> loaded) {
        if (Modifier.isStatic(loaded.getModifiers())) {
            type.getModifiers().add(ElementModifier.STATIC); // TeaVM loses it.
        }
        addField(type, MARK, ValueType.BOOLEAN);
        for (Class<?> named : KotlinMembers.namedBy(loaded)) {
            addField(type, NAMED + type.getFields().size(), ValueType.parse(named));
        }
        if (isKotlin(type) && loaded.isMemberClass()) {
            // It holds the instance of its companion.
            addField(type, NAMED + type.getFields().size(), ValueType.parse(loaded.getDeclaringClass()));
        }
        if (loaded.isSealed() && !loaded.isEnum() && !type.getName().startsWith("java.")) {
            for (Class<?> permitted : loaded.getPermittedSubclasses()) {
                addField(type, ClassFacts.PERMITTED + type.getFields().size(), ValueType.parse(permitted));
            }
        }
    }

    private static boolean isKotlin(ClassHolder type) {
        return type.getAnnotations().get(KotlinMembers.METADATA) != null;
    }

    private static FieldHolder addField(ClassHolder type, String name, ValueType fieldType) {
        var field = new FieldHolder(name);
        field.setType(fieldType);
        field.setLevel(AccessLevel.PUBLIC);
        field.getModifiers().add(ElementModifier.STATIC);
        type.addField(field);
        return field;
    }
}
