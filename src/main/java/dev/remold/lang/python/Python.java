package dev.remold.lang.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.optional.OptionalLibrary;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A closed Python interpreter for the snippets of one rule or playbook. Making one costs nothing; the first snippet
 * starts it, which takes seconds once in a process. It needs no closing. Any thread may call its snippets, and the calls
 * take turns.
 *
 * <p>Integers are exact. A number keeps its spelling, and a date its type, unless it is computed with. Tuples and
 * generators come back as arrays, {@code Decimal}s as numbers and dates as {@code DateNode}s; sets, bytes and keys that
 * are not strings are errors. {@code print} writes to standard error.
 */
public final class Python {
    /** The time that one call may take, unless the rule says otherwise. */
    public static final Duration DEFAULT_TIME_LIMIT = Duration.ofSeconds(30);

    final Duration timeLimit;
    private @Nullable Sandbox sandbox;

    public Python() {
        this(DEFAULT_TIME_LIMIT);
    }

    public Python(Duration timeLimit) {
        this.timeLimit = timeLimit;
    }

    /** Compiles one expression, or throws a {@link RuleException} that shows the mistake. */
    public PythonExpression expression(String source) {
        return new PythonExpression(new Unit("compile_expression", source.strip()));
    }

    /** Runs a module's source, with globals of its own, or throws a {@link RuleException} that shows the mistake. */
    public PythonModule load(String source) {
        return new PythonModule(new Unit("load", source));
    }

    static Sandbox newSandbox() {
        Diagnostic missing = OptionalLibrary.missing("Python", OptionalLibrary.POLYGLOT, OptionalLibrary.GRAALPY);
        if (missing != null) {
            throw new RuleException(missing);
        }
        return new Sandbox();
    }

    /** A source that the bridge holds by number. After the interpreter was stopped, it is loaded into a new one. */
    final class Unit {
        final String source;
        private final String loader;
        private @Nullable Sandbox home;
        private int number;

        private Unit(String loader, String source) {
            this.loader = loader;
            this.source = source;
        }

        /** Asks about the source while the rules are loaded. */
        JsonNode inspect(Function<Integer, PickleWriter> request) {
            try {
                return send(request, new HostCalls());
            } catch (Fault fault) {
                throw new RuleException(fault.describe(source));
            }
        }

        /** Runs the source on data. */
        JsonNode run(Function<Integer, PickleWriter> request, HostCalls host) {
            try {
                return send(request, host);
            } catch (Fault fault) {
                if (fault.isStop()) {
                    throw DataException.fatal(fault.describe(source));
                }
                throw host.cause(fault).orElseGet(() -> new DataException(fault.describe(source)));
            }
        }

        /** The position in its batch of the last call that was started. */
        int progress() {
            synchronized (Python.this) {
                return home == null ? 0 : home.progress();
            }
        }

        private JsonNode send(Function<Integer, PickleWriter> request, HostCalls host) {
            synchronized (Python.this) {
                if (sandbox == null || sandbox.isStopped()) {
                    sandbox = newSandbox();
                }
                if (home != sandbox) {
                    number = sandbox.request(PickleWriter.request(loader).text(source), timeLimit, host)
                            .intValue();
                    home = sandbox;
                }
                return sandbox.request(request.apply(number), timeLimit, host);
            }
        }
    }
}
