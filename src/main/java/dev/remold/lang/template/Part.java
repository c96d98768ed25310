package dev.remold.lang.template;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of a template. */
interface Part {
    /** The value, or null when it is missing. {@code frame} is that of the innermost block. */
    @Nullable
    JsonNode value(JsonNode row, @Nullable Frame frame);

    /** What an {@code #each} or {@code #with} block is at. */
    record Frame(JsonNode current, @Nullable Frame outer, int index, int count, String key) {}

    record Constant(JsonNode constant) implements Part {
        @Override
        public JsonNode value(JsonNode row, @Nullable Frame frame) {
            return constant;
        }
    }

    record Joined(List<Part> parts) implements Part {
        @Override
        public JsonNode value(JsonNode row, @Nullable Frame frame) {
            StringBuilder text = new StringBuilder(48);
            for (int i = 0; i < parts.size(); i++) {
                text.append(Template.text(parts.get(i).value(row, frame)));
            }
            return TextNode.valueOf(text.toString());
        }
    }

    /** {@code row.a.b}, for names that cannot be indexes. */
    final class Field implements Part {
        private final String[] names;

        Field(List<String> names) {
            this.names = names.stream().map(Members::name).toArray(String[]::new);
        }

        @Override
        public @Nullable JsonNode value(JsonNode row, @Nullable Frame frame) {
            return Members.at(row, names);
        }
    }

    /** The value of the block that is this many levels out. */
    record Current(int up) implements Part {
        @Override
        public @Nullable JsonNode value(JsonNode row, @Nullable Frame frame) {
            Frame at = frame;
            for (int i = 0; i < up && at != null; i++) {
                at = at.outer();
            }
            return at == null ? null : at.current();
        }
    }

    /** {@code @index}, {@code @key}, {@code @first} or {@code @last}. */
    record Position(String name) implements Part {
        @Override
        public @Nullable JsonNode value(JsonNode row, @Nullable Frame frame) {
            return frame == null
                    ? null
                    : switch (name) {
                        case "@index" -> IntNode.valueOf(frame.index());
                        case "@key" -> TextNode.valueOf(frame.key());
                        case "@first" -> BooleanNode.valueOf(frame.index() == 0);
                        default -> BooleanNode.valueOf(frame.index() == frame.count() - 1);
                    };
        }
    }

    /** A member of an object or an item of a list. */
    record Lookup(Part container, Part key) implements Part {
        @Override
        public @Nullable JsonNode value(JsonNode row, @Nullable Frame frame) {
            JsonNode within = container.value(row, frame);
            String name = Template.text(key.value(row, frame));
            return within == null ? null : within.isArray() ? within.get(index(name)) : within.get(name);
        }
    }

    /** {@code k[0]}. A lone value counts as a list of one, as XML gives either. */
    record Item(Part list, int index) implements Part {
        @Override
        public @Nullable JsonNode value(JsonNode row, @Nullable Frame frame) {
            JsonNode items = list.value(row, frame);
            if (items == null || !items.isArray()) {
                return index == 0 || index == -1 ? items : null;
            }
            return items.get(index < 0 ? items.size() + index : index);
        }
    }

    /** {@code split-select}: one piece of a text, or all of it when there is no such piece. */
    record Piece(Part text, Part separator, Part position) implements Part {
        @Override
        public JsonNode value(JsonNode row, @Nullable Frame frame) {
            String whole = Template.text(text.value(row, frame));
            List<String> pieces = Pieces.of(whole, Template.text(separator.value(row, frame)));
            int index = index(Template.text(position.value(row, frame)));
            return TextNode.valueOf(index >= 0 && index < pieces.size() ? pieces.get(index) : whole);
        }
    }

    record Equal(Part left, Part right) implements Part {
        @Override
        public JsonNode value(JsonNode row, @Nullable Frame frame) {
            return BooleanNode.valueOf(
                    Template.text(left.value(row, frame)).equals(Template.text(right.value(row, frame))));
        }
    }

    record If(Part condition, Part then, Part otherwise) implements Part {
        @Override
        public @Nullable JsonNode value(JsonNode row, @Nullable Frame frame) {
            JsonNode tested = condition.value(row, frame);
            return (tested == null || Json.isFalsy(tested) ? otherwise : then).value(row, frame);
        }
    }

    record With(Part subject, Part body, Part otherwise) implements Part {
        @Override
        public @Nullable JsonNode value(JsonNode row, @Nullable Frame frame) {
            JsonNode current = subject.value(row, frame);
            if (current == null || Json.isFalsy(current)) {
                return otherwise.value(row, frame);
            }
            return body.value(
                    row,
                    frame == null
                            ? new Frame(current, null, 0, 1, "")
                            : new Frame(current, frame, frame.index(), frame.count(), frame.key()));
        }
    }

    record Each(Part subject, Part body, Part otherwise) implements Part {
        @Override
        public @Nullable JsonNode value(JsonNode row, @Nullable Frame frame) {
            JsonNode all = subject.value(row, frame);
            if (all == null || all.isEmpty()) {
                return otherwise.value(row, frame);
            }
            JsonObject object = all.isObject() ? JsonObject.of(all) : null;
            JsonArray items = object == null ? JsonArray.of(all) : object.valueArray();
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < items.size(); i++) {
                String key = object == null ? Integer.toString(i) : object.name(i);
                text.append(Template.text(body.value(row, new Frame(items.value(i), frame, i, items.size(), key))));
            }
            return TextNode.valueOf(text.toString());
        }
    }

    /** The index that a text spells, or -1. */
    static int index(String text) {
        boolean isNumber = !text.isEmpty() && text.length() <= 9;
        for (int i = 0; isNumber && i < text.length(); i++) {
            isNumber = text.charAt(i) >= '0' && text.charAt(i) <= '9';
        }
        return isNumber ? Integer.parseInt(text) : -1;
    }
}
