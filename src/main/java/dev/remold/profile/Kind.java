package dev.remold.profile;

import java.util.Locale;

/** What a value is: its JSON type and, for a string, what it spells. */
enum Kind {
    OBJECT("object", Family.OBJECT),
    ARRAY("array", Family.ARRAY),
    INTEGER("integer", Family.NUMBER),
    DECIMAL("decimal", Family.NUMBER),
    BOOLEAN("boolean", Family.BOOLEAN),
    TEXT("text", Family.TEXT),
    INTEGER_TEXT("integer text", Family.TEXT),
    DECIMAL_TEXT("decimal text", Family.TEXT),
    BOOLEAN_TEXT("boolean text", Family.TEXT),
    ISO_DATE_TEXT("ISO date text", Family.TEXT),
    DATE_TEXT("date text", Family.TEXT),
    NULL("null", Family.NULL);

    /** The kinds that one column can hold together. */
    enum Family {
        OBJECT,
        ARRAY,
        NUMBER,
        BOOLEAN,
        TEXT,
        NULL;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Its index in an array with an entry for each kind. */
    @SuppressWarnings("EnumOrdinal") // It is never stored.
    final int slot = ordinal();

    static final Kind[] ALL = values();

    final String label;
    final Family family;

    Kind(String label, Family family) {
        this.label = label;
        this.family = family;
    }

    boolean isNumeric() {
        return family == Family.NUMBER || this == INTEGER_TEXT || this == DECIMAL_TEXT;
    }
}
