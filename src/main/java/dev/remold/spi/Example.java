package dev.remold.spi;

/**
 * A worked example of a step type or converter.
 *
 * @param settings the rule's keys beside its type, or beside its pointer and transformer, as a JSON object
 * @param input JSON text
 * @param output JSON text, exactly as Remold writes it
 */
public record Example(String settings, String input, String output) {}
