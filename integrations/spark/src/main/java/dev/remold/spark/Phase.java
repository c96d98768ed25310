package dev.remold.spark;

import static java.util.Objects.requireNonNull;

import dev.remold.Partition;
import dev.remold.Phases;
import dev.remold.Summary;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One of the {@link Phases} as Spark runs it: a {@code mapPartitions}, with a shuffle before the next. */
final class Phase<T> implements Serializable {
    private static final long serialVersionUID = 1;

    /** Starts a partition on its part of the phase's input. */
    interface Start<T> extends Serializable {
        Partition on(Iterator<T> input, Attempt attempt, @Nullable Consumer<byte[]> rejects);
    }

    /** What a task makes of its partition. */
    interface Work<R> extends BiFunction<Partition, Attempt, Iterator<R>>, Serializable {}

    private final transient JavaRDD<T> input;
    private final Start<T> start;
    private final Aside aside;
    private final Ledger ledger = new Ledger();

    private Phase(JavaRDD<T> input, Start<T> start, Aside aside) {
        this.input = input;
        this.start = start;
        this.aside = aside;
        input.context().register(ledger);
    }

    /** All phases of the rules. Like Spark's own sort, each shuffle runs a job now, to choose its ranges of keys. */
    static <T> List<Phase<?>> chain(Compiled rules, JavaRDD<T> input, Start<T> start, Aside aside) {
        List<Phase<?>> phases = new ArrayList<>(List.of(new Phase<>(input, start, aside)));
        int partitions = Math.max(input.getNumPartitions(), input.context().defaultParallelism());
        while (phases.size() < rules.phases().count()) {
            int number = phases.size();
            phases.add(new Phase<>(
                    phases.get(number - 1).shuffle(partitions),
                    (parcels, attempt, rejects) -> rules.phases().gather(number, parcels, rejects),
                    aside));
        }
        return phases;
    }

    static Summary summarize(Compiled rules, List<Phase<?>> phases, String output) {
        return rules.phases()
                .summarize(
                        output,
                        phases.stream()
                                .map(phase -> phase.entries().stream()
                                        .map(Ledger.Entry::counts)
                                        .toList())
                                .toList());
    }

    /** The results of the work. Each partition that gets to their end is entered in the ledger. */
    <R> JavaRDD<R> run(Work<R> work) {
        return input.mapPartitionsWithIndex(
                (index, records) -> {
                    Attempt attempt = new Attempt(index);
                    Partition partition = open(records, attempt, aside.open(attempt));
                    return attempt.guard(
                            attempt.guard(() -> work.apply(partition, attempt)),
                            () -> attempt.finish(partition, ledger));
                },
                false);
    }

    private Partition open(Iterator<T> records, Attempt attempt, @Nullable Consumer<byte[]> rejects) {
        Partition partition = attempt.guard(() -> start.on(records, attempt, rejects));
        attempt.closing(partition::close);
        return partition;
    }

    /** Each partition's parcels, in the order of the input. Their labels are three numbers: to, from, and which. */
    private JavaRDD<byte[]> shuffle(int atMost) {
        Partitioner ranges = ranges(atMost);
        int partitions = ranges.numPartitions();
        JavaRDD<Tuple2<byte[], byte[]>> labelled = run((partition, attempt) -> {
            int[] sent = {0};
            return mapped(partition.parcels(partitions, ranges::getPartition), parcel -> {
                ByteBuffer label = ByteBuffer.allocate(3 * Integer.BYTES);
                label.putInt(parcel.partition()).putInt(attempt.index).putInt(sent[0]++);
                return new Tuple2<>(label.array(), parcel.content());
            });
        });
        return JavaPairRDD.fromJavaRDD(labelled)
                .repartitionAndSortWithinPartitions(new ByLabel(partitions), new Unsigned())
                .values();
    }

    private Partitioner ranges(int atMost) {
        JavaRDD<byte[]> keys = input.mapPartitionsWithIndex(
                (index, records) -> {
                    Attempt attempt = new Attempt(index);
                    Consumer<byte[]> ignored = aside.open(attempt) == null ? null : reject -> {};
                    return attempt.guard(open(records, attempt, ignored).keys(), () -> {});
                },
                false);
        return keys.mapToPair(key -> new Tuple2<>(key, true))
                .sortByKey(new Unsigned(), true, atMost)
                .partitioner()
                .get();
    }

    /**
     * The rejects of a phase that is done, by running again the partitions that had any.
     *
     * @param pace takes a partition to its end
     */
    JavaRDD<byte[]> rejects(Work<byte[]> pace) {
        List<Ledger.Entry> entries = entries();
        long[] rejected =
                entries.stream().mapToLong(entry -> entry.counts().rejected()).toArray();
        long[] before = new long[rejected.length];
        for (int i = 1; i < before.length; i++) {
            before[i] = before[i - 1] + entries.get(i - 1).counts().read();
        }
        return input.mapPartitionsWithIndex(
                (index, records) -> {
                    if (rejected[index] == 0) {
                        return Collections.emptyIterator();
                    }
                    Attempt attempt = new Attempt(index);
                    FoundAgain rejects = new FoundAgain(rejected[index]);
                    Iterator<byte[]> results = pace.apply(open(records, attempt, rejects), attempt);
                    return mapped(
                            attempt.guard(rejects.during(results), () -> {}),
                            line -> Phases.moveReject(line, 0, before[index]));
                },
                false);
    }

    boolean isDone() {
        return ledger.value().size() == input.getNumPartitions();
    }

    /** Those of a phase that is done, in order. */
    List<Ledger.Entry> entries() {
        return IntStream.range(0, input.getNumPartitions())
                .mapToObj(index -> requireNonNull(ledger.value().get(index)))
                .toList();
    }

    static <A, B> Iterator<B> mapped(Iterator<A> items, Function<A, B> change) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return items.hasNext();
            }

            @Override
            public B next() {
                return change.apply(items.next());
            }
        };
    }

    private static final class Unsigned implements Comparator<byte[]>, Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public int compare(byte[] a, byte[] b) {
            return Arrays.compareUnsigned(a, b);
        }
    }

    private static final class ByLabel extends Partitioner {
        private static final long serialVersionUID = 1;

        private final int partitions;

        ByLabel(int partitions) {
            this.partitions = partitions;
        }

        @Override
        public int numPartitions() {
            return partitions;
        }

        @Override
        public int getPartition(Object label) {
            return ByteBuffer.wrap((byte[]) label).getInt();
        }
    }
}
