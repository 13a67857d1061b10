import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles and runs each source file with those beside it, and writes errors.txt or output.txt
 * there. Stops at the first program that throws or does not end.
 */
class Runner {
    public static void main(String[] sources) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            for (String source : sources) {
                if (compile(compiler, files, Path.of(source))) {
                    run(Path.of(source));
                }
            }
        } catch (Throwable failure) {
            Throwable root = failure;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            root.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    static boolean compile(JavaCompiler compiler, StandardJavaFileManager files, Path source)
            throws Exception {
        var errors = new StringWriter();
        String folder = source.getParent().toString();
        var options = List.of("-proc:none", "-parameters", "-cp", folder, "-d", folder);
        var units = files.getJavaFileObjects(source);
        boolean compiles = compiler.getTask(errors, files, null, options, null, units).call();
        if (!compiles) {
            Files.writeString(source.resolveSibling("errors.txt"), errors.toString());
        }
        return compiles;
    }

    static void run(Path source) throws Exception {
        var output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, StandardCharsets.UTF_8));
        URL[] folder = {source.getParent().toUri().toURL()};
        // The default parent would prefer a class of the same name from the class path.
        try (var loader = new URLClassLoader(folder, ClassLoader.getPlatformClassLoader())) {
            String name = source.getFileName().toString().replace(".java", "");
            var main = loader.loadClass(name).getMethod("main", String[].class);
            main.setAccessible(true);
            var task = new FutureTask<>(() -> main.invoke(null, (Object) null));
            new Thread(task).start();
            task.get(30, TimeUnit.SECONDS);
        }
        Files.write(source.resolveSibling("output.txt"), output.toByteArray());
    }
}
