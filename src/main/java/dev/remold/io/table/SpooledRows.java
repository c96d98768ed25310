package dev.remold.io.table;

import dev.remold.io.FileRange;
import dev.remold.io.InOrder;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.io.TempFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Blocks of finished rows in a temporary file, each in the columns that were known when it was written. */
final class SpooledRows implements AutoCloseable {
    static final int BLOCK_BYTES = 1 << 20;

    /** Its rows have the first {@code narrowest} or more of the columns, and at least one cell. */
    record Block(long position, int length, List<String> columns, int narrowest) {}

    private final TempFile file;
    private final List<Block> blocks = new ArrayList<>();

    SpooledRows(Limits limits) {
        file = new TempFile(limits);
    }

    /** Called on any worker. */
    Block store(CellWriter rows, List<String> columns, int narrowest) {
        return new Block(file.append(rows.buffer(), 0, rows.size()), rows.size(), columns, narrowest);
    }

    /** Puts a stored block after those so far. Small ones are joined, as a pipe may bring one record at a time. */
    void enqueue(Block block) {
        Block last = blocks.isEmpty() ? null : blocks.get(blocks.size() - 1);
        if (last != null
                && last.length + (long) block.length < BLOCK_BYTES / 4
                && last.position + last.length == block.position
                && last.columns.equals(block.columns)) {
            int narrowest = Math.min(last.narrowest, block.narrowest);
            blocks.set(
                    blocks.size() - 1, new Block(last.position, last.length + block.length, last.columns, narrowest));
        } else {
            blocks.add(block);
        }
    }

    boolean isEmpty() {
        return blocks.isEmpty();
    }

    /** Hands all rows over in the final columns: in order, and from one thread at a time. */
    void drain(List<String> columns, Supplier<CellWriter> writers, int threads, Consumer<CellWriter> target) {
        InOrder.run(blocks.size(), threads, () -> {
            CellWriter stored = writers.get();
            CellWriter widened = writers.get();
            return (index, awaitTurn) -> {
                Consumer<CellWriter> inTurn = rows -> {
                    awaitTurn.run();
                    target.accept(rows);
                    rows.truncate(0);
                };
                Block block = blocks.get(index);
                load(block, stored);
                if (block.narrowest == columns.size() && block.columns.equals(columns)) {
                    inTurn.accept(stored);
                } else {
                    widen(stored, sources(block.columns, columns), widened, inTurn);
                }
            };
        });
    }

    private void load(Block block, CellWriter into) {
        try {
            into.readFrom(new FileRange(file.channel(), block.position, block.length), block.length);
        } catch (IOException e) {
            throw IoFailures.reading("a temporary file", e);
        }
    }

    /** For each final column, its position in the stored rows, or one that no row has. */
    private static int[] sources(List<String> stored, List<String> columns) {
        Map<String, Integer> positions = new HashMap<>();
        for (String name : stored) {
            positions.put(name, positions.size());
        }
        return columns.stream()
                .mapToInt(name -> positions.getOrDefault(name, Integer.MAX_VALUE))
                .toArray();
    }

    private static void widen(CellWriter stored, int[] sources, CellWriter into, Consumer<CellWriter> target) {
        byte[] rows = stored.buffer();
        int[] starts = new int[sources.length + 1];
        for (int at = 0; at < stored.size(); ) {
            int width = 0;
            starts[0] = at;
            do {
                at = stored.cellEnd(rows, at) + 1;
                starts[++width] = at;
            } while (rows[at - 1] != '\n');
            for (int column = 0; column < sources.length; column++) {
                if (column > 0) {
                    into.separate();
                }
                if (sources[column] < width) {
                    into.raw(rows, starts[sources[column]], starts[sources[column] + 1] - 1);
                } else {
                    into.nullCell();
                }
            }
            into.endRow();
            if (into.size() >= 2 * BLOCK_BYTES) {
                target.accept(into);
            }
        }
        target.accept(into);
    }

    @Override
    public void close() {
        file.close();
    }
}
