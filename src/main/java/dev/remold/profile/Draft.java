package dev.remold.profile;

import static dev.remold.profile.DraftFile.scalar;
import static java.util.Objects.requireNonNull;

import dev.remold.profile.Kind.Family;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The rules that settle a dump's conflicts, found from the record down. Each step goes on with the values as the rules
 * so far leave them. A rule takes its plain form where the order of the blocks allows that, and is jq otherwise.
 */
final class Draft {
    /** Within what {@code each} takes. */
    private static final int DEEPEST = 60;

    /** One item of a list of rules, in YAML, and why it is there. */
    record Rule(String comment, String yaml) {}

    final List<Rule> pre = new ArrayList<>();
    final List<Rule> names = new ArrayList<>();
    final ValueRules values = new ValueRules();
    final List<Rule> toList = new ArrayList<>();
    final List<Rule> toObject = new ArrayList<>();

    /** A treatment goes by name at every depth, so it may be used only for a name that occurs at one path. */
    private final Map<String, Integer> knownPaths;

    private final Map<String, Integer> pathsByName = new HashMap<>();
    private boolean allNamesKnown = true;
    private boolean lone;

    private Draft(Dump dump, Map<String, Integer> knownPaths) {
        this.knownPaths = knownPaths;
        this.lone = dump.origin().lone();
        List<String> wrapper = dump.origin().wrapper();
        if (!wrapper.isEmpty()) {
            pre.add(expression(
                    "The records are at " + Visible.escape(dump.recordsAt()) + ".\n" + dump.leftOut(),
                    "jmes",
                    Wrapper.expression(wrapper)));
        }
        boolean broken = dump.root.anywhere(shape -> shape.traits.contains(Trait.BROKEN_WRAPPER));
        if (broken) {
            values.leave("Extended JSON: the mongo rule would refuse some of it, where the profile says so");
        } else if (dump.root.anywhere(shape -> !shape.wrapped.isEmpty())) {
            pre.add(new Rule("Extended JSON, such as $oid and $date, becomes plain values.", "type: mongo"));
        }
        settleRecords(Values.of(dump.root, !broken));
    }

    /** Drafts twice: the first time shows which names there will be. */
    static Draft of(Dump dump) {
        Draft first = new Draft(dump, Map.of());
        return first.allNamesKnown ? new Draft(dump, first.pathsByName) : first;
    }

    private static Rule expression(String comment, String type, String expression) {
        return new Rule(comment, "type: " + type + "\nexpression: " + scalar(expression));
    }

    private Rule perRecord(String comment, String jq) {
        return expression(comment, "jq", lone ? jq : "map(" + jq + ")");
    }

    private void settleRecords(Values records) {
        long nulls = records.count(Family.NULL);
        if (nulls > 0 && !lone) {
            pre.add(perRecord("Null is no record, so it is dropped (" + Counts.of(nulls, "time") + ").", "values"));
        }
        if (records.hasDataKeys() && lone) {
            pre.add(perRecord("The keys are ids, so each member becomes a record.", "to_entries"));
            lone = false;
            pathsByName.put("key", 1);
            settleMember(Route.RECORD, "value", records.anyMember(), new KeyNames(Map.of(), true));
        } else if (records.hasDataKeys()) {
            pre.add(perRecord("The keys are ids or too many for columns, so they go into one.", "{members: .}"));
        } else if (records.families().equals(Set.of(Family.OBJECT))) {
            settleMembers(Route.RECORD, records);
        } else if (!records.families().isEmpty()) {
            settleAsObjects(Route.RECORD, records);
        }
    }

    private void settle(Route route, Values here) {
        Set<Family> families = here.families();
        if (route.steps() >= DEEPEST) {
            passOver(route, "it lies too deep");
        } else if (families.contains(Family.ARRAY)) {
            settleAsArrays(route, here);
        } else if (families.equals(Set.of(Family.OBJECT))) {
            settleMembers(route, here);
        } else if (families.contains(Family.OBJECT)) {
            settleAsObjects(route, here);
        } else {
            values.settle(route, here);
        }
    }

    private void passOver(Route route, String reason) {
        allNamesKnown = false;
        values.leave("what is inside " + route + ": " + reason);
    }

