package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.spi.Converter;
import dev.remold.spi.ConverterType;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Example;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Declares the three converters that a rule's {@code args} configure. */
record OperatorType(String name) implements ConverterType {
    static final String ITEM_GETTER = "operator.itemgetter";
    static final String METHOD_CALLER = "operator.methodcaller";
    static final String ATTRIBUTE_GETTER = "operator.attrgetter";

    @Override
    public String description() {
        return switch (name) {
            case ITEM_GETTER ->
                "The item at each of `args`: a key of an object, or an index into an array or string,"
                        + " negative from the end. Several give an array, and a miss is an error.";
            case METHOD_CALLER ->
                "Calls the Python method that the first of `args` names, with the rest as its"
                        + " arguments. Strings have `upper lower title capitalize strip lstrip rstrip split rsplit"
                        + " splitlines replace removeprefix removesuffix startswith endswith zfill join count`, objects"
                        + " `get`, and dates `isoformat strftime timestamp date time weekday`.";
            default ->
                "The parts that `args` name of a date from `to_datetime`:"
                        + " `year month day hour minute second microsecond`. Several give an array.";
        };
    }

    @Override
    public Optional<Example> example() {
        return switch (name) {
            case ITEM_GETTER ->
                Optional.of(new Example("{\"args\":[\"$oid\"]}", "{\"$oid\":\"65e6f0\"}", "\"65e6f0\""));
            case METHOD_CALLER -> Optional.of(new Example("{\"args\":[\"split\",\";\"]}", "\"a;b\"", "[\"a\",\"b\"]"));
            default -> Optional.empty(); // It takes only dates, which one rule cannot make from JSON.
        };
    }

    @Override
    public Converter create(JsonNode args, JsonNode options) {
        if (args.isEmpty()) {
            String sample = name.equals(ITEM_GETTER) ? "id" : name.equals(METHOD_CALLER) ? "strip" : "year";
            throw new RuleException(Diagnostic.of(name + " needs args")
                    .withHelp("add, for instance, args: [" + sample + "]")
                    .under("args"));
        }
        Converter converter =
                name.equals(METHOD_CALLER) ? Methods.compile(new Arguments(args)) : getters(new Arguments(args));
        return value -> value.isNull() ? value : converter.convert(value);
    }

    private Converter getters(Arguments args) {
        Converter[] getters = new Converter[args.size()];
        List<Diagnostic> mistakes = new ArrayList<>();
        for (int i = 0; i < getters.length; i++) {
            try {
                getters[i] = name.equals(ITEM_GETTER) ? ItemGetter.of(args, i) : DatePart.of(args, i);
            } catch (RuleException e) {
                mistakes.addAll(e.diagnostics());
            }
        }
        if (!mistakes.isEmpty()) {
            throw new RuleException(mistakes);
        }
        if (getters.length == 1) {
            return getters[0];
        }
        return value -> {
            JsonNode[] items = new JsonNode[getters.length];
            for (int i = 0; i < items.length; i++) {
                items[i] = getters[i].convert(value);
            }
            return JsonArray.wrap(items);
        };
    }
}
