package dev.dimension.browser.internal.compiler;

import dev.dimension.browser.internal.jdk.DecimalDigits;
import dev.dimension.browser.internal.jdk.ReflectedArrays;
import java.lang.reflect.Array;
import org.teavm.backend.javascript.TeaVMJavaScriptHost;
import org.teavm.classlib.impl.text.DoubleAnalyzer;
import org.teavm.model.MethodReference;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

public final class BrowserPlugin implements TeaVMPlugin {
    @Override
    public void install(TeaVMHost host) {
        var data = new DataClasses(host.getClassLoader());
        host.add(new MethodInstaller(data));
        host.add(new ClassFactsWriter(data));
        host.add(new InitializerKeeper());
        boolean isJavaScript = host.getExtension(TeaVMJavaScriptHost.class) != null;
        host.add(new FloatRounder(isJavaScript));
        if (isJavaScript) {
            var newArray = new MethodReference(Array.class, "newInstance", Class.class, int.class, Object.class);
            // The JDK's own calls make only arrays of objects.
            host.add(new CallRedirector(newArray, ReflectedArrays.class, caller -> !caller.startsWith("java.")));
            var toDigits = new MethodReference(
                    DoubleAnalyzer.class, "analyze", double.class, DoubleAnalyzer.Result.class, void.class);
            host.add(new CallRedirector(toDigits, DecimalDigits.class, caller -> caller.startsWith("java.lang.")));
        }
    }
}
