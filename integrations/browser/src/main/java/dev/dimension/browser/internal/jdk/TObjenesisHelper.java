package dev.dimension.browser.internal.jdk;

import org.teavm.classlib.java.lang.TClass;

/** For the adapter of Fleks, which asks a blank component for its type. */
public final class TObjenesisHelper {
    private TObjenesisHelper() {}

    /** Runs no constructor. TeaVM can do so for a class whose constructors reflection can call. */
    public static <T> T newInstance(Class<T> type) {
        var own = (TClass<?>) (Object) type;
        own.initialize();
        return type.cast(own.getClassInfo().newInstance());
    }
}
