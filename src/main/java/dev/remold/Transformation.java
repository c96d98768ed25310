package dev.remold;

import dev.remold.io.OutputFile;
import dev.remold.load.RuleReader;
import dev.remold.load.RuleSource;
import dev.remold.load.RuleTree;
import dev.remold.load.TransformRule;
import dev.remold.spi.Diagnostic;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The content of a rule file: a bucket, a collection or a project. */
public abstract sealed class Transformation extends Rules
        permits BucketTransformation, CollectionTransformation, ProjectTransformation {
    final RuleTree.Block rules;
    final Environment environment;

    Transformation(RuleTree.Block rules, Environment environment) {
        this.rules = rules;
        this.environment = environment;
    }

    /** Loads a YAML or JSON rule file of the kind that its {@code meta.type} says. */
    public static Transformation load(Path file) {
        return load(file, Environment.standard());
    }

    /** Like {@link #load(Path)}, for rules that use what the environment adds. */
    public static Transformation load(Path file, Environment environment) {
        return of(environment.source(file), environment.beside(file));
    }

    /** Reads a rule file from a stream, which is left open. {@code name} stands for it in messages. */
    public static Transformation load(InputStream in, String name, Environment environment) {
        return of(environment.source(in, name), environment);
    }

    private static Transformation of(RuleSource source, Environment local) {
        RuleTree.Block rules = read(source, null, local);
        return switch (rules.kind()) {
            case "bucket" -> new BucketTransformation(rules, local);
            case "project" -> new ProjectTransformation(rules, local);
            default -> new CollectionTransformation(rules, local);
        };
    }

    static RuleTree.Block read(RuleSource source, @Nullable String kind, Environment environment) {
        return (RuleTree.Block) RuleReader.read(source, kind, environment.registry);
    }

    /** Writes the rules to a file: as JSON if its name ends in {@code .json}, and otherwise as YAML. */
    public final void save(Path file) {
        OutputFile.replace(file, Format.named(file) == Format.JSON ? toJson() : toYaml());
    }

    /** What plug-ins had to say about their settings, short of an error. */
    public final List<Diagnostic> warnings() {
        return TransformRule.warnings(rules);
    }

    /** The plan in words: which rules stream, which hold the whole collection, and why. */
    public abstract String explain();

    @Override
    final RuleTree tree() {
        return rules;
    }
}
