package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.spi.DataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables as people save them. In the cases, {@code >} is a tab and {@code ~} ends a line. */
class PlaybookTablesTest {
    @TempDir
    Path folder;

    private String read(String driver, String options, String table) throws IOException {
        Files.writeString(folder.resolve("t"), table.replace('>', '\t').replace('~', '\n'));
        Path playbook =
                Files.writeString(folder.resolve("p.yaml"), """
                name: p
                outdir: .
                inputs: {in: {%s: {path: t, %s}}}
                outputs: {o: {json: {from: in, path: o.json}}}
                """.formatted(driver, options == null ? "" : options));
        Playbook.load(playbook).run(PlaybookOptions.defaults());
        return Files.readString(folder.resolve("o.json")).replaceAll("[\"\n]", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table     |                 | a>b>>>~x>1>>>~              | {a:x,b:1}
            table     |                 | >a>b~>x>1~                  | {a:x,b:1}
            table     |                 | >a>b~0>x>1~                 | {:0,a:x,b:1}
            table     |                 | a>b>~x>1>~y>2>note~         | {a:x,b:1}{a:y,b:2,:note}
            table     |                 | >~a >b ~x >1~>~y>2~>~       | {a:x ,b:1}{a:y,b:2}
            table     | sep: ','        | a, b~x, "1"~                | {a:x,b:1}
            table     | extraRows: skip | a>b~>kg~x>1~Total>1~>~# end | {a:x,b:1}
            table     | extraRows: read | a>b~>kg~x>1~Total>1~>~      | {a:,b:kg}{a:x,b:1}{a:Total,b:1}{a:,b:}
            table     |                 | a>b~Total>1~x>2~            | {a:Total,b:1}{a:x,b:2}
            table     |                 | #Name>Size~#1>1~a>b~x>1~    | {a:x,b:1}
            table     | comment: ''     | #>b~x>1~                    | {#:x,b:1}
            table     | rowSkip: 1      | Report>~a>b~x>1~            | {a:x,b:1}
            table     | rowSkip: 0      | Report>~a>b~x>1~            | {Report:a,:b}{Report:x,:1}
            table     | sep: '\\t'      | a,b~x,1~                    | {a,b:x,1}
            transpose |                 | a>x>y>~>>>~b>1>2>~          | {a:x,b:1}{a:y,b:2}
            transpose | extraRows: skip | a>x>y~>kg>g~b>1>2~Sum>1>2~  | {a:x,b:1}{a:y,b:2}
            transpose | extraRows: read | a>x>y~>kg>g~b>1>2~Sum>1>2~  | {a:x,:kg,b:1,Sum:1}{a:y,:g,b:2,Sum:2}
            transpose | extraRows: skip | a>unit>x>Total~b>kg>1>1~    | {a:x,b:1}
            transpose | extraRows: read | a>unit>x>Total~b>kg>1>1~    | {a:unit,b:kg}{a:x,b:1}{a:Total,b:1}
            transpose |                 | a>x>y~unit>kg>g~b>1>2~      | {a:x,unit:kg,b:1}{a:y,unit:g,b:2}
            transpose |                 | a>Total>x~b>1>2~            | {a:Total,b:1}{a:x,b:2}
            """)
    void givesTheRecordsOfACleanTable(String driver, String options, String table, String records) throws IOException {
        assertThat(read(driver, options, table)).isEqualTo(records);
        assertThat(folder.resolve("p.rejects.jsonl")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table     |                 | a;b~1;2~                | set sep
            table     | columns: [a, b] | x,1~y,2~                | set sep
            table     |                 | ```csv~a,b~x,1~y,2~```~ | set sep
            table     |                 | ```tsv~a>b~x>1~y>2~```~ | code fence
            table     |                 | Report>>~a>b>~1>2>~     | set rowSkip
            table     |                 | # note~#id>b~x>y~z>w~   | may be the header
            table     |                 | #>b~1>y~2>w~            | may be the header
            transpose |                 | a,x,y~b,1,2~            | set sep
            transpose |                 | Report>>~a>x>y~b>1>2~   | set rowSkip
            transpose |                 | a>x>y~b>1>2~Total>1>2~  | totals, not a field
            transpose |                 | a>x>y~>kg>g~b>1>2~      | units, not a field
            """)
    void stopsWhereTheDefaultsWouldMisread(String driver, String options, String table, String message) {
        assertThatThrownBy(() -> read(driver, options, table))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void setsUnitsAndTotalsAsideWhereverABatchEnds() throws IOException {
        String rows = "x>1~".repeat(100_000);

        assertThat(read("table", "", "a>b~>kg~" + rows + "Total>1~" + ">~".repeat(300_000)))
                .isEqualTo("{a:x,b:1}".repeat(100_000));
        assertThat(Files.readString(folder.resolve("p.rejects.jsonl")))
                .hasLineCount(2)
                .contains("like units", "like totals", "100003");
    }

    @Test
    void setsColumnsOfUnitsAndTotalsAside() throws IOException {
        assertThat(read("transpose", "", "a>>x>y>Total>~b>kg>1>2>3>~c>%>4>5>9>~"))
                .isEqualTo("{a:x,b:1,c:4}{a:y,b:2,c:5}");
        assertThat(Files.readString(folder.resolve("p.rejects.jsonl"))
                        .replace("\\t", ">")
                        .replace("\\\"", ""))
                .hasLineCount(2)
                .contains("like units", ">kg>%", "like totals", "Total>3>9");
    }
}
