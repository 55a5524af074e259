package dev.dimension.android.api26;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.codehaus.mojo.animal_sniffer.logging.PrintWriterLogger;

/** Runs animal-sniffer with a signature file on a jar that D8 has desugared. It exits with 1 if anything is missing. */
public final class ApiCheck {
    private static final Set<String> IN_THE_APP = Set.of(
            "dev.*", "com.*", "io.*", "org.*", "kotlin.*", "java.util.random.RandomGenerator", "*ExternalSynthetic*");

    /** These need method handles or start Dominion's engine. Plain reflection and the plain world stand in for them. */
    private static final String OFF_THE_PATH =
            ".*/(model/JdkReflection|value/HandleFieldAccess|schema/Handle(Scanners|Swappers)|dominion/(Archetypes|Fields|Storage)|api/Dominion)\\b.*";

    private ApiCheck() {}

    public static void main(String[] args) throws IOException {
        try (var signature = new FileInputStream(args[0])) {
            var checker = new SignatureChecker(signature, IN_THE_APP, new PrintWriterLogger(System.out)) {
                @Override
                protected void process(String name, InputStream image) throws IOException {
                    if (!name.matches(OFF_THE_PATH)) {
                        super.process(name, image);
                    }
                }
            };
            checker.setSourcePath(List.of());
            checker.process(new File(args[1]));
            System.exit(checker.isSignatureBroken() ? 1 : 0);
        }
    }
}
