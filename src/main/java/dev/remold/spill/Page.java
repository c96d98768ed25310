package dev.remold.spill;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Bytes;
import dev.remold.json.Demand;
import dev.remold.json.JsonArray;
import dev.remold.spi.DataException;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Neighbouring packed records inside a block. */
record Page(Store.Block block, int start, int count) {
    /** The records of several pages as one array, which holds in memory only the pages that are in use. */
    static JsonArray join(List<Page> pages, Demand demand) {
        int[] firsts = new int[pages.size()];
        long size = 0;
        for (int i = 0; i < firsts.length; i++) {
            firsts[i] = (int) size;
            size += pages.get(i).count;
        }
        if (size > Integer.MAX_VALUE) {
            throw new DataException(
                    "one group has more than " + Integer.MAX_VALUE + " records", "group by a finer key");
        }
        AtomicReferenceArray<@Nullable WeakReference<JsonNode[]>> opened = new AtomicReferenceArray<>(firsts.length);
        return JsonArray.stored((int) size, index -> {
            int found = Arrays.binarySearch(firsts, index);
            int page = found < 0 ? -found - 2 : found;
            WeakReference<JsonNode[]> known = opened.get(page);
            JsonNode[] records = known == null ? null : known.get();
            if (records == null) {
                records = pages.get(page).read(new Unpacker(false), new Bytes(), demand);
                opened.set(page, new WeakReference<>(records));
            }
            return records[index - firsts[page]];
        });
    }

    JsonNode[] read(Unpacker unpacker, Bytes buffer, Demand demand) {
        return unpacker.reset(block.load(buffer), start).read(count, demand);
    }
}
