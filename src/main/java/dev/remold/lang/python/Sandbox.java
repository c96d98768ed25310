package dev.remold.lang.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Resources;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.ZoneId;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/**
 * One GraalPy context with the bridge in it, for one thread at a time. A context is granted nothing unless its builder
 * says so: this one has no files, sockets, processes, threads, native code, environment or Java classes. GraalPy closes
 * it when it is no longer reachable.
 */
final class Sandbox {
    private static final String LANGUAGE = "python";
    private static final Source BRIDGE = bridge();

    private static final HostAccess ARRAYS_ONLY =
            HostAccess.newBuilder(HostAccess.NONE).allowArrayAccess(true).build();

    /** Shared, because the first context of an engine takes seconds to start and each further one a fraction. */
    private static final Engine ENGINE = Engine.newBuilder(LANGUAGE)
            .option("engine.WarnInterpreterOnly", "false")
            .logHandler(OutputStream.nullOutputStream())
            .build();

    /** Answers Python's calls of Java. */
    interface Host {
        String call(int index, String pickle);
    }

    private final Context context;
    private final Value serve;

    /** Python writes it, which is quicker than a call and can still be read when the context has been ended. */
    private final int[] progress = new int[1];

    private final Watchdog watchdog = new Watchdog(this::progress, this::cancel);
    private Duration limit = Duration.ZERO;
    private volatile boolean stopped;
    private Host host = (index, pickle) -> "";

    Sandbox() {
        context = Context.newBuilder(LANGUAGE)
                .engine(ENGINE)
                .allowHostAccess(ARRAYS_ONLY)
                .in(InputStream.nullInputStream())
                .out(System.err) // Standard output may be carrying the records.
                .err(System.err)
                .timeZone(ZoneId.of("UTC"))
                .option("python.NoSiteFlag", "true")
                .option("python.HashSeed", "0")
                .option("python.UnbufferedIO", "true")
                .option("python.StandardStreamEncoding", "utf-8:backslashreplace")
                .build();
        try {
            context.eval(BRIDGE);
        } catch (PolyglotException e) {
            throw new InputOutputException(
                    Diagnostic.of("Python could not start: " + e.getMessage())
                            .withHelp("it unpacks its library into a cache: set XDG_CACHE_HOME to a writable folder"),
                    e);
        }
        ProxyExecutable callHost = arguments -> host.call(arguments[0].asInt(), arguments[1].asString());
        serve = context.getBindings(LANGUAGE).getMember("connect").execute(callHost, progress);
    }

    private static Source bridge() {
        return Source.newBuilder(LANGUAGE, Resources.text(Sandbox.class, "bridge.py"), "bridge.py")
                .buildLiteral();
    }

    /** Has the bridge carry out a request, and gives the result or throws a {@link Fault}. */
    JsonNode request(PickleWriter request, Duration timeLimit, Host answering) {
        host = answering;
        String reply;
        startClock(timeLimit);
        try {
            reply = serve.execute(request.finish()).asString();
        } catch (PolyglotException e) {
            cancel();
            throw e.isCancelled() ? Fault.timeout(limit) : Fault.stopped(String.valueOf(e.getMessage()));
        } finally {
            stopClock();
        }
        JsonNode outcome = new PickleReader(reply).next();
        if (!outcome.path(0).booleanValue()) {
            throw Fault.raised(outcome.path(1));
        }
        return outcome.path(1);
    }

    /** Gives the running request this long from now. */
    void startClock(Duration timeLimit) {
        limit = timeLimit;
        watchdog.start(timeLimit);
    }

    void stopClock() {
        watchdog.stop();
    }

    /** Ends the context, from any thread and in a way that Python code cannot catch. */
    void cancel() {
        stopped = true;
        context.close(true);
    }

    boolean isStopped() {
        return stopped;
    }

    /** How many of its current records a stream has read. Each gives it the time limit anew. */
    int progress() {
        return progress[0];
    }

    void resetProgress() {
        progress[0] = 0;
    }
}
