package dev.dimension.browser.internal.compiler;

import java.util.function.Predicate;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.instructions.InvokeInstruction;

/** Sends the calls of a static method to the one of the same name and parameters in another class. */
final class CallRedirector implements ClassHolderTransformer {
    private final MethodReference from;
    private final MethodReference to;
    private final Predicate<String> isCaller;

    CallRedirector(MethodReference from, Class<?> to, Predicate<String> isCaller) {
        this.from = from;
        this.to = new MethodReference(to.getName(), from.getDescriptor());
        this.isCaller = isCaller;
    }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (!isCaller.test(type.getName()) || type.getName().equals(to.getClassName())) {
            return;
        }
        for (MethodHolder method : type.getMethods()) {
            if (method.hasProgram()) {
                method.getProgram().getBasicBlocks().forEach(this::redirect);
            }
        }
    }

    private void redirect(BasicBlock block) {
        for (Instruction instruction : block) {
            if (instruction instanceof InvokeInstruction call
                    && call.getMethod().equals(from)) {
                call.setMethod(to);
            }
        }
    }
}
