package dev.remold.convert;

import dev.remold.json.StringNode;

/** The ISO text of a date that the source marked as one. Rules see only a string, and tables give it a timestamp. */
public final class InstantText extends StringNode {
    private static final long serialVersionUID = 1;

    private final String text;

    /** @param text in UTC, of the years 1 to 9999, and no finer than microseconds */
    public InstantText(String text) {
        this.text = text;
    }

    @Override
    public String textValue() {
        return text;
    }
}
