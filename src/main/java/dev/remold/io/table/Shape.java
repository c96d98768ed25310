package dev.remold.io.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.remold.convert.DateNode;
import dev.remold.convert.InstantText;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Numbers;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all the values at one place of the records have in common: enough to choose a type that holds each exactly. */
public final class Shape {
    /** The kinds of value other than null. */
    public enum Kind {
        BOOLEAN,
        /** An integer of up to 64 bits. */
        LONG,
        BIG_INTEGER,
        /** A number that is written with a point or an exponent. */
        FLOAT,
        STRING,
        ARRAY,
        OBJECT
    }

    /** The kinds of string. Dates are those that a rule made, never text that looks like one. */
    public enum Text {
        PLAIN,
        DATE,
        TIME,
        LOCAL_DATE_TIME,
        OFFSET_DATE_TIME
    }

    /** The shape of a place that no record has. */
    public static final Shape EMPTY = new Shape(0, 0);

    /** A double holds every number of this many digits. */
    public static final int DOUBLE_DIGITS = 15;

    private static final Set<Kind> NUMBERS = EnumSet.of(Kind.LONG, Kind.BIG_INTEGER, Kind.FLOAT);

    private final int levels;
    private final int maxMembers;
    private final EnumSet<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final EnumSet<Text> texts = EnumSet.noneOf(Text.class);
    private final Map<String, Shape> members = new LinkedHashMap<>();
    private @Nullable Shape elements;
    private boolean crowded;
    private boolean hasNulls;
    private long count;
    private long least;
    private long most;
    private long integerDigits;
    private long scale;
    private boolean fitsDouble = true;
    private boolean spellsDouble = true;

    private Shape(int levels, int maxMembers) {
        this.levels = levels;
        this.maxMembers = maxMembers;
    }

    /** The shape of no records yet. It looks into {@code levels} levels of containers: 1 learns only the columns. */
    static Shape ofRecords(int levels) {
        return new Shape(levels, Rows.MAX_COLUMNS);
    }

    private Shape inner() {
        return new Shape(levels - 1, 1000);
    }

    /** Empty when every value is null. */
    public Set<Kind> kinds() {
        return Collections.unmodifiableSet(kinds);
    }

    /** Empty when there is no string. */
    public Set<Text> texts() {
        return Collections.unmodifiableSet(texts);
    }

    /** Whether a value is null. A member that is absent is not. */
    public boolean hasNulls() {
        return hasNulls;
    }

    /** Whether there are values, and all but the nulls are numbers. */
    public boolean isNumeric() {
        return !kinds.isEmpty() && NUMBERS.containsAll(kinds);
    }

    /** The number of values that are not null. */
    public long count() {
        return count;
    }

    /** The most digits that a number has before its point. */
    public long integerDigits() {
        return Math.max(
                integerDigits,
                Math.max(Long.toString(least).length() - 1, Long.toString(most).length()));
    }

    /** The most digits that a number has after its point, trailing zeros included. */
    public long scale() {
        return scale;
    }

    /** Whether every number's double reads back as the same decimal value. */
    public boolean fitsDouble() {
        return fitsDouble;
    }

    /** Whether every number is its double at its own length, as {@link Numbers#spellsDouble} has it. */
    public boolean spellsDouble() {
        return spellsDouble;
    }

    /** Whether any integers are doubles exactly. A long one may print as its double does, and be another number. */
    public boolean integersFitDouble() {
        return kinds.equals(Set.of(Kind.FLOAT)) || integerDigits() <= DOUBLE_DIGITS;
    }

    /** The members of the objects, in the order in which they first appear. None when {@link #isCrowded}. */
    public Map<String, Shape> members() {
        return Collections.unmodifiableMap(members);
    }

    /** Whether the objects have more than 1,000 different keys, which are then taken for data and not learnt. */
    public boolean isCrowded() {
        return crowded;
    }

    /** The elements of the arrays; null when there are no arrays, or they lie deeper than was looked. */
    public @Nullable Shape elements() {
        return elements;
    }

    void add(JsonNode value) {
        JsonNodeType type = value.getNodeType();
        if (type == JsonNodeType.NULL) {
            hasNulls = true;
        } else {
            count++;
            kinds.add(
                    switch (type) {
                        case BOOLEAN -> Kind.BOOLEAN;
                        case NUMBER -> addNumber(value);
                        case ARRAY -> addArray(value);
                        case OBJECT -> addObject(value);
                        default -> addString(value);
                    });
        }
    }

    private Kind addString(JsonNode value) {
        texts.add(
                value instanceof DateNode date
                        ? textOf(date)
                        : value instanceof InstantText ? Text.OFFSET_DATE_TIME : Text.PLAIN);
        return Kind.STRING;
    }

    private static Text textOf(DateNode date) {
        return switch (date.kind) {
            case DATE -> Text.DATE;
            case TIME -> Text.TIME;
            case DATE_TIME -> date.fields.hasOffset() ? Text.OFFSET_DATE_TIME : Text.LOCAL_DATE_TIME;
        };
    }

    private Kind addNumber(JsonNode number) {
        fitsDouble = fitsDouble && Numbers.fitsDouble(number);
        spellsDouble = fitsDouble || (spellsDouble && Numbers.spellsDouble(number));
        if (Numbers.isLong(number)) {
            least = Math.min(least, number.longValue());
            most = Math.max(most, number.longValue());
            return Kind.LONG;
        }
        BigDecimal decimal = Numbers.decimal(number);
        integerDigits = Math.max(integerDigits, (long) decimal.precision() - decimal.scale());
        scale = Math.max(scale, decimal.scale());
        return number.isIntegralNumber() ? Kind.BIG_INTEGER : Kind.FLOAT;
    }

    private Kind addArray(JsonNode value) {
        if (levels > 0) {
            Shape inside = elementShape();
            JsonArray array = JsonArray.of(value);
            for (int i = 0; i < array.size(); i++) {
                inside.add(array.value(i));
            }
        }
        return Kind.ARRAY;
    }

    private Kind addObject(JsonNode value) {
        if (levels > 0 && !crowded) {
            JsonObject object = JsonObject.of(value);
            for (int i = 0; i < object.size(); i++) {
                member(object.name(i)).add(object.value(i));
            }
            checkCrowded(false);
        }
        return Kind.OBJECT;
    }

    private Shape elementShape() {
        if (elements == null) {
            elements = inner();
        }
        return elements;
    }

    private Shape member(String name) {
        Shape member = members.get(name);
        if (member == null) {
            member = inner();
            members.put(name, member);
        }
        return member;
    }

    private void checkCrowded(boolean known) {
        if (known || members.size() > maxMembers) {
            crowded = true;
            members.clear();
        }
    }

    /** Adds what was learnt from later values. */
    void merge(Shape later) {
        kinds.addAll(later.kinds);
        texts.addAll(later.texts);
        hasNulls |= later.hasNulls;
        count += later.count;
        least = Math.min(least, later.least);
        most = Math.max(most, later.most);
        integerDigits = Math.max(integerDigits, later.integerDigits);
        scale = Math.max(scale, later.scale);
        fitsDouble &= later.fitsDouble;
        spellsDouble &= later.spellsDouble;
        if (later.elements != null) {
            elementShape().merge(later.elements);
        }
        later.members.forEach((name, shape) -> member(name).merge(shape));
        checkCrowded(crowded || later.crowded);
    }
}
