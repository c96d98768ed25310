package dev.remold;

import dev.remold.io.Document;
import dev.remold.io.IoFailures;
import dev.remold.profile.Dump;
import dev.remold.profile.Origin;
import dev.remold.profile.Profiler;
import dev.remold.profile.Wrapper;
import dev.remold.run.Plan;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;

/** Runs one input into a profiler. */
final class Profiling {
    private static final Plan NO_RULES = new Plan(List.of());

    private final Job job;
    private final List<String> address;

    /** @param address the container and name of a directory's file; otherwise empty */
    Profiling(Job job, List<String> address) {
        this.job = job;
        this.address = address;
    }

    Dump ofResult(Source source, CollectionTransformation rules) {
        return run(source, rules.plan, List.of(), job.options);
    }

    /** The start of a JSON input is searched for a wrapper and then read again from memory, so a pipe will do. */
    Dump ofInput(Source source) {
        RunOptions options = job.options;
        Format format = options.from != null || source.file == null ? options.from : Format.named(source.file);
        if (format != null && format != Format.JSON) {
            return run(source, NO_RULES, List.of(), options);
        }
        try (InputStream in = source.open(options.progress)) {
            byte[] head = in.readNBytes(Wrapper.HEAD_BYTES);
            List<String> wrapper = Wrapper.find(head);
            Source again = Source.of(new SequenceInputStream(new ByteArrayInputStream(head), in), source.name);
            return run(again, wrapper.isEmpty() ? NO_RULES : entering(wrapper), wrapper, options.progress(bytes -> {}));
        } catch (IOException e) {
            throw IoFailures.reading(source.name, e);
        }
    }

    private static Plan entering(List<String> wrapper) {
        MokshaTransformation pre = MokshaTransformation.create().jmes(Wrapper.expression(wrapper));
        return CollectionTransformation.builder().pre(pre).build().plan;
    }

    private Dump run(Source source, Plan plan, List<String> wrapper, RunOptions options) {
        try (Input input = Input.open(source, plan, options, !address.isEmpty())) {
            Profiler profiler = new Profiler();
            job.run(plan, input, profiler, "the profile");
            List<String> leftOut = input.document instanceof Document.Records records
                    ? records.source().passedOver()
                    : List.of();
            boolean lone = input.document instanceof Document.Value;
            return profiler.finish(new Origin(source.name, address, wrapper, leftOut, lone));
        }
    }
}
