package dev.remold.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.ResultSink;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The sink that describes what it is given. Each worker surveys its own records, and the surveys are added up. */
public final class Profiler implements ResultSink {
    /** A worker hands over a survey with more paths, so that memory does not grow with the number of workers. */
    private static final int PATHS_OF_A_WORKER = 4000;

    /** Up to this many keys are listed even if they all look like ids. */
    private static final int LISTED_IDS = 50;

    private final List<Worker> workers = new ArrayList<>();
    private final Survey total = new Survey();
    private long moments;
    private boolean lone;

    /** Compiled only for an object with many keys. */
    private static final class Ids {
        /** A number, date, hash or UUID, with or without a prefix; or a mail address. */
        static final Pattern PATTERN = Pattern.compile("\\D*+\\d.*|[-\\p{XDigit}]{8,}|.+@.+");
    }

    private final class Worker implements Part {
        Survey survey = new Survey();

        @Override
        public void add(JsonNode record) {
            survey.add(record);
        }

        @Override
        public void commit() {
            moments = survey.place(moments);
            if (survey.paths() > PATHS_OF_A_WORKER) {
                handOver();
            }
        }

        void handOver() {
            total.add(survey);
            total.forgetMoments();
            survey = new Survey();
        }
    }

    @Override
    public synchronized Part newPart() {
        Worker worker = new Worker();
        workers.add(worker);
        return worker;
    }

    @Override
    public boolean keepsRecords() {
        return false;
    }

    @Override
    public void writeValue(JsonNode value) {
        lone = true;
        Part part = newPart();
        part.add(value);
        part.commit();
        finishRecords();
    }

    @Override
    public void finishRecords() {
        for (Worker worker : workers) {
            worker.handOver();
        }
        foldIds(total.root);
    }

    /** Keys that recur in a tenth of the objects are columns, even if they are years or have numbers. */
    private static void foldIds(Shape shape) {
        List<Shape> members = shape.members();
        long objects = shape.count(Kind.OBJECT);
        long recurring =
                members.stream().mapToLong(member -> member.count() - 1).sum();
        if (members.size() > LISTED_IDS
                && recurring * 10 < members.size() * objects
                && members.stream()
                        .allMatch(member -> Ids.PATTERN.matcher(member.name).matches())) {
            shape.foldKeys();
        }
        for (Shape child : shape.children()) {
            foldIds(child);
        }
    }

    /** What the finished run has shown. {@link Origin} explains the arguments. */
    public Dump finish(String input, List<String> address, List<String> wrapper, List<String> leftOut) {
        return new Dump(new Origin(input, address, wrapper, List.copyOf(leftOut), lone), total.root);
    }
}
