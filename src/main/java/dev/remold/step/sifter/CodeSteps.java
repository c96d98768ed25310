package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.Numbers;
import dev.remold.lang.python.Python;
import dev.remold.lang.python.PythonModule;
import dev.remold.lang.python.PythonModule.Callable;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.nio.file.Path;
import java.util.List;

/** The steps that call a Python function. They see the records in order, since the code may keep state. */
final class CodeSteps {
    private CodeSteps() {}

    /** The function that a block of {@code method}, and {@code python} or {@code gpython}, names. */
    static Callable function(Options options) {
        String method = options.text("method");
        PythonModule module = module(options);
        return options.under("method", () -> module.function(method));
    }

    private static PythonModule module(Options options) {
        String key = options.has("python") ? "python" : "gpython";
        if (!options.json.path(key).isObject()) {
            return options.parse(key, source -> new Python().load(source));
        }
        Options reference = options.within(key);
        if (!reference.keys().equals(List.of("$ref"))) {
            throw options.mistake(key, "expected Python source or a file", "write the source after |, or {$ref: file}");
        }
        Path file = reference.file("$ref");
        return reference.under("$ref", () -> load(file));
    }

    private static PythonModule load(Path file) {
        String source = TextFile.read(file);
        try {
            return new Python().load(source);
        } catch (RuleException e) {
            Diagnostic cause = e.diagnostic();
            throw new RuleException(new Diagnostic(
                    file + ": " + cause.message(),
                    List.of(),
                    cause.excerpt(),
                    Place.UNKNOWN,
                    "",
                    "",
                    "",
                    cause.help()));
        }
    }

    static boolean isIn(Options options) {
        return options.has("method") || options.has("gpython") || options.has("python");
    }

    static Step map(Options options) {
        return step("map", options, true, (record, result, output) -> output.emit(object(result)));
    }

    static Step flatMap(Options options) {
        return step("flatMap", options, false, (record, results, output) -> {
            if (!results.isArray() && !results.isNull()) {
                throw new DataException(
                        "expected the function to give a list of objects, found " + Json.describe(results),
                        "return [row], or yield each record");
            }
            results.forEach(CodeSteps::object);
            results.forEach(output::emit);
        });
    }

    static Step filter(Options options) {
        return step("filter", options, false, (record, result, output) -> {
            if (result.booleanValue()) {
                output.emit(record);
            } else if (!Json.isFalsy(result)) {
                throw new DataException(
                        "expected the function to give True or False, found " + Json.describe(result),
                        "return bool(...) of it");
            }
        });
    }

    private interface Use {
        void accept(JsonNode record, JsonNode result, Output output);
    }

    private static Step step(String name, Options options, boolean oneForOne, Use use) {
        Callable function = function(options);
        return new OrderedStep(name + " " + options.text("method"), oneForOne, () -> new Step.Ordered.Pass() {
            private final CallsAhead calls = new CallsAhead(JsonNode::isObject, function::callEach);

            @Override
            public void expect(List<JsonNode> records) {
                calls.expect(records);
            }

            @Override
            public void accept(JsonNode record, Output output) {
                ObjectStep.guard(record, output, this::handle);
            }

            private void handle(JsonNode record, Output output) {
                JsonNode result = calls.resultFor(record);
                if (result != null) {
                    use.accept(record, result, output);
                }
            }
        });
    }

    /** A function's result, which must be an object. */
    static JsonNode object(JsonNode result) {
        if (!result.isObject()) {
            throw new DataException(
                    "expected the function to give an object, found " + Json.describe(result),
                    "return a dict on every path; to drop records, use filter or flatMap");
        }
        checkFinite(result);
        return result;
    }

    private static void checkFinite(JsonNode value) {
        if (value.isContainerNode()) {
            value.forEach(CodeSteps::checkFinite);
        } else if (value.isNumber() && !Numbers.isFinite(value)) {
            throw new DataException(
                    "the function gave " + value.asText() + ", which JSON does not have", "return None in its place");
        }
    }
}
