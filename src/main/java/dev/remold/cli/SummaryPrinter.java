package dev.remold.cli;

import dev.remold.CollectionAddress;
import dev.remold.LoadSummary;
import dev.remold.PlaybookSummary;
import dev.remold.ProjectSummary;
import dev.remold.Summary;
import java.io.PrintWriter;
import java.nio.file.Path;

/** Prints what a run did. Warnings are printed even when it is to be quiet. */
final class SummaryPrinter {
    private final PrintWriter err;
    private final boolean quiet;

    SummaryPrinter(PrintWriter err, boolean quiet) {
        this.err = err;
        this.quiet = quiet;
    }

    void print(ProjectSummary project) {
        project.collections().forEach(this::print);
        if (!quiet) {
            project.copied().forEach(file -> err.println("Copied " + file + " unchanged."));
        }
        for (Path skipped : project.skipped()) {
            warn("no collection of the project matches " + skipped + ", so it was not copied");
        }
        if (!quiet || project.collections().isEmpty()) {
            project.unused().forEach(this::warnOfUnused);
        }
    }

    void print(LoadSummary load) {
        load.inputs().collections().forEach(this::print);
        if (!quiet) {
            for (LoadSummary.Table table : load.tables()) {
                err.println("Loaded " + count(table.rows(), "row") + " of "
                        + count(table.columns().size(), "column") + " into " + table.name() + ".");
            }
        }
        load.inputs().skipped().forEach(entry -> warn(entry + " is no collection, so it has no table"));
        load.inputs().unused().forEach(this::warnOfUnused);
        load.warnings().forEach(this::warn);
    }

    void print(PlaybookSummary playbook) {
        playbook.inputs().forEach(this::print);
        if (!quiet) {
            playbook.files().forEach((file, count) -> err.println("Wrote " + records(count) + " to " + file + "."));
        }
        playbook.rejects().ifPresent(file -> warn("the rejected records are in " + file));
    }

    void print(Summary summary) {
        StringBuilder text = new StringBuilder();
        if (!quiet) {
            text.append("Read " + records(summary.read()) + " from " + summary.input());
            text.append(", wrote " + summary.written() + " to " + summary.output() + ".\n");
            for (Summary.RuleCounts rule : summary.rules()) {
                text.append("  " + rule.rule() + ": " + rule.in() + " in, " + rule.out() + " out");
                text.append(note(rule.rejected(), "rejected"));
                text.append(note(rule.unmatched(), "without the field"));
                text.append(note(rule.nulled(), "turned to null"));
                text.append(note(rule.setNull(), "failed and set to null"));
                text.append(note(rule.kept(), "failed and kept")).append('\n');
                rule.pruned()
                        .forEach((field, count) ->
                                text.append("    pruned " + field.replaceAll("\\p{Cc}", "?") + ": " + count + "\n"));
            }
            summary.markers().forEach(marker -> text.append("  " + marker + "\n"));
        }
        if (summary.rejected() > 0) {
            text.append("warning: rejected " + records(summary.rejected()) + " of " + summary.input() + "\n");
        }
        for (String warning : summary.warnings()) {
            text.append("warning: ").append(warning).append('\n');
        }
        err.print(text);
        err.flush();
    }

    private void warnOfUnused(CollectionAddress address) {
        warn("no file matches the collection " + address);
    }

    private void warn(String text) {
        err.println("warning: " + text);
    }

    private static String records(long number) {
        return count(number, "record");
    }

    private static String count(long number, String thing) {
        return number + " " + thing + (number == 1 ? "" : "s");
    }

    private static String note(long count, String what) {
        return count == 0 ? "" : ", " + count + " " + what;
    }
}
