package dev.remold.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.ExtendedJson;
import dev.remold.json.Doubles;
import dev.remold.json.JsonObject;
import dev.remold.json.ValueVisitor;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All the values at one path, with the shapes of the paths below it. Adding shapes up gives the same in any order. */
final class Shape extends ValueVisitor {
    /** A longer key is data. */
    private static final int LONGEST_KEY = 1000;

    private final Survey survey;
    private final int depth;
    final String name;
    Moment firstSeen;
    final @Nullable Tally[] tallies = new Tally[Kind.ALL.length];
    final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    /** A bit for each number of decimal places that numbers in text have. */
    long scales;

    private final Map<String, Shape> members = new HashMap<>();

    /** Takes the place of the members once their keys have turned out to be data. */
    @Nullable
    Shape anyMember;

    @Nullable
    Shape elements;

    /** The plain values that Extended JSON stands for, by the key of its wrapper. */
    final Map<String, Shape> wrapped = new TreeMap<>();

    /** The members with invisible characters, by the key that they look like. */
    private final Map<Shape, String> lookalikes = new HashMap<>();

    // Records mostly repeat the order of their keys, which saves looking them up.
    private @Nullable Shape firstMember;
    private @Nullable Shape latestMember;
    private @Nullable Shape nextSibling;

    /** Numbers the objects visited here, and tells for a member in which of its parent's it was last. */
    private long visits;

    private long visitedIn;

    Shape(Survey survey, String name, int depth, Moment firstSeen) {
        this.survey = survey;
        this.name = name;
        this.depth = depth;
        this.firstSeen = firstSeen;
    }

    private Tally tally(Kind kind) {
        Tally tally = tallies[kind.slot];
        if (tally == null) {
            tally = new Tally(kind);
            tallies[kind.slot] = tally;
        }
        return tally;
    }

    private Tally note(Kind kind) {
        Tally tally = tally(kind);
        tally.count++;
        return tally;
    }

    @Override
    protected void nullValue() {
        note(Kind.NULL);
    }

    @Override
    protected void booleanValue(boolean value) {
        byte[] word = value ? Spellings.TRUE : Spellings.FALSE;
        note(Kind.BOOLEAN).example(word, 0, word.length, survey);
    }

    @Override
    protected void number(byte[] token, int from, int to, boolean integral) {
        Tally tally = note(integral ? Kind.INTEGER : Kind.DECIMAL);
        tally.range(Doubles.parse(token, from, to), token, from, to);
        tally.example(token, from, to, survey);
    }

    @Override
    protected void text(byte[] utf8, int from, int to, boolean mayHaveControls) {
        Kind kind = Spellings.of(utf8, from, to);
        if (kind == Kind.TEXT && SpeltDates.mayBe(utf8, from, to) && SpeltDates.read(utf8, from, to, traits)) {
            kind = Kind.DATE_TEXT;
        }
        text(kind, utf8, from, to);
        if (mayHaveControls) {
            findNul(utf8, from, to);
        }
    }

    private void text(Kind kind, byte[] utf8, int from, int to) {
        Tally tally = note(kind);
        tally.length(to - from);
        tally.example(utf8, from, to, survey);
        if (kind == Kind.ISO_DATE_TEXT) {
            tally.range(Spellings.day(utf8, from), utf8, from, to);
            int fraction = from + Spellings.SECOND + 1;
            if (Spellings.endOfDigits(utf8, fraction, to) - fraction > 6) {
                traits.add(Trait.FINE_FRACTION);
            }
        } else if (kind == Kind.INTEGER_TEXT || kind == Kind.DECIMAL_TEXT) {
            tally.range(Doubles.parse(utf8, from, to), utf8, from, to);
            scales |= 1L << (kind == Kind.INTEGER_TEXT ? 0 : to - Spellings.endOfDigits(utf8, from + 1, to) - 1);
            if (kind == Kind.DECIMAL_TEXT && utf8[to - 1] == '0') {
                traits.add(Trait.TRAILING_ZERO);
            }
        } else if (to - from > 1 && utf8[from] == '0' && Spellings.isDigit(utf8[from + 1])) {
            traits.add(Trait.LEADING_ZERO);
        }
    }

    private void findNul(byte[] utf8, int from, int to) {
        for (int at = from; at < to; at++) {
            if (utf8[at] == 0) {
                traits.add(Trait.NUL_CHARACTER);
            }
        }
    }

    @Override
    protected @Nullable Shape array(int size) {
        note(Kind.ARRAY).length(size);
        return size > 0 && enters() ? elements() : null;
    }

    @Override
    protected boolean dollarObject(JsonNode object) {
        JsonObject wrapper = JsonObject.of(object);
        JsonNode plain;
        try {
            plain = ExtendedJson.unwrap(wrapper);
        } catch (DataException malformed) {
            traits.add(Trait.BROKEN_WRAPPER);
            return false;
        }
        if (plain != null) {
            wrapper(wrapper.name(0)).visit(plain);
        }
        return plain != null;
    }

