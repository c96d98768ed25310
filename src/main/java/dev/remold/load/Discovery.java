package dev.remold.load;

import dev.remold.io.IoFailures;
import dev.remold.spi.ColumnFunction;
import dev.remold.spi.ConverterType;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.StepType;
import dev.remold.spi.StreamTransformType;
import dev.remold.spi.TransformType;
import dev.remold.step.JavaStreamType;
import dev.remold.step.Plugins;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rule types and converters that {@link ServiceLoader} finds. */
public record Discovery(List<StepType> types, List<ConverterType> converters, List<ColumnFunction> functions) {
    private static @Nullable Discovery classPath;

    /** What lies beside Remold. Searching opens every jar, so it is done once, and only when a name needs it. */
    static synchronized Discovery onClassPath() {
        if (classPath == null) {
            Discovery found = in(Discovery.class.getClassLoader());
            Registry.checkNames(found);
            classPath = found;
        }
        return classPath;
    }

    private static Discovery in(ClassLoader loader) {
        return Plugins.call("loading a plug-in", () -> {
            List<StepType> types = new ArrayList<>();
            List<ConverterType> converters = new ArrayList<>();
            for (TransformType type : ServiceLoader.load(TransformType.class, loader)) {
                types.add(new TransformStepType(type));
            }
            for (StreamTransformType type : ServiceLoader.load(StreamTransformType.class, loader)) {
                types.add(new JavaStreamType(type));
            }
            for (StepType type : ServiceLoader.load(StepType.class, loader)) {
                types.add(type);
            }
            for (ConverterType type : ServiceLoader.load(ConverterType.class, loader)) {
                converters.add(type);
            }
            List<ColumnFunction> functions = new ArrayList<>();
            for (ColumnFunction function : ServiceLoader.load(ColumnFunction.class, loader)) {
                functions.add(function);
            }
            return new Discovery(List.copyOf(types), List.copyOf(converters), List.copyOf(functions));
        });
    }

    /** What one jar provides, or the jars of a folder, which see each other's classes. They stay open. */
    public static Discovery in(Path jarOrFolder) {
        List<URL> jars = new ArrayList<>();
        Path reading = jarOrFolder;
        try (Stream<Path> entries = Files.isDirectory(jarOrFolder)
                ? Files.list(jarOrFolder).filter(Discovery::isJar)
                : Stream.of(jarOrFolder)) {
            for (Path jar : entries.sorted().toList()) {
                reading = jar;
                new JarFile(jar.toFile()).close(); // A class loader would pass over a broken jar in silence.
                jars.add(jar.toUri().toURL());
            }
        } catch (IOException e) {
            throw IoFailures.reading(reading.toString(), e);
        }
        Discovery found = in(new JarLoader(jars.toArray(new URL[0])));
        if (found.types.isEmpty() && found.converters.isEmpty() && found.functions.isEmpty()) {
            throw new InputOutputException(
                    jarOrFolder + " holds no plug-in",
                    "a plug-in is a jar that lists its classes in META-INF/services/" + TransformType.class.getName());
        }
        return found;
    }

    private static boolean isJar(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.toLowerCase(Locale.ROOT).endsWith(".jar") && !name.startsWith(".");
    }

    /** Prefers its own jars to the class path, so a plug-in gets its own version of any library that it brings. */
    private static final class JarLoader extends URLClassLoader {
        JarLoader(URL[] jars) {
            super(jars, ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            boolean isShared = name.startsWith("dev.remold.spi.")
                    || name.startsWith("com.fasterxml.jackson.core.")
                    || name.startsWith("com.fasterxml.jackson.annotation.")
                    || name.startsWith("com.fasterxml.jackson.databind.");
            return isShared || findResource(name.replace('.', '/') + ".class") == null
                    ? Discovery.class.getClassLoader().loadClass(name)
                    : super.findClass(name);
        }
    }

    /** The class that a plug-in's author wrote. */
    static Class<?> origin(Object type) {
        if (type instanceof JavaStreamType adapted) {
            return adapted.type().getClass();
        }
        return type instanceof TransformStepType adapted ? adapted.type().getClass() : type.getClass();
    }
}