    private void settleAsArrays(Route route, Values here) {
        int place = pre.size();
        int before = pre.size() + values.rules.size();
        if (here.has(Trait.CUT)) {
            passOver(route, "it lies too deep");
        } else {
            settle(route.elements(), here.elements().plus(here.without(Kind.ARRAY, Kind.NULL)));
        }
        if (here.families().size() > 1) {
            String comment = route + ": " + Conflict.mixed(here) + ".\nEach single value becomes a list of one.";
            if (suitsTreatment(route, here, before)) {
                toList.add(new Rule(comment, scalar(requireNonNull(route.key()))));
            } else {
                pre.add(place, perRecord(comment, route.update("values | select(type != \"array\")", "[.]")));
            }
        }
    }

    private void settleAsObjects(Route route, Values here) {
        int place = pre.size();
        int before = pre.size() + values.rules.size();
        KeyNames keys = settleMembers(route, here);
        String key = keys.fresh("value");
        if (here.isKnownInside()) {
            settleMember(route, key, here.without(Kind.OBJECT, Kind.NULL), keys);
        }
        String comment = (route.steps() == 0 ? "Some records are not objects" : route + ": " + Conflict.mixed(here))
                + ".\nWhat is not an object goes into one, under the key " + key + ".";
        if (suitsTreatment(route, here, before)) {
            toObject.add(new Rule(
                    comment, "{name: " + scalar(requireNonNull(route.key())) + ", wrapper_name: " + key + "}"));
        } else {
            // Before the renames, but none of them is from or to this key.
            pre.add(place, perRecord(comment, route.update("values | select(type != \"object\")", "{" + key + ": .}")));
        }
    }

    /** A treatment comes last, so no rule may rely on its result, and it would wrap null too. */
    private boolean suitsTreatment(Route route, Values here, int rulesBefore) {
        return route.key() != null
                && knownPaths.getOrDefault(route.key(), 0) == 1
                && here.count(Family.NULL) == 0
                && pre.size() + values.rules.size() == rulesBefore;
    }

    private KeyNames settleMembers(Route route, Values objects) {
        boolean known = objects.isKnownInside();
        if (!known) {
            passOver(route, objects.hasDataKeys() ? "its keys are data" : "it is not known in full");
        }
        Map<String, Values> members = known ? objects.members() : Map.of();
        KeyNames keys = new KeyNames(members, route.steps() == 0);
        keys.oldNames().forEach((name, oldNames) -> {
            int place = pre.size();
            Values member =
                    oldNames.stream().map(members::get).reduce(Values::plus).orElseThrow();
            settleMember(route, name, member, keys);
            boolean plain = route.steps() == 0 && pre.size() == place;
            for (String old : oldNames) {
                if (!old.equals(name)) {
                    rename(route, old, name, plain, place);
                }
            }
        });
        return keys;
    }

    /** Moves text such as "n/a" to a member of its own, so that the numbers or dates can stay what they are. */
    private Values withoutPlaceholders(Route route, String name, Values member, KeyNames keys) {
        Set<String> placeholders = member.placeholders();
        if (placeholders.isEmpty()) {
            return member;
        }
        String field = "." + Visible.identifier(name);
        String comment = route.member(name) + ": "
                + Conflict.ofTypes(member).map(Conflict::toString).orElse("placeholders") + ".\n";
        String change = field + " = null";
        if (placeholders.equals(Set.of("")) && member.count(Kind.NULL) == 0) {
            comment += "Empty text becomes null, which is not there otherwise.";
        } else {
            String aside = keys.fresh(name + "_text");
            pathsByName.merge(aside, 1, Integer::sum);
            comment += "That text moves to " + Visible.escape(aside) + ", and null takes its place.";
            change = "." + Visible.identifier(aside) + " = " + field + " | " + change;
        }
        String test = placeholders.stream()
                .map(text -> field + " == " + Visible.quote(text))
                .collect(Collectors.joining(" or "));
        String update = "if " + test + " then " + change + " end";
        pre.add(perRecord(comment, route.steps() == 0 ? update : route.update("objects", update)));
        return member.without(Kind.TEXT);
    }

    private void settleMember(Route route, String name, Values member, KeyNames keys) {
        pathsByName.merge(name, 1, Integer::sum);
        settle(route.member(name), withoutPlaceholders(route, name, member, keys));
    }

    private void rename(Route route, String old, String name, boolean plain, int place) {
        String comment = "The key " + Visible.quote(old) + " in " + route + " " + KeyNames.fault(old) + ".";
        if (plain) {
            names.add(new Rule(comment, "{old: " + scalar(old) + ", new: " + scalar(name) + "}"));
        } else {
            String change = "if .key == " + Visible.quote(old) + " then .key = " + Visible.quote(name) + " end";
            pre.add(place, perRecord(comment, route.update("objects", "with_entries(" + change + ")")));
        }
    }
}
