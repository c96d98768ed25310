package dev.remold.spi;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong. Each layer adds what it knows; texts that are unknown are empty.
 *
 * @param message what was expected and what was found
 * @param setting the keys and indexes that lead to the offending setting of a rule
 * @param excerpt the offending part of an expression or of the input
 * @param place where in the rule file or the input
 * @param pointer the JSON Pointer of the offending value inside its record
 * @param record the record that failed, shortened
 * @param rule the rule that failed, and where it is written
 * @param help what to do
 */
public record Diagnostic(
        String message,
        List<Object> setting,
        @Nullable Excerpt excerpt,
        Place place,
        String pointer,
        String record,
        String rule,
        String help)
        implements Serializable {

    public Diagnostic {
        setting = List.copyOf(setting);
    }

    /** A bare message, to which the {@code with} methods add. Each returns a new value. */
    public static Diagnostic of(String message) {
        return new Diagnostic(message, List.of(), null, Place.UNKNOWN, "", "", "", "");
    }

    /** Puts keys (strings) and indexes (integers) before the setting path. */
    public Diagnostic under(Object... steps) {
        List<Object> path = new ArrayList<>(List.of(steps));
        path.addAll(setting);
        return new Diagnostic(message, path, excerpt, place, pointer, record, rule, help);
    }

    /** Shows a text with carets under its characters from {@code start} up to {@code end}. */
    public Diagnostic withExcerpt(String text, int start, int end) {
        return new Diagnostic(message, setting, new Excerpt(text, start, end), place, pointer, record, rule, help);
    }

    public Diagnostic withPlace(Place where) {
        return new Diagnostic(message, setting, excerpt, where, pointer, record, rule, help);
    }

    public Diagnostic withPointer(String where) {
        return new Diagnostic(message, setting, excerpt, place, where, record, rule, help);
    }

    public Diagnostic withRecord(String shortened) {
        return new Diagnostic(message, setting, excerpt, place, pointer, shortened, rule, help);
    }

    public Diagnostic withRule(String label) {
        return new Diagnostic(message, setting, excerpt, place, pointer, record, label, help);
    }

    public Diagnostic withHelp(String advice) {
        return new Diagnostic(message, setting, excerpt, place, pointer, record, rule, advice);
    }

    /** Suggests the known name that {@code unknown} most likely meant. Nothing changes when none is close. */
    public Diagnostic suggesting(String unknown, Collection<String> known) {
        String nearest = Spelling.nearest(unknown, known);
        return nearest == null ? this : withHelp("did you mean \"" + nearest + "\"?");
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(message);
        addLine(text, "at:      ", place.toString());
        if (excerpt != null) {
            text.append('\n').append(excerpt.render("    | "));
        }
        addLine(text, "setting: ", settingPath());
        addLine(text, "field:   ", pointer);
        addLine(text, "record:  ", record);
        addLine(text, "rule:    ", rule);
        addLine(text, "help:    ", help);
        return text.toString();
    }

    private String settingPath() {
        StringBuilder path = new StringBuilder();
        for (Object step : setting) {
            path.append(step instanceof Integer ? "[" + step + "]" : path.length() == 0 ? step : "." + step);
        }
        return path.toString();
    }

    private static void addLine(StringBuilder text, String label, String value) {
        if (!value.isEmpty()) {
            text.append("\n  ").append(label).append(value);
        }
    }
}
