package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.io.IoFailures;
import dev.remold.io.OutputFile;
import dev.remold.io.RejectLine;
import dev.remold.json.Json;
import dev.remold.run.Plan;
import dev.remold.run.Reject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Writes the records that a job sets aside, up to its limit. */
final class RejectsFile {
    private final Path path;
    private final long most;
    private final OutputFile file;
    private final OutputStream out;
    private long count;

    RejectsFile(Job job, Path path) {
        Format named = Format.named(path);
        if (Format.isForeign(path) || (named != null && !named.isJson())) {
            throw new InputOutputException(
                    "cannot write rejects to " + path + ": they are JSON Lines", "name a .jsonl file");
        }
        this.path = path;
        this.most = job.options.maxRejects;
        this.file = job.create(path);
        this.out = new BufferedOutputStream(file.stream());
    }

    /** Takes the rejects of one run of a plan. */
    Consumer<Reject> of(Plan plan) {
        List<String> steps = plan.steps();
        return reject -> add(reject, plan.address(), steps.subList(0, reject.stagesDone()));
    }

    private synchronized void add(Reject reject, String collection, List<String> after) {
        addLines(new ByteArrayInputStream(line(reject, collection, after, ++count, most)));
    }

    /** The line for the reject of this number, or the failure of a run that has too many. */
    static byte[] line(Reject reject, String collection, List<String> after, long number, long most) {
        Diagnostic failure = reject.failure().diagnostic();
        if (number > most) {
            throw new DataException(tooMany(most, "; the last: " + failure.message())
                    .withPlace(failure.place())
                    .withPointer(failure.pointer())
                    .withRecord(failure.record())
                    .withRule(failure.rule()));
        }
        RejectLine line = new RejectLine(reject.text(), reject.place(), collection, after);
        return (Json.write(line.toJson(failure)) + "\n").getBytes(UTF_8);
    }

    static Diagnostic tooMany(long most, String detail) {
        return Diagnostic.of("more than " + most + " records were rejected" + detail)
                .withHelp("fix the rules or the data, or raise --max-rejects");
    }

    synchronized void addLines(InputStream lines) {
        try {
            lines.transferTo(out);
        } catch (IOException e) {
            throw IoFailures.writing(path.toString(), e);
        }
    }

    synchronized long count() {
        return count;
    }

    synchronized void complete() {
        try {
            out.flush();
        } catch (IOException e) {
            throw IoFailures.writing(path.toString(), e);
        }
        file.complete();
    }
}
