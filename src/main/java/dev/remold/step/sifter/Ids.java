package dev.remold.step.sifter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Digests;
import dev.remold.json.Members;
import dev.remold.lang.template.Template;
import dev.remold.spi.Step;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** {@code hash} and {@code uuid}. */
final class Ids {
    private static final UUID DNS = UUID.fromString("6ba7b810-9dad-11d1-80b4-00c04fd430c8");
    private static final UUID URL = UUID.fromString("6ba7b811-9dad-11d1-80b4-00c04fd430c8");

    private Ids() {}

    static Step hash(Options options) {
        Template value = options.template("value");
        String algorithm =
                switch (options.text("method", "md5")) {
                    case "md5" -> "MD5";
                    case "sha1" -> "SHA-1";
                    case "sha256" -> "SHA-256";
                    default -> throw options.mistake("method", "unknown hash method", "use md5, sha1 or sha256");
                };
        return setting(
                "hash",
                options,
                record -> HexFormat.of()
                        .formatHex(Digests.named(algorithm)
                                .digest(value.render(record).getBytes(UTF_8))));
    }

    static Step uuid(Options options) {
        if (options.text("value", "").isEmpty()) {
            return setting("uuid", options, record -> UUID.randomUUID().toString());
        }
        Template value = options.template("value");
        UnaryOperator<String> uuids = uuids(options.text("namespace", ""));
        return setting("uuid", options, record -> uuids.apply(value.render(record)));
    }

    /** Gives a text's version 5 UUID: in the URL namespace, or else in the one that this DNS name has in version 3. */
    private static UnaryOperator<String> uuids(String namespace) {
        UUID space = namespace.isEmpty() ? URL : UUID.nameUUIDFromBytes(Digests.within(DNS, namespace));
        return text -> Digests.uuid5(space, text);
    }

    private static Step setting(String name, Options options, Function<JsonNode, String> id) {
        String field = options.name("field");
        return ObjectStep.changing(
                name + " into " + field,
                (record, output) -> Members.with(record, field, TextNode.valueOf(id.apply(record))));
    }
}
