package dev.remold.spill;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Bytes;
import dev.remold.json.Demand;
import java.util.function.Supplier;

/** Keeps values for a while, on disk when the {@link Scratch} has no room. Thread-safe. */
public final class Shelf {
    private final Store store;

    public Shelf(Scratch scratch) {
        store = new Store(scratch);
    }

    /** Stores a copy. It comes back with the same kinds of node, until the scratch is closed. */
    public Supplier<JsonNode> put(JsonNode value) {
        Bytes packed = new Bytes();
        new Packer(packed).write(value, Demand.ALL);
        Store.Block block = store.take(packed);
        return () -> new Unpacker(false).reset(block.load(new Bytes()), 0).read(Demand.ALL);
    }
}
