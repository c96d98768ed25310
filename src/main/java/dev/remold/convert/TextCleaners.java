package dev.remold.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.spi.Converter;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The converters that trim, replace, look up, hash and mask. Each is made from its checked options. */
final class TextCleaners {
    /** The zero-width space, the word joiner and the byte order mark. */
    private static final String ZERO_WIDTH = "\u200B\u2060\uFEFF";

    private static final String HMAC = "HmacSHA256";

    private TextCleaners() {}

    static Converter trim(JsonNode options) {
        String chars = options.path("chars").textValue();
        boolean blankToNull = options.path("blank_to_null").booleanValue();
        return value -> {
            if (!value.isTextual()) {
                return value;
            }
            String text = chars == null ? trimmed(value.textValue()) : PythonText.strip(value.textValue(), chars);
            return blankToNull && text.isEmpty() ? NullNode.instance : changed(value, text);
        };
    }

    private static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isBlank(text.charAt(start))) {
            start++;
        }
        while (end > start && isBlank(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isBlank(char c) {
        return PythonText.isSpace(c) || ZERO_WIDTH.indexOf(c) >= 0;
    }

    /** The old node if it has this text, since that is written without encoding. */
    private static JsonNode changed(JsonNode value, String text) {
        return text.equals(value.textValue()) ? value : TextNode.valueOf(text);
    }

    static Converter regexReplace(JsonNode options) {
        UnaryOperator<String> replacer = PythonRegex.replacer(options);
        return value -> changed(value, replacer.apply(Mismatch.text(value, "a string")));
    }

    static Converter mapValues(JsonNode options) {
        UnaryOperator<String> folded =
                options.path("ignore_case").booleanValue() ? LetterCase::lower : UnaryOperator.identity();
        boolean keepsOthers = options.path("others").asText().equals("keep");
        Map<String, JsonNode> table = new HashMap<>();
        options.path("map").forEachEntry((key, result) -> {
            if (table.put(folded.apply(key), result) != null) {
                throw new RuleException(Diagnostic.of("an earlier key differs from this one only in case")
                        .under("map", key));
            }
        });
        return value -> {
            JsonNode result = value.isContainerNode() ? null : table.get(folded.apply(Json.textForm(value)));
            if (result == null && !keepsOthers) {
                throw Mismatch.of("a value that the map lists", value, "add it to the map, or set others: keep");
            }
            return result == null ? value : result;
        };
    }

    static Converter sha256() {
        ThreadLocal<MessageDigest> digests = ThreadLocal.withInitial(() -> Digests.named("SHA-256"));
        return hashing(bytes -> digests.get().digest(bytes));
    }

    static Converter hmac(JsonNode options, Map<String, Optional<String>> environment) {
        SecretKeySpec key = new SecretKeySpec(secret(options, environment).getBytes(UTF_8), HMAC);
        ThreadLocal<Mac> macs = ThreadLocal.withInitial(() -> {
            try {
                Mac mac = Mac.getInstance(HMAC);
                mac.init(key);
                return mac;
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        });
        return hashing(bytes -> macs.get().doFinal(bytes));
    }

    private static String secret(JsonNode options, Map<String, Optional<String>> environment) {
        if (options.has("key") == options.has("key_env")) {
            throw new RuleException(Diagnostic.of("hmac_sha256 needs either key_env or key")
                    .withHelp("write options: {key_env: NAME}, and run with --env NAME"));
        }
        String name = options.path("key_env").asText();
        String secret = options.has("key")
                ? options.path("key").asText()
                : environment.getOrDefault(name, Optional.empty()).orElse("");
        if (secret.isEmpty()) {
            throw new RuleException(Diagnostic.of("the environment variable " + name
                            + (environment.containsKey(name) ? " is empty or not set" : " is not let in"))
                    .withHelp("set it to the secret key, and run with --env " + name)
                    .under("key_env"));
        }
        return secret;
    }

    private static Converter hashing(UnaryOperator<byte[]> hash) {
        return value -> TextNode.valueOf(
                HexFormat.of().formatHex(hash.apply(Json.textForm(value).getBytes(UTF_8))));
    }

    static Converter mask(JsonNode options) {
        int first = (int) options.path("keep_first").doubleValue();
        int last = (int) options.path("keep_last").doubleValue();
        String cover = options.path("with").asText("*");
        return value -> {
            if (value.isContainerNode()) {
                throw Mismatch.of(
                        "a string, a number or a boolean", value, "to mask all that it holds, end each with /**");
            }
            String text = Json.textForm(value);
            int length = PythonText.length(text);
            return TextNode.valueOf(
                    (long) first + last >= length
                            ? cover.repeat(length)
                            : text.substring(0, text.offsetByCodePoints(0, first))
                                    + cover.repeat(length - first - last)
                                    + text.substring(text.offsetByCodePoints(text.length(), -last)));
        };
    }
}
