package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.io.RecordSource;
import dev.remold.json.Bytes;
import dev.remold.json.Demand;
import dev.remold.spi.Step;
import dev.remold.spill.Scratch;
import dev.remold.spill.Sorter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/** Packs a sorter's entries for the partitions that will sort them, many to a parcel, and unpacks them there. */
final class Parcels {
    // The first byte of a parcel.
    private static final int RECORDS = 0;
    private static final int FIRST_KEYS = 1;

    private static final int PARCEL_BYTES = 256 << 10;
    private static final int WAITING_BYTES = 16 << 20;

    private final ObjIntConsumer<byte[]> send;
    private final Map<Integer, Bytes> waiting = new HashMap<>();
    private long waitingBytes;

    /** @param send takes a parcel and its partition */
    Parcels(ObjIntConsumer<byte[]> send) {
        this.send = send;
    }

    void add(int partition, byte[] entry) {
        Bytes parcel = waiting.computeIfAbsent(partition, unused -> start(RECORDS));
        parcel.add(entry, 0, entry.length);
        waitingBytes += entry.length;
        if (parcel.size() >= PARCEL_BYTES) {
            waiting.remove(partition);
            waitingBytes -= parcel.size() - 1;
            send.accept(content(parcel), partition);
        } else if (waitingBytes >= WAITING_BYTES) {
            flush();
        }
    }

    private void flush() {
        waiting.forEach((partition, parcel) -> send.accept(content(parcel), partition));
        waiting.clear();
        waitingBytes = 0;
    }

    /** Sends the rest, and the first key of each type to all: a range of keys would not show their mixture. */
    void finish(List<JsonNode> firstKeys, int partitions, Scratch scratch) {
        flush();
        Sorter.Part keys = new Sorter(scratch, Step.Sorting.Kind.SORT).newPart();
        firstKeys.forEach(key -> keys.add(NullNode.instance, key));
        Bytes parcel = start(FIRST_KEYS);
        keys.export((none, entry) -> parcel.add(entry, 0, entry.length));
        byte[] content = content(parcel);
        for (int i = 0; i < partitions; i++) {
            send.accept(content, i);
        }
    }

    private static Bytes start(int kind) {
        Bytes parcel = new Bytes();
        parcel.add(kind);
        return parcel;
    }

    private static byte[] content(Bytes parcel) {
        return Arrays.copyOf(parcel.array(), parcel.size());
    }

    /** The step's result for the parcels of one partition, which come in the order of the input. */
    static RecordSource sort(Iterator<byte[]> parcels, Step.Sorting step, Demand kept, Scratch scratch, String name) {
        Sorter records = new Sorter(scratch, step.kind(), kept, 1);
        Sorter keys = new Sorter(scratch, Step.Sorting.Kind.SORT);
        Sorter.Part intoRecords = records.newPart();
        Sorter.Part intoKeys = keys.newPart();
        parcels.forEachRemaining(parcel -> {
            Sorter.Part part = parcel[0] == RECORDS ? intoRecords : intoKeys;
            part.addExported(parcel, 1);
            part.commit();
            part.catchUp();
        });
        Map<JsonNodeType, JsonNode> firstKeys = new LinkedHashMap<>();
        keys.iterator().forEachRemaining(key -> firstKeys.putIfAbsent(key.getNodeType(), key));
        step.checkKeys(List.copyOf(firstKeys.values()));
        return records.source(name);
    }
}
