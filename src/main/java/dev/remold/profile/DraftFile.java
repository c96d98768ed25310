package dev.remold.profile;

import dev.remold.convert.YamlScalars;
import dev.remold.profile.Draft.Rule;
import dev.remold.spi.InputOutputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes drafts as YAML with comments. Nothing in a dump can end a comment or a scalar. */
public final class DraftFile {
    private DraftFile() {}

    public static String collection(Dump dump) {
        return heading(dump.origin().input() + ": " + dump.summary(), "collection") + blocks(Draft.of(dump));
    }

    public static String project(String directory, List<Dump> dumps) {
        StringBuilder text = new StringBuilder(heading(directory, "project") + "collections:\n");
        Map<List<String>, String> inputs = new HashMap<>();
        for (Dump dump : dumps) {
            String input = dump.origin().input();
            List<String> address = dump.origin().address();
            String same = inputs.put(address, input);
            if (same != null) {
                throw new InputOutputException(
                        same + " and " + input + " would be the same collection of the project",
                        "rename one, or move it out of the directory");
            }
            text.append('\n').append(comment(Visible.escape(input) + ": " + dump.summary()));
            text.append(
                    "- address: {container: " + scalar(address.get(0)) + ", name: " + scalar(address.get(1)) + "}\n");
            text.append(blocks(Draft.of(dump)).indent(2));
        }
        return text.toString();
    }

    private static String heading(String subject, String kind) {
        return comment("Drafted by remold profile from " + Visible.escape(subject) + ".")
                + comment("The enabled rules keep every value of the records. Edit them freely.")
                + "meta: {type: tikray-" + kind + ", version: 1}\n";
    }

    private static String blocks(Draft draft) {
        StringBuilder text = new StringBuilder();
        text.append(block("pre", list("rules", draft.pre)));
        text.append(block(
                "bucket",
                block("names", list("rules", draft.names)) + block("values", list("rules", draft.values.rules))));
        text.append(block("treatment", list("convert_list", draft.toList) + list("convert_dict", draft.toObject)));
        for (String left : draft.values.left) {
            text.append(comment("Left as it is: " + left + "."));
        }
        return text.toString();
    }

    private static String block(String key, String content) {
        return content.isEmpty() ? "" : key + ":\n" + content.indent(2);
    }

    private static String list(String key, List<Rule> rules) {
        StringBuilder text = new StringBuilder(rules.isEmpty() ? "" : key + ":\n");
        for (Rule rule : rules) {
            text.append(comment(rule.comment())).append("- " + rule.yaml().replace("\n", "\n  ") + "\n");
        }
        return text.toString();
    }

    private static String comment(String lines) {
        StringBuilder text = new StringBuilder();
        lines.lines().forEach(line -> text.append("# " + Visible.escape(line) + "\n"));
        return text.toString();
    }

    /** Text as YAML reads it back, also between braces. */
    static String scalar(String text) {
        if (text.matches("[/\\p{L}_][/\\p{L}\\w.*~$-]*") && YamlScalars.isText(text)) {
            return text;
        }
        return Visible.escape(text).equals(text) ? "'" + text.replace("'", "''") + "'" : Visible.quote(text);
    }
}
