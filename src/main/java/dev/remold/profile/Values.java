package dev.remold.profile;

import dev.remold.profile.Kind.Family;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values that are at one path, or that rules will bring there: a view of parts of some shapes. Immutable. */
final class Values {
    private record Part(Shape shape, Set<Kind> kinds) {}

    private final List<Part> parts;

    /** Whether Extended JSON counts as what it stands for, and not as objects. */
    private final boolean unwrapped;

    private Values(List<Part> parts, boolean unwrapped) {
        this.parts = parts;
        this.unwrapped = unwrapped;
    }

    static Values of(Shape shape, boolean unwrapped) {
        List<Part> parts = new ArrayList<>(List.of(new Part(shape, EnumSet.allOf(Kind.class))));
        if (unwrapped) {
            for (Shape plain : shape.wrapped.values()) {
                parts.add(new Part(plain, EnumSet.allOf(Kind.class)));
            }
        }
        return new Values(parts, unwrapped);
    }

    Values plus(Values other) {
        List<Part> all = new ArrayList<>(parts);
        all.addAll(other.parts);
        return new Values(all, unwrapped);
    }

    Values without(Kind first, Kind... more) {
        List<Part> kept = new ArrayList<>();
        for (Part part : parts) {
            Set<Kind> kinds = EnumSet.copyOf(part.kinds);
            kinds.removeAll(EnumSet.of(first, more));
            kept.add(new Part(part.shape, kinds));
        }
        return new Values(kept, unwrapped);
    }

    private List<Shape> shapes(Kind kind) {
        List<Shape> shapes = new ArrayList<>();
        for (Part part : parts) {
            if (part.kinds.contains(kind)) {
                shapes.add(part.shape);
            }
        }
        return shapes;
    }

    long count(Kind kind) {
        long count = kind == Kind.OBJECT ? wrappers() : 0;
        for (Shape shape : shapes(kind)) {
            count += shape.count(kind);
        }
        return count;
    }

    long count(Family family) {
        long count = 0;
        for (Kind kind : Kind.ALL) {
            count += kind.family == family ? count(kind) : 0;
        }
        return count;
    }

    /** The objects that are Extended JSON and stay so. */
    private long wrappers() {
        long count = 0;
        for (Shape shape : unwrapped ? List.<Shape>of() : shapes(Kind.OBJECT)) {
            for (Shape plain : shape.wrapped.values()) {
                count += plain.count();
            }
        }
        return count;
    }

    /** Those that occur, but for null. */
    Set<Family> families() {
        Set<Family> families = EnumSet.noneOf(Family.class);
        for (Kind kind : Kind.ALL) {
            if (kind != Kind.NULL && count(kind) > 0) {
                families.add(kind.family);
            }
        }
        return families;
    }

    /** Whether there is text, and all of it is of these kinds. */
    boolean allTextIs(Kind... kinds) {
        long count = 0;
        for (Kind kind : kinds) {
            count += count(kind);
        }
        return count > 0 && count == count(Family.TEXT);
    }

    boolean has(Trait trait) {
        return parts.stream().anyMatch(part -> part.shape.traits.contains(trait));
    }

    /** Not where {@code 1.10} and {@code 1.1} may differ, as versions do. Amounts have a fixed number of places. */
    boolean textIsNumbers() {
        long scales = 0;
        for (Shape shape : shapes(Kind.DECIMAL_TEXT)) {
            scales |= shape.scales;
        }
        return allTextIs(Kind.INTEGER_TEXT, Kind.DECIMAL_TEXT)
                && !(has(Trait.TRAILING_ZERO) && Long.bitCount(scales >>> 1) > 1);
    }

    long numbers() {
        return count(Family.NUMBER) + count(Kind.INTEGER_TEXT) + count(Kind.DECIMAL_TEXT);
    }

    long dates() {
        return count(Kind.ISO_DATE_TEXT) + count(Kind.DATE_TEXT);
    }

    /** The one or two texts, such as "n/a", without which these would be all numbers or all dates. Else none. */
    Set<String> placeholders() {
        Set<String> texts = new LinkedHashSet<>();
        for (Shape shape : shapes(Kind.TEXT)) {
            Tally tally = shape.tallies[Kind.TEXT.slot];
            texts.addAll(tally == null ? List.of() : tally.examples());
        }
        Values rest = without(Kind.TEXT);
        long all = rest.families().stream().mapToLong(rest::count).sum();
        boolean numbers = numbers() == all && (rest.count(Family.TEXT) == 0 || rest.textIsNumbers());
        // Text with digits is more likely a code, or a date gone wrong. Only a date of zeros stands for none.
        String wordsOnly = numbers ? "\\D*" : "[^1-9]*";
        return (numbers || dates() == all)
                        && all > count(Kind.TEXT)
                        && texts.size() < Tally.EXAMPLES
                        && texts.stream().allMatch(text -> text.matches(wordsOnly) && !text.endsWith(Tally.ELLIPSIS))
                ? texts
                : Set.of();
    }

    /** The first text of a kind, quoted; empty if there is none. */
    String example(Kind kind) {
        for (Shape shape : shapes(kind)) {
            Tally tally = shape.tallies[kind.slot];
            if (tally != null) {
                return Visible.quote(tally.examples().get(0));
            }
        }
        return "";
    }

    boolean hasDataKeys() {
        return shapes(Kind.OBJECT).stream().anyMatch(shape -> shape.anyMember != null);
    }

    /** Whether {@link #members} and {@link #elements} tell all that is inside. */
    boolean isKnownInside() {
        return !hasDataKeys() && !has(Trait.CUT) && wrappers() == 0;
    }

    Map<String, Values> members() {
        Map<String, Values> members = new LinkedHashMap<>();
        for (Shape shape : shapes(Kind.OBJECT)) {
            for (Shape member : shape.members()) {
                members.merge(member.name, of(member, unwrapped), Values::plus);
            }
        }
        return members;
    }

    Values elements() {
        return inside(Kind.ARRAY, shape -> shape.elements);
    }

    /** The members whose keys are data. */
    Values anyMember() {
        return inside(Kind.OBJECT, shape -> shape.anyMember);
    }

    private Values inside(Kind kind, Function<Shape, @Nullable Shape> step) {
        Values all = new Values(List.of(), unwrapped);
        for (Shape shape : shapes(kind)) {
            Shape child = step.apply(shape);
            all = child == null ? all : all.plus(of(child, unwrapped));
        }
        return all;
    }
}
