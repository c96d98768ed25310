package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.ResultSink;
import dev.remold.spi.Output;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** Gives every record to each outlet. They can share it, as no record is ever changed. */
final class Fork implements ResultSink {
    private final List<Outlet> outlets;
    private final BooleanSupplier stopped;

    /** @param stopped tells that another part of the graph has failed */
    Fork(List<Outlet> outlets, BooleanSupplier stopped) {
        this.outlets = outlets;
        this.stopped = stopped;
    }

    @Override
    public boolean keepsRecords() {
        for (Outlet outlet : outlets) {
            if (outlet.keepsRecords()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean survivesFailure() {
        return outlets.size() == 1 && outlets.get(0).survivesFailure();
    }

    @Override
    public Part newPart() {
        Part[] parts = outlets.stream().map(Outlet::newPart).toArray(Part[]::new);
        return new Part() {
            @Override
            public void add(JsonNode record) {
                for (Part part : parts) {
                    part.add(record);
                }
            }

            @Override
            public void add(JsonNode record, Output origin) {
                for (Part part : parts) {
                    part.add(record, origin);
                }
            }

            @Override
            public void commit() {
                if (stopped.getAsBoolean()) {
                    throw new CancellationException();
                }
                for (Part part : parts) {
                    part.commit();
                }
            }
        };
    }

    @Override
    public void finishRecords() {
        outlets.forEach(Outlet::end);
    }

    /** A step that makes one value of the whole stream gives a stream of one record. */
    @Override
    public void writeValue(JsonNode value) {
        Part part = newPart();
        part.add(value);
        part.commit();
        finishRecords();
    }
}
