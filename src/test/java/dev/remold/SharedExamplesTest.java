package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs other people's examples, which are not part of the project. Skipped where they are absent. */
class SharedExamplesTest {
    private static final Path SHARED = Path.of("../shared");
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @BeforeEach
    void needsTheSharedFolder() {
        assumeTrue(Files.isDirectory(SHARED));
    }

    private static List<String> introduction(String regex) throws IOException {
        return Pattern.compile(regex, Pattern.MULTILINE | Pattern.DOTALL)
                .matcher(Files.readString(SHARED.resolve("background/tikray-introduction.txt")))
                .results()
                .map(match -> match.group())
                .toList();
    }

    @Test
    void tikraysIntroductionFromYamlAndFromJava() throws IOException {
        List<String> data = introduction("^[\\[{]$.*?^[\\]}]$");
        List<String> yaml = introduction("^meta:$.*?\n\n");
        FieldRenamer names = FieldRenamer.create().add("_id", "id");
        ValueConverter id = ValueConverter.create().add("/id", "builtins.int");
        BucketTransformation bucket = BucketTransformation.builder()
                .names(names)
                .values(id.add("/reading", "builtins.float"))
                .build();
        CollectionTransformation collection = CollectionTransformation.builder()
                .pre(MokshaTransformation.create()
                        .jmes("records[?not_null(meta.location) && !starts_with(meta.location, 'N')]"))
                .bucket(BucketTransformation.builder()
                        .names(names)
                        .values(id.add("/data/value", "builtins.float"))
                        .build())
                .post(MokshaTransformation.create().jq(".[] |= (.data.value /= 100)"))
                .build();

        assertThat(BucketTransformation.fromYaml(yaml.get(0))).isEqualTo(bucket);
        assertThat(CollectionTransformation.fromYaml(yaml.get(1))).isEqualTo(collection);
        assertThat(MAPPER.readTree(data.get(0)).valueStream().map(bucket::apply))
                .containsExactlyElementsOf(MAPPER.readTree(data.get(1)));
        assertThat(collection.apply(MAPPER.readTree(data.get(2)))).isEqualTo(MAPPER.readTree(data.get(3)));
    }

    @Test
    void realRuleFilesLoadAndRun() {
        ProjectTransformation dates =
                ProjectTransformation.load(SHARED.resolve("dumps/rules/tikray-transformation.yaml"));
        ProjectTransformation treatment =
                ProjectTransformation.load(SHARED.resolve("dumps/rules/tikray-treatment-all.yaml"));

        assertThat(dates.get(CollectionAddress.parse("testdrive-db.foobar-collection"))
                        .applyToJson("[{\"some_date\":\"06/30/2023\"}]"))
                .isEqualTo("[{\"some_date\":1688083200.0}]");
        assertThat(treatment
                        .get(CollectionAddress.parse("testdrive.demo"))
                        .applyToJson("[{\"ignore_toplevel\":1,\"x\":{\"to_list\":2,\"to_string\":3,\"user\":4}}]"))
                .isEqualTo("[{\"x\":{\"to_list\":[2],\"to_string\":\"3\",\"user\":{\"id\":4}}}]");
    }
}
