package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.remold.json.Json;
import dev.remold.spi.ColumnFunction;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RemoldException;
import dev.remold.spi.RuleException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Java method as a function of column tables. Its arguments and its result are converted as POJOs are. */
record MethodFunction(
        String name,
        List<String> parameters,
        Method method,
        @Nullable Object target) implements ColumnFunction {

    /** The public methods that an object's class declares; for a {@code Class}, its static ones. */
    static List<ColumnFunction> allOf(Object holder) {
        Object target = holder instanceof Class<?> ? null : holder;
        Class<?> type = holder instanceof Class<?> given ? given : holder.getClass();
        List<ColumnFunction> functions = new ArrayList<>();
        for (Method method : type.getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers())
                    && !method.isSynthetic()
                    && (target != null || Modifier.isStatic(method.getModifiers()))) {
                method.setAccessible(true);
                functions.add(new MethodFunction(method.getName(), parametersOf(method), method, target));
            }
        }
        if (functions.isEmpty()) {
            throw mistake(
                    type.getName() + " has no public method to call",
                    "make the methods public, and static unless you pass an object");
        }
        return functions;
    }

    private static List<String> parametersOf(Method method) {
        List<String> names = new ArrayList<>();
        for (Parameter parameter : method.getParameters()) {
            if (!parameter.isNamePresent()) {
                throw mistake(
                        "the class file lacks the parameter names of " + method.getName(),
                        "compile it with javac -parameters, or name them with ColumnFunction.of");
            }
            String name = parameter.getName();
            if ((name.equals("scratch") || name.equals("accumulator")) && parameter.getType() != ObjectNode.class) {
                throw mistake(
                        method.getName() + " would get only a copy of " + name, "declare that parameter as ObjectNode");
            }
            names.add(name);
        }
        return List.copyOf(names);
    }

    private static RuleException mistake(String message, String help) {
        return new RuleException(Diagnostic.of(message).withHelp(help));
    }

    @Override
    public JsonNode call(List<JsonNode> arguments) {
        Class<?>[] types = method.getParameterTypes();
        @Nullable Object[] values = new Object[types.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = convert(arguments.get(i), types[i], parameters.get(i));
        }
        try {
            return JavaValues.toTree(method.invoke(target, values));
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RemoldException own
                    ? own
                    : new DataException(Diagnostic.of(name + " failed with " + e.getCause()), e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static @Nullable Object convert(JsonNode argument, Class<?> type, String parameter) {
        if (argument instanceof POJONode manager) {
            return manager.getPojo();
        }
        if (JsonNode.class.isAssignableFrom(type) && type.isInstance(argument)) {
            return argument;
        }
        try {
            return JavaValues.fromTree(argument, type);
        } catch (DataException e) {
            throw new DataException(
                    Diagnostic.of("the parameter " + parameter + " is a " + type.getSimpleName()
                            + ", which cannot take " + Json.describe(argument)),
                    e);
        }
    }
}
