package dev.remold.examples.locus;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.CollectionTransformation;
import dev.remold.RuleTester;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Marker;
import dev.remold.spi.RuleException;
import dev.remold.spi.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocusNameConcatTest {
    private static RuleTester load(String first, String second, String third, String titleKey) {
        return RuleTester.ofRule("""
                transform_type: locus_name_concat
                input_field1: %s
                input_field2: %s
                input_field3: %s
                %s: locus_name
                """.formatted(first, second, third, titleKey));
    }

    private final RuleTester tester = load("number", "genus", "species", "output_title");

    @Test
    void addsTheNameAsTheLastColumn() {
        tester.csv("""
                number,genus,species,legs
                00417,Apis,mellifera,6
                9,élaphe,ñandú,0
                """).assertMatchesSnapshot(getClass(), "names");
    }

    @Test
    void givesTheTutorialsTable() throws IOException {
        Path page = Path.of("../../../shared/spec/custom-transforms.md");
        assumeTrue(Files.exists(page));
        String text = Files.readString(page);
        String table = text.substring(text.indexOf("timestamp,"), text.lastIndexOf("```"));
        JsonNode expected = RuleTester.of(CollectionTransformation.builder().build())
                .csv(table)
                .output();

        JsonNode actual = load("accession number", "genus", "species", "output_title")
                .csv(table.replaceAll("(?m),\\w+$", ""))
                .output();

        assertEquals(9, actual.size());
        assertEquals(expected.toString(), actual.toString());
    }

    @Test
    void takesANumberAsText() {
        JsonNode rows = tester.json("[{\"number\": 12, \"genus\": \"Bos\", \"species\": \"taurus\"}]")
                .output();
        assertEquals("12BT", rows.at("/0/locus_name").asText());
    }

    @Test
    void anEmptyCellGivesNullAndAWarning() {
        RuleTester.Trial trial = tester.csv("number,genus,species\n1,,rex\n2,Canis,lupus\n");
        assertTrue(trial.output().at("/0/locus_name").isNull());
        assertEquals("2CL", trial.output().at("/1/locus_name").asText());
        assertEquals(
                List.of(Severity.WARNING),
                trial.markers().stream().map(Marker::severity).toList());
    }

    @Test
    void namesAllMissingColumns() {
        RuleTester.Trial trial = tester.csv("number,legs\n1,6\n");
        assertTrue(trial.failure().isPresent());
        assertEquals("transforms.data", trial.markers().get(0).key());
        assertEquals(
                "missing input columns: genus, species", trial.markers().get(0).text());
    }

    @ParameterizedTest
    @CsvSource({"a,a,b,'[2, 3]'", "a,b,a,'[2, 4]'", "a,a,a,'[2, 3, 4]'"})
    void marksTheLineOfEachDuplicateField(String first, String second, String third, String lines) {
        List<Diagnostic> mistakes = assertThrows(RuleException.class, () -> load(first, second, third, "output_title"))
                .diagnostics();
        assertEquals(
                lines,
                mistakes.stream().map(each -> each.place().line()).toList().toString());
        mistakes.forEach(each -> assertEquals("Duplicate input field", each.message()));
    }

    @Test
    void readsOutputFieldWithAWarning() {
        RuleTester aliased = load("a", "b", "c", "output_field");
        assertEquals(List.of("output_field"), aliased.rules().warnings().get(0).setting());
        assertEquals(
                "1XY",
                aliased.csv("a,b,c\n1,x,y\n").output().at("/0/locus_name").asText());
    }
}
