package dev.remold.io.xml;

/**
 * Which elements are the records.
 *
 * @param level how far below the root they are; each gives {@code {tag: value}}
 * @param element unless empty, replaces the level: their name or the end of their path; each gives its own members
 */
public record XmlSettings(int level, String element) {
    /** Sifter's {@code xml} input. At level 0, the only record is the root. */
    public static XmlSettings level(int level) {
        return new XmlSettings(level, "");
    }

    /** The elements must all have one path, unless {@code path} starts with {@code //}. */
    public static XmlSettings element(String path) {
        return new XmlSettings(0, path);
    }
}
