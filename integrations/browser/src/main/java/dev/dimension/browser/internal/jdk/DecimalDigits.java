package dev.dimension.browser.internal.jdk;

import org.teavm.classlib.impl.text.DoubleAnalyzer;
import org.teavm.jso.JSBody;

/** The browser can turn a double into digits, so the page need not carry TeaVM's tables. The compiler plugin puts in the calls. */
public final class DecimalDigits {
    private DecimalDigits() {}

    /** The value is finite. The result has its shortest digits, filled up with zeros, and the first one's power of ten. */
    public static void analyze(double value, DoubleAnalyzer.Result result) {
        String text = toExponential(Math.abs(value));
        result.sign = value < 0;
        result.exponent = exponentOf(text);
        String digits = text.substring(0, text.indexOf('e')).replace(".", "");
        result.mantissa = 0;
        for (int i = 0; i < DoubleAnalyzer.DECIMAL_PRECISION; i++) {
            result.mantissa = 10 * result.mantissa + (i < digits.length() ? digits.charAt(i) - '0' : 0);
        }
    }

    @JSBody(params = "value", script = "return value.toExponential();")
    private static native String toExponential(double value);

    @JSBody(params = "text", script = "return Number(text.split('e')[1]);")
    private static native int exponentOf(String text);
}
