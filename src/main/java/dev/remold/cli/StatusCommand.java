package dev.remold.cli;

import dev.remold.StateDirectory;
import dev.remold.spi.Marker;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Shows the markers that runs have left in a state directory. */
final class StatusCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        CommandSpec spec = Flags.command(
                "remold status", "Shows the errors and warnings that plug-ins have marked and no run has cleared.");
        Flags.required(spec, "DIR", "The directory that the runs got with --state.", "--state");
        Flags.value(spec, String.class, "TRANSFORM", "First removes the markers of this transform.", "--clear");
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        StateDirectory state = StateDirectory.of(Path.of(parsed.matchedOptionValue("--state", "")));
        if (parsed.hasMatchedOption("--clear")) {
            String transform = parsed.matchedOptionValue("--clear", "");
            state.clear(marker -> marker.transform().equals(transform));
        }
        List<Marker> markers = state.markers();
        for (Marker marker : markers) {
            console.print(marker.time() + " " + marker + "\n");
        }
        if (markers.isEmpty()) {
            console.print("No markers.\n");
        }
        return Main.SUCCESS;
    }
}
