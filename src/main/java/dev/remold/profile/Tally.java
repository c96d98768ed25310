package dev.remold.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The values of one kind at one path: how many, their range, and the first few that differ. */
final class Tally {
    static final String ELLIPSIS = "…";
    static final int EXAMPLES = 3;
    private static final int EXAMPLE_BYTES = 80;

    /** The start of a value: one byte more than is shown, if it has as many. */
    @SuppressWarnings("ArrayRecordComponent") // Never changed, and compared only by `is`.
    private record Example(byte[] start, Moment seen) {
        boolean is(byte[] bytes, int from, int to) {
            return start.length == to - from && Arrays.equals(start, 0, start.length, bytes, from, to);
        }
    }

    long count;
    final Extreme least;
    final Extreme greatest;

    /** The lengths of text in bytes, or of arrays. */
    int shortest = Integer.MAX_VALUE;

    int longest = -1;

    private Example[] examples = new Example[0];

    Tally(Kind kind) {
        least = new Extreme(-1, kind.isNumeric());
        greatest = new Extreme(1, kind.isNumeric());
    }

    void length(int length) {
        shortest = Math.min(shortest, length);
        longest = Math.max(longest, length);
    }

    void range(double rank, byte[] token, int from, int to) {
        least.offer(rank, token, from, to);
        greatest.offer(rank, token, from, to);
    }

    void example(byte[] bytes, int from, int to, Survey survey) {
        if (examples.length < EXAMPLES) {
            int end = from + Math.min(to - from, EXAMPLE_BYTES + 1);
            if (!has(bytes, from, end)) {
                append(new Example(Arrays.copyOfRange(bytes, from, end), survey.now()));
            }
        }
    }

    private boolean has(byte[] bytes, int from, int to) {
        for (Example example : examples) {
            if (example.is(bytes, from, to)) {
                return true;
            }
        }
        return false;
    }

    private void append(Example example) {
        examples = Arrays.copyOf(examples, examples.length + 1);
        examples[examples.length - 1] = example;
    }

    void add(Tally other) {
        count += other.count;
        shortest = Math.min(shortest, other.shortest);
        longest = Math.max(longest, other.longest);
        least.offer(other.least);
        greatest.offer(other.greatest);
        List<Example> all = new ArrayList<>(Arrays.asList(examples));
        all.addAll(Arrays.asList(other.examples));
        all.sort(Comparator.comparingLong(example -> example.seen.order));
        examples = new Example[0];
        for (Example example : all) {
            if (examples.length < EXAMPLES && !has(example.start, 0, example.start.length)) {
                append(example);
            }
        }
    }

    /** In the order of the input. A long one is cut between two characters, and ends in an ellipsis. */
    List<String> examples() {
        List<String> texts = new ArrayList<>();
        for (Example example : examples) {
            byte[] start = example.start;
            int end = Math.min(start.length, EXAMPLE_BYTES);
            while (end < start.length && (start[end] & 0xC0) == 0x80) {
                end--;
            }
            texts.add(new String(start, 0, end, UTF_8) + (end < start.length ? ELLIPSIS : ""));
        }
        return texts;
    }
}
