package dev.dimension.docs;

import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Checks the Java blocks of a checkout's pages. A block that stands word for word in a compiled source file is an
 * excerpt, in which a line {@code // ...} skips. Any other is compiled as a {@link Snippet}, with what the class {@code
 * Given} in {@code docs/snippets/PAGE.java} declares.
 */
final class SnippetCompiler {
    private static final String USUAL_IMPORTS = Stream.concat(
                    Stream.of(
                            "java.util", "java.util.concurrent", "java.time", "java.nio.file", "dev.dominion.ecs.api"),
                    Checkout.THIS.files("package-info.java").stream()
                            .map(Checkout.THIS::name)
                            .filter(name -> name.matches("dimension-[^/]*/src/main/java/.*"))
                            .filter(name -> !name.contains("/internal/"))
                            .map(name -> name.replaceAll(".*/src/main/java/|/package-info.java", "")
                                    .replace('/', '.')))
            .map(name -> "import " + name + ".*;")
            .collect(joining());
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;");
    private static final Pattern SKIP = Pattern.compile("(?m)^\\s*// \\.\\.\\.\\s*$");

    private final Checkout checkout;
    private final List<String> sources = new ArrayList<>();
    private final List<JavaFileObject> units = new ArrayList<>();

    private SnippetCompiler(Checkout checkout) {
        this.checkout = checkout;
    }

    /** Returns each error as {@code file:line: message}. */
    static List<String> errorsIn(Checkout checkout) throws IOException {
        var compiler = new SnippetCompiler(checkout);
        compiler.addSources();
        checkout.pages().forEach(compiler::addPage);
        return compiler.compile();
    }

    private void addSources() {
        for (Path file : checkout.files(".java")) {
            if (checkout.name(file).matches(".*/src/(main|test)/java/.*")) {
                sources.add(squeeze(Checkout.read(file)));
            }
        }
    }

    private void addPage(Page page) {
        String packageName = page.name().replaceAll("\\W", "_");
        String givenName = "docs/snippets/" + page.name().replaceAll("^docs/|\\.md$", "") + ".java";
        Path givenFile = checkout.root().resolve(givenName);
        String given = Files.exists(givenFile) ? Checkout.read(givenFile) : "abstract class Given {}";
        units.add(unit(givenName, "package " + packageName + ";" + USUAL_IMPORTS + given));

        String imports = USUAL_IMPORTS
                + IMPORT.matcher(given).results().map(line -> line.group()).collect(joining());
        for (Page.Block block : page.blocksIn("java")) {
            List<String> parts = Arrays.stream(SKIP.split(block.code()))
                    .map(SnippetCompiler::squeeze)
                    .toList();
            if (sources.stream().noneMatch(source -> holdsInOrder(source, parts))) {
                units.add(new Snippet(page.name(), block, packageName, imports));
            }
        }
    }

    private List<String> compile() throws IOException {
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        List<String> options =
                List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-cp", System.getProperty("java.class.path"));
        var task =
                (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, diagnostics, options, null, units);
        task.analyze();
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(error ->
                        place(error) + ": " + error.getMessage(Locale.ROOT).replaceAll("\\s+", " "))
                .toList();
    }

    private static String place(Diagnostic<? extends JavaFileObject> error) {
        if (error.getSource() instanceof Snippet snippet) {
            return snippet.place(error.getLineNumber());
        }
        return error.getSource() == null
                ? "javac"
                : error.getSource().getName().substring(1) + ":" + error.getLineNumber();
    }

    private static boolean holdsInOrder(String source, List<String> parts) {
        int from = 0;
        for (String part : parts) {
            int at = source.indexOf(part, from);
            if (at < 0) {
                return false;
            }
            from = at + part.length();
        }
        return true;
    }

    private static String squeeze(String code) {
        return code.replaceAll("\\s+", "");
    }

    private static JavaFileObject unit(String name, String source) {
        return new SimpleJavaFileObject(URI.create("source:///" + name), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }
        };
    }
}
