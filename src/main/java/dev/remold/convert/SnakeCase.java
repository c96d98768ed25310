package dev.remold.convert;

/** Spells names in lower case, with an underscore between their words. */
public final class SnakeCase {
    private SnakeCase() {}

    /** Leading underscores stay, so that {@code _id} differs from {@code id}. So does a name without a word. */
    public static String of(String name) {
        int[] points = name.codePoints()
                .filter(point -> Character.getType(point) != Character.FORMAT)
                .toArray();
        StringBuilder snake = new StringBuilder();
        int at = 0;
        for (; at < points.length && points[at] == '_'; at++) {
            snake.append('_');
        }
        int lead = at;
        for (; at < points.length; at++) {
            if (isInWord(points[at])) {
                snake.append(snake.length() > lead && startsWord(points, at) ? "_" : "")
                        .appendCodePoint(points[at]);
            }
        }
        return snake.length() == lead ? name : LetterCase.lower(snake.toString());
    }

    private static boolean isInWord(int point) {
        int type = Character.getType(point);
        return Character.isLetterOrDigit(point)
                || type == Character.OTHER_NUMBER
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    /** The last capital of a run starts a word, as in {@code HTTPServer}, but not before the s of {@code IDs}. */
    private static boolean startsWord(int[] points, int at) {
        if (!isInWord(points[at - 1])) {
            return true;
        }
        boolean leadsWord = isLower(points, at + 1) && (points[at + 1] != 's' || isLower(points, at + 2));
        return Character.isUpperCase(points[at]) && (!Character.isUpperCase(points[at - 1]) || leadsWord);
    }

    private static boolean isLower(int[] points, int at) {
        return at < points.length && Character.isLowerCase(points[at]);
    }
}
