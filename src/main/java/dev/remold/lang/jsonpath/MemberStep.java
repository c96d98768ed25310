package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.spi.Step;

/** A leading key of a path. What follows finds as little in a null as in a member that is not there. */
record MemberStep(String name, String describe) implements Step.Member {
    @Override
    public JsonNode applyToDocument(JsonNode document) {
        JsonNode member = document.get(name);
        return member == null ? NullNode.instance : member;
    }
}
