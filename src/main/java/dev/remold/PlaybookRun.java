package dev.remold;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.remold.io.Document;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.io.OutputFile;
import dev.remold.io.RecordSource;
import dev.remold.io.Sample;
import dev.remold.playbook.Binding;
import dev.remold.playbook.Graph;
import dev.remold.playbook.Outdir;
import dev.remold.playbook.Segment;
import dev.remold.run.Execution;
import dev.remold.run.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the graph of a playbook as one job. */
final class PlaybookRun {
    private final Binding binding;
    private final Path ownRejects;
    private final PlaybookOptions given;
    private final RunOptions options;
    private @Nullable Job job;

    /** @param rejectsName the file in the output directory that takes the rejects, unless the options name one */
    PlaybookRun(Binding binding, String rejectsName, PlaybookOptions given, RunOptions options) {
        this.binding = binding;
        this.ownRejects = binding.outdir().resolve(rejectsName.replaceAll("[/\\\\\0]", "_"));
        this.given = given;
        this.options = options;
    }

    PlaybookSummary perform() {
        List<Path> inputs = new ArrayList<>();
        Failures.onDeepStack(() -> inputs.addAll(binding.prepare(given.allowsExec)));
        for (Path input : inputs) {
            Source.of(input).checkNotReplacedByAccounts(options);
        }
        given.sizeListener.accept(
                inputs.stream().mapToLong(input -> input.toFile().length()).sum());
        Outdir outdir = new Outdir(binding.outdir(), file -> create(file, inputs), options.limits);
        try (outdir) {
            outdir.makeFolders(binding.outdir()); // The report and the rejects may be meant to go there.
            PlaybookSummary summary = Job.perform(options, started -> run(started, outdir));
            if (summary.rejects().isEmpty() && inputs.stream().noneMatch(ownRejects::equals)) {
                removeOldRejects();
            }
            return summary;
        } catch (RuntimeException e) {
            outdir.removeEmptyFolders();
            throw e;
        }
    }

    private OutputFile create(Path file, List<Path> inputs) {
        if (options.isLimited()) {
            inputs.forEach(input -> Source.of(input).checkNotReplacedBy(file, "a limited result"));
        }
        return requireNonNull(job).create(file);
    }

    /** Beside a result that has none, those of an earlier run would mislead. */
    private void removeOldRejects() {
        try {
            if (options.rejects == null && !options.isLimited()) {
                Files.deleteIfExists(ownRejects);
            }
        } catch (IOException e) {
            throw IoFailures.writing(ownRejects.toString(), e);
        }
    }

    private PlaybookSummary run(Job started, Outdir outdir) {
        job = started;
        try (Graph graph = binding.graph(outdir, options.progress);
                PlaybookRejects rejects = new PlaybookRejects(options)) {
            List<Segment> segments = graph.open();
            long holders = segments.stream().filter(Segment::holdsRecords).count();
            Limits share = options.limits.withMemory(options.limits.memoryBytes() / Math.max(1, holders));
            List<Summary> parts = graph.run(segment -> run(started, segment, share, rejects));
            Map<Path, Long> files = outdir.complete();
            Path aside = requireNonNullElse(options.rejects, ownRejects);
            if (!rejects.isEmpty()) {
                rejects.moveTo(started.rejectsFile(aside), segments);
            }
            List<Summary> inputs = new ArrayList<>();
            for (int from = 0, to = 1; from < segments.size(); from = to++) {
                while (to < segments.size() && !segments.get(to).readsInput()) {
                    to++;
                }
                inputs.add(joined(segments.subList(from, to), parts.subList(from, to), rejects));
            }
            inputs.forEach(started::account);
            return new PlaybookSummary(inputs, files, rejects.isEmpty() ? Optional.empty() : Optional.of(aside));
        }
    }

    private Summary run(Job started, Segment segment, Limits limits, PlaybookRejects rejects) {
        boolean samples = segment.readsInput() && options.isLimited();
        RecordSource source = samples ? new Sample(segment.source(), options.limit, null) : segment.source();
        return started.execute(
                segment.plan(), new Document.Records(source, 0, true), segment.input, segment.sink(), "", plan -> {
                    Execution execution = new Execution(plan, samples ? 1 : options.threads, limits);
                    execution.rejectInto(reject -> rejects.add(segment, reject));
                    return execution;
                });
    }

    /** One summary for all the segments of an input. */
    private Summary joined(List<Segment> segments, List<Summary> parts, PlaybookRejects rejects) {
        String input = segments.get(0).input;
        List<String> warnings = new ArrayList<>(binding.warnings(input));
        warnings.addAll(parts.get(0).inputWarnings());
        segments.forEach(segment -> warnings.addAll(rejects.examples(segment)));
        return new Summary(
                input,
                binding.outdir().toString(),
                parts.get(0).read(),
                segments.stream().mapToLong(Segment::written).sum(),
                parts.stream().mapToLong(Summary::rejected).sum(),
                parts.stream().flatMap(part -> part.rules().stream()).toList(),
                warnings,
                parts.stream().flatMap(part -> part.markers().stream()).toList());
    }
}