    /** The quick way for the two wrappers that nearly every record of an export has. */
    @Override
    protected boolean dollarText(String key, byte[] utf8, int from, int to) {
        if (key.equals("$oid") && Spellings.isObjectId(utf8, from, to)) {
            wrapper(key).text(Kind.TEXT, utf8, from, to);
            return true;
        }
        byte[] date = key.equals("$date") ? Spellings.mongoDate(utf8, from, to) : null;
        if (date != null) {
            wrapper(key).text(Kind.ISO_DATE_TEXT, date, 0, date.length);
        }
        return date != null;
    }

    @Override
    protected boolean object() {
        note(Kind.OBJECT);
        visits++;
        latestMember = null;
        return enters();
    }

    private boolean enters() {
        if (depth < survey.maxDepth()) {
            return true;
        }
        traits.add(Trait.CUT);
        return false;
    }

    @Override
    protected Shape member(String key) {
        Shape previous = latestMember;
        Shape member = previous == null ? firstMember : previous.nextSibling;
        if (member == null || !member.name.equals(key)) {
            member = memberNamed(key);
            if (anyMember != null) {
                return member;
            } else if (previous == null) {
                firstMember = member;
            } else {
                previous.nextSibling = member;
            }
        }
        member.visitedIn = visits;
        latestMember = member;
        return member;
    }

    @Override
    protected void endObject() {
        if (!lookalikes.isEmpty()) {
            lookalikes.forEach((member, cleanKey) -> {
                Shape twin = members.get(cleanKey);
                if (twin != null && twin.visitedIn == visits && member.visitedIn == visits) {
                    member.traits.add(Trait.BESIDE_CLEAN_KEY);
                }
            });
        }
    }

    private Shape memberNamed(String key) {
        Shape member = anyMember != null ? anyMember : members.get(key);
        if (member != null) {
            return member;
        }
        if (members.size() >= survey.maxKeys() || key.length() > LONGEST_KEY) {
            return foldKeys();
        }
        member = child(key, depth + 1);
        members.put(key, member);
        String cleanKey = Visible.clean(key);
        if (!cleanKey.equals(key)) {
            lookalikes.put(member, cleanKey);
        }
        return member;
    }

    /** From now on, counts all members as one. */
    Shape foldKeys() {
        if (anyMember != null) {
            return anyMember;
        }
        Shape any = child("*", depth + 1);
        for (Shape member : members.values()) {
            survey.countPaths(-member.size());
            any.add(member);
        }
        members.clear();
        lookalikes.clear();
        firstMember = null;
        latestMember = null;
        anyMember = any;
        return any;
    }

    private Shape elements() {
        if (elements == null) {
            elements = child("*", depth + 1);
        }
        return elements;
    }

    private Shape wrapper(String key) {
        Shape plain = wrapped.get(key);
        if (plain == null) {
            plain = child(key, depth);
            wrapped.put(key, plain);
        }
        return plain;
    }

    private Shape child(String key, int childDepth) {
        survey.countPaths(1);
        return new Shape(survey, key, childDepth, survey.now());
    }

    private int size() {
        int size = 1;
        for (Shape child : children()) {
            size += child.size();
        }
        for (Shape plain : wrapped.values()) {
            size += plain.size();
        }
        return size;
    }

    /** Adds all that another shape has seen. */
    void add(Shape other) {
        firstSeen = firstSeen.earlier(other.firstSeen);
        traits.addAll(other.traits);
        scales |= other.scales;
        for (Kind kind : Kind.ALL) {
            Tally tally = other.tallies[kind.slot];
            if (tally != null) {
                tally(kind).add(tally);
            }
        }
        for (Shape plain : other.wrapped.values()) {
            wrapper(plain.name).add(plain);
        }
        if ((other.elements == null && other.tallies[Kind.OBJECT.slot] == null) || !enters()) {
            return;
        }
        if (other.elements != null) {
            elements().add(other.elements);
        }
        if (other.anyMember != null) {
            foldKeys().add(other.anyMember);
        }
        for (Shape member : other.members.values()) {
            memberNamed(member.name).add(member);
        }
    }

    /** The named members, in the order in which they first came. */
    List<Shape> members() {
        List<Shape> ordered = new ArrayList<>(members.values());
        ordered.sort(Comparator.comparingLong(member -> member.firstSeen.order));
        return ordered;
    }

    List<Shape> children() {
        List<Shape> children = members();
        if (anyMember != null) {
            children.add(anyMember);
        }
        if (elements != null) {
            children.add(elements);
        }
        return children;
    }

    /** Whether this shape or one below it passes a test. */
    boolean anywhere(Predicate<Shape> test) {
        return test.test(this) || children().stream().anyMatch(child -> child.anywhere(test));
    }

    /** The values of a kind, not counting what Extended JSON stands for. */
    long count(Kind kind) {
        Tally tally = tallies[kind.slot];
        return tally == null ? 0 : tally.count;
    }

    /** All values. */
    long count() {
        long count = 0;
        for (Kind kind : Kind.ALL) {
            count += count(kind);
        }
        for (Shape plain : wrapped.values()) {
            count += plain.count();
        }
        return count;
    }
}
