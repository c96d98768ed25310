package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.lang.jq.Parser.Import;
import dev.remold.lang.jq.Parser.Program;
import dev.remold.lang.jq.Syntax.Kind;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads modules and data files, from the folders that the host names and from nowhere else. */
final class Modules {
    private final Compiler compiler;
    private final Set<Path> loading = new HashSet<>();
    private final Map<Path, Map<String, Scope.Meaning>> loaded = new HashMap<>();

    Modules(Compiler compiler) {
        this.compiler = compiler;
    }

    /** The scope with a program's imports and functions. */
    Scope enter(Program program) {
        metadata(program.metadata());
        Scope scope = Scope.EMPTY;
        for (Import each : program.imports()) {
            Lexer.Token alias = each.alias();
            try {
                if (alias != null && isData(each)) {
                    Scope.Constant data = new Scope.Constant(readData(locate(each, ".json")));
                    scope = scope.with("$" + alias.text(), data).with("$" + alias.text() + "::" + alias.text(), data);
                    continue;
                }
                for (Map.Entry<String, Scope.Meaning> function :
                        exports(locate(each, ".jq")).entrySet()) {
                    scope = scope.with(
                            (alias == null ? "" : alias.text() + "::") + function.getKey(), function.getValue());
                }
            } catch (JqError e) {
                throw new RuleException(each.path()
                        .span()
                        .diagnostic(e.value.asText())
                        .withHelp("modules are read only from the folders named with -L"));
            }
        }
        return compiler.functions.define(program.functions(), scope);
    }

    private static boolean isData(Import what) {
        return what.alias() != null && what.alias().kind() == Lexer.Kind.VARIABLE;
    }

    private Map<String, Scope.Meaning> exports(Path file) {
        Map<String, Scope.Meaning> exports = loaded.get(file);
        if (exports == null) {
            if (!loading.add(file)) {
                throw new JqError("the module " + file + " imports itself");
            }
            Program module = parse(file);
            Scope scope = enter(module);
            exports = new LinkedHashMap<>();
            for (Syntax function : module.functions()) {
                String signature = Functions.signature(function);
                exports.put(signature, requireNonNull(scope.find(signature)));
            }
            loaded.put(file, exports);
        }
        return exports;
    }

    private static Program parse(Path file) {
        Program module = Parser.parse(new Source(read(file), file));
        if (module.main() != null) {
            throw module.main().span().mistake("a module may hold only definitions");
        }
        return module;
    }

    private static String read(Path file) {
        try {
            String text = Files.readString(file);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw new JqError("cannot read " + file + " as UTF-8 text: " + e.getMessage());
        }
    }

    private static JsonNode readData(Path file) {
        try {
            return Json.parseAll(read(file));
        } catch (DataException e) {
            throw new JqError(file + ": " + e.diagnostic().message());
        }
    }

    private Path locate(Import what, String extension) {
        List<Path> folders = new ArrayList<>();
        Path importer = what.path().span().source().file();
        JsonNode search = metadata(what.metadata()).path("search");
        for (JsonNode folder : search.isTextual() ? List.of(search) : search) {
            folders.add(importer == null ? Path.of(folder.asText()) : importer.resolveSibling(folder.asText()));
        }
        folders.addAll(compiler.host.moduleFolders());
        return locate(what.path().text(), extension, folders);
    }

    private Path locate(String name, String extension, List<Path> folders) {
        try {
            for (Path folder : folders) {
                String inOwnFolder = name + "/" + name.substring(name.lastIndexOf('/') + 1);
                for (Path file : List.of(folder.resolve(name + extension), folder.resolve(inOwnFolder + extension))) {
                    if (Files.isRegularFile(file) && isLetIn(file.toRealPath())) {
                        return file.toRealPath();
                    }
                }
            }
        } catch (IOException | InvalidPathException e) {
            throw new JqError("cannot read the module " + name + ": " + e.getMessage());
        }
        throw new JqError("module not found: " + name);
    }

    private boolean isLetIn(Path file) throws IOException {
        for (Path folder : compiler.host.moduleFolders()) {
            if (Files.isDirectory(folder) && file.startsWith(folder.toRealPath())) {
                return true;
            }
        }
        return false;
    }

    private JsonObject metadata(@Nullable Syntax syntax) {
        if (syntax == null) {
            return JsonObject.empty();
        }
        if (syntax.kind() == Kind.OBJECT
                && compiler.compile(syntax, Scope.EMPTY) instanceof Computation.Literal constant) {
            return JsonObject.of(constant.value);
        }
        throw syntax.span().mistake("the metadata of a module must be a constant object");
    }

    /** {@code modulemeta} */
    JsonNode describe(JsonNode name) {
        String path = Values.text(name, "modulemeta input module name must be a string");
        Program module = parse(locate(path, ".jq", compiler.host.moduleFolders()));
        List<JsonNode> imports = new ArrayList<>();
        for (Import each : module.imports()) {
            JsonObject entry = metadata(each.metadata());
            imports.add((each.alias() == null
                            ? entry
                            : entry.with("as", TextNode.valueOf(each.alias().text())))
                    .with("is_data", BooleanNode.valueOf(isData(each)))
                    .with("relpath", TextNode.valueOf(each.path().text())));
        }
        List<JsonNode> functions = new ArrayList<>();
        module.functions().forEach(function -> functions.add(TextNode.valueOf(Functions.signature(function))));
        return metadata(module.metadata())
                .with("deps", JsonArray.copyOf(imports))
                .with("defs", JsonArray.copyOf(functions));
    }
}
