package dev.remold.lang.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.lang.Feed;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A generator function over {@code (dataset_id, record_id, record)}. Each run has globals of its own. */
public final class PythonStream {
    private static final String HELP = Fault.ENDLESS + ", or raise the rule's timeout";

    private final String source;
    private final String function;
    private final Duration timeLimit;

    /** The interpreter of an earlier run. Runs at the same time each need one, as a generator holds its thread. */
    private final AtomicReference<@Nullable Sandbox> idle = new AtomicReference<>();

    /** Runs the source once, and throws a {@link RuleException} when that fails or defines no such function. */
    public PythonStream(String source, String function, Duration timeLimit) {
        this.source = source;
        this.function = function;
        this.timeLimit = timeLimit;
        Sandbox sandbox = Python.newSandbox();
        try {
            sandbox.request(request("check_stream"), timeLimit, new HostCalls());
        } catch (Fault fault) {
            throw new RuleException(fault.describe(source));
        }
        idle.set(sandbox);
    }

    private PickleWriter request(String operation) {
        return PickleWriter.request(operation).text(source).text(function);
    }

    /** Runs the function over a feed to its end, or throws a {@link DataException} that names the line. */
    public void run(Feed feed) {
        Sandbox spare = idle.getAndSet(null);
        Sandbox sandbox = spare != null ? spare : Python.newSandbox();
        Exchange exchange = new Exchange(sandbox, feed);
        try {
            sandbox.request(request("run_stream"), timeLimit, exchange);
        } catch (Fault fault) {
            if (exchange.failure != null) {
                throw exchange.failure;
            }
            feed.seen(sandbox.progress());
            throw new DataException(fault.isTimeout() ? fault.describe(source).withHelp(HELP) : fault.describe(source));
        } finally {
            idle.set(sandbox.isStopped() ? null : sandbox);
        }
    }

    /** Takes what the bridge has collected: a mark for each record that was read, and a pickle for each yield. */
    private final class Exchange implements Sandbox.Host {
        /** The bridge's number for a call that also asks for more records. */
        private static final int READ = 1;

        private static final char READ_MARK = '>';

        private final Sandbox sandbox;
        private final Feed feed;
        private int seen;
        private long total;
        private @Nullable RuntimeException failure;

        Exchange(Sandbox sandbox, Feed feed) {
            this.sandbox = sandbox;
            this.feed = feed;
        }

        @Override
        public String call(int kind, String pickles) {
            try {
                for (PickleReader reader = new PickleReader(pickles); reader.hasNext(); ) {
                    if (reader.skip(READ_MARK)) {
                        feed.seen(++seen);
                    } else {
                        feed.give(item(reader.next()));
                    }
                }
                return kind == READ ? read() : "";
            } catch (RuntimeException e) {
                failure = e;
                sandbox.cancel(); // An exception could be caught by the snippet.
                return "";
            }
        }

        private String read() {
            sandbox.stopClock();
            List<Feed.Item> items = feed.take();
            seen = 0;
            sandbox.resetProgress();
            total += items.size();
            PickleWriter out = new PickleWriter(false);
            for (Feed.Item item : items) {
                out.name(item.datasetId())
                        .text(item.recordId())
                        .value(item.record())
                        .triple();
            }
            // What follows the input, such as a sort, takes longer the more records there were.
            sandbox.startClock(items.isEmpty() ? timeLimit.plusMillis(total) : timeLimit);
            return out.finish();
        }
    }

    private static Feed.Item item(JsonNode yielded) {
        if (!yielded.isArray() || yielded.size() != 3) {
            throw new DataException(
                    "expected the transform to yield three values, found " + Json.describe(yielded),
                    "write: yield dataset_id, record_id, record");
        }
        for (int i = 0; i < 2; i++) {
            if (!yielded.get(i).isTextual()) {
                throw new DataException(
                        "expected a string as the yielded " + (i == 0 ? "dataset_id" : "record_id") + ", found "
                                + Json.describe(yielded.get(i)),
                        "make it one with str(...)");
            }
        }
        if (!yielded.get(2).isObject()) {
            throw new DataException(
                    "expected a dict as the yielded record, found " + Json.describe(yielded.get(2)),
                    "to drop a record, yield nothing");
        }
        return new Feed.Item(yielded.get(0).textValue(), yielded.get(1).textValue(), yielded.get(2));
    }
}
