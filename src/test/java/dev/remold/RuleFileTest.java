package dev.remold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.remold.json.Json;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleFileTest {
    @TempDir
    Path folder;

    @Test
    void reportsEveryMistakeWithItsPlace() {
        String yaml = """
                pre:
                  rules:
                  - type: jq
                    expression: |
                      map(
                        .price |= to_numbr)
                  - {type: jqq, expression: .}
                  - {type: jmes, expression: "[?lenght(a)]"}
                bucket:
                  values:
                    rules:
                    - {pointer: id, transformer: int}
                    - {pointer: /at, transformer: to_datetime, options: {order: ymd}}
                  names:
                    rules:
                    - {old: a, disabled: "false"}
                post: [{type: jq, expression: .}]
                treatment: {ignore_fields: [a], convert_list: a}
                """;
        RuleException mistakes =
                catchThrowableOfType(RuleException.class, () -> CollectionTransformation.fromYaml(yaml));

        assertThat(mistakes.diagnostics())
                .map(each -> each.place().line() + ":" + each.place().column())
                .containsExactly(
                        "6:19", "7:12", "8:33", "12:17", "12:34", "13:65", "16:7", "16:26", "17:7", "18:13", "18:47");
        assertThat(mistakes.getMessage())
                .contains(
                        "\"tonumber\"",
                        "did you mean \"jq\"?",
                        "\"length\"",
                        "did you mean \"builtins.int\"?",
                        "\"new\" is missing",
                        "under \"rules:\"",
                        """
                unknown key "ignore_fields"
                  at:      line 18, column 13
                    | treatment: {ignore_fields: [a], convert_list: a}
                    |             ^^^^^^^^^^^^^
                  setting: treatment.ignore_fields
                  help:    did you mean "ignore_field"?
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pre: {}                                                       | no meta.type
            ``                                                            | no meta.type
            meta: {type: tikray-colection}                                | did you mean "tikray-collection"?
            {meta: {type: zyp-bucket}, names: {}, names: {}}              | "names" is given twice
            {"meta": {"type": "zyp-bucket"}, "names": {}, "names": {}}    | "names" is given twice
            meta: {type: zyp-bucket, version: one}                        | a whole number
            {meta: {type: zyp-project}, collections: [{pre: {}}]}         | needs an address
            {meta: {type: zyp-project}, collections: [&a {address: {container: c, name: n}}, *a]} | two collections have the address c.n
            {meta: {type: zyp-bucket}, values: {rules: [{pointer: /a, transformer: builtins.round, args: [2]}]}} | args
            {meta: {type: zyp-bucket}, values: {rules: [{pointer: /a, transformer: os.system}]}} | unknown transformer
            {meta: {type: zyp-bucket}, values: {rules: [null]}}           | expected a mapping
            {meta: {type: zyp-bucket}, transon: {rules: [{pointer: /a, template: text}]}} | expected a mapping
            {meta: {type: zyp-collection}, pre: {rules: [{type: jmes, expression: [a]}]}} | in quotes
            {meta: {type: zyp-collection}, bucket: {meta: {type: tikray-project}}} | expected the type tikray-bucket
            """)
    void refusesOnLoading(String yaml, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("rules.yaml"), yaml);
        assertThatThrownBy(() -> Transformation.load(file))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining(message)
                .hasMessageContaining("rules.yaml, line 1");
    }

    @Test
    void bareScalarsCountAsWrittenWhereTextIsExpected() {
        BucketTransformation rules =
                BucketTransformation.fromYaml("names: {rules: [{old: 010, new: no}, {old: 1.50, new: null}]}");
        assertThat(rules.apply(Json.parse("{\"010\":1,\"1.50\":2}"))).hasToString("{\"no\":1,\"null\":2}");
    }

    @Test
    void readsFilesAsEditorsSaveThem() throws IOException {
        BucketTransformation rules = BucketTransformation.builder()
                .names(FieldRenamer.create().add("é/", "🙂"))
                .build();
        for (String saved :
                List.of(rules.toYaml(), rules.toJson().replace("  ", "\t").replace("/", "\\/"))) {
            Path file = Files.writeString(folder.resolve("rules"), "\uFEFF" + saved.replace("\n", "\r\n\r\n"));
            assertThat(Transformation.load(file)).isEqualTo(rules);
        }
    }

    @Test
    void refusesAFileThatIsTooLargeOrNotUtf8() throws IOException {
        Path large = Files.write(folder.resolve("large"), new byte[16_000_001]);
        Path latin = Files.writeString(folder.resolve("latin"), "# é", ISO_8859_1);
        assertThatThrownBy(() -> Transformation.load(large)).hasMessageContaining("at most 16 MB");
        assertThatThrownBy(() -> Transformation.load(latin)).hasMessageContaining("not UTF-8");
    }

    @Test
    void explainsWhatStreamsAndWhatHolds() {
        String plan = CollectionTransformation.fromYaml(
                        "pre:\n  rules:\n  - {type: jq, expression: '.rows | map(.a) | sort_by(.b) | {c: map(.c.d)}'}")
                .explain();
        assertThat(plan)
                .containsSubsequence(
                        "pre rule 1 (jq) at line 3",
                        ".rows",
                        "streams",
                        "map(.a)",
                        "streams on all threads",
                        "sort_by(.b)",
                        "on disk",
                        "keeps only /c/d of each record",
                        "holds the collection",
                        "Memory grows");
    }
}
