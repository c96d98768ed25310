package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.io.Document;
import dev.remold.io.IoFailures;
import dev.remold.json.Json;
import dev.remold.profile.Dump;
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
        try (Input input = open(source, rules.plan, job.options)) {
            return run(input, rules.plan, List.of());
        }
    }

    Dump ofInput(Source source) {
        Format format = Input.format(source, job.options);
        if (format == null || format == Format.JSON) {
            return ofJson(source);
        }
        try (Input input = open(source, NO_RULES, job.options)) {
            List<String> wrapper = input.document instanceof Document.Value whole
                    ? Wrapper.find(Json.write(whole.value()).getBytes(UTF_8))
                    : List.of();
            return run(input, entering(wrapper), wrapper);
        }
    }

    /** The start of the input is searched for a wrapper and then read again from memory, so a pipe will do. */
    private Dump ofJson(Source source) {
        try (InputStream in = source.open(job.options.progress)) {
            byte[] head = in.readNBytes(Wrapper.HEAD_BYTES);
            List<String> wrapper = Wrapper.find(head);
            Plan plan = entering(wrapper);
            Source again = Source.of(new SequenceInputStream(new ByteArrayInputStream(head), in), source.name);
            try (Input input = open(again, plan, job.options.progress(counted -> {}))) {
                return run(input, plan, wrapper);
            }
        } catch (IOException e) {
            throw IoFailures.reading(source.name, e);
        }
    }

    private Input open(Source source, Plan plan, RunOptions options) {
        return Input.open(source, plan, options, !address.isEmpty());
    }

    private static Plan entering(List<String> wrapper) {
        if (wrapper.isEmpty()) {
            return NO_RULES;
        }
        MokshaTransformation pre = MokshaTransformation.create().jmes(Wrapper.expression(wrapper));
        return CollectionTransformation.builder().pre(pre).build().plan;
    }

    private Dump run(Input input, Plan plan, List<String> wrapper) {
        Profiler profiler = new Profiler();
        job.run(plan, input, profiler, "the profile");
        List<String> leftOut = input.document instanceof Document.Value whole
                ? Wrapper.besides(whole.value(), wrapper)
                : ((Document.Records) input.document).source().passedOver();
        return profiler.finish(input.name, address, wrapper, leftOut);
    }
}
