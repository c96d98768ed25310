package dev.remold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.io.Limits;
import dev.remold.io.xml.XmlRecords;
import dev.remold.io.xml.XmlSettings;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlInputTest {
    private static final String SHOP = """
            <shop version="2" xmlns="urn:shop">
              <title>Corner</title>
              <orders><order id="1"><sum>007</sum></order><order/></orders>
              <returns><order>late</order></returns>
            </shop>""";

    private static String whole(String xml) {
        return Conversion.toJson(xml, Format.XML);
    }

    private static String elements(String xml, String path) {
        return Conversion.linesAndWarnings(
                xml.getBytes(UTF_8), Format.XML, RunOptions.defaults().select(Selection.element(path)));
    }

    private static String level(String xml, int level) {
        return Conversion.linesAndWarnings(new XmlRecords(
                new ByteArrayInputStream(xml.getBytes(UTF_8)), "in", XmlSettings.level(level), Limits.DEFAULT));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <a x='1'><b>1</b><c/><b> 2 </b><d k='v'>t</d></a>       | {"a":{"-x":"1","b":["1","2"],"c":"","d":{"-k":"v","#content":"t"}}}
            <p:a xmlns:p='urn:p' p:k='1' k='2'><q:b>x</q:b></p:a>   | {"a":{"-p:k":"1","-k":"2","b":"x"}}
            <a><l>1</l><p:l>2</p:l><l>3</l><p:m p:m='4'/></a>       | {"a":{"l":["1","3"],"p:l":"2","m":{"-m":"4"}}}
            <a><p:b xmlns:p='u'>1</p:b><q:b xmlns:q='u'>2</q:b></a> | {"a":{"b":["1","2"]}}
            <a><t><i>E. coli</i> in H<s>2</s>O</t><u>x</u></a>      | {"a":{"t":{"i":"E. coli","s":"2","#content":"in H O","#text":"E. coli in H2O"},"u":"x"}}
            <a><i>Big</i> cat</a>                                   | {"a":{"i":"Big","#content":"cat","#text":"Big cat"}}
            <a>x <![CDATA[<&>]]><!-- no --> y<?pi?>&#233;&lt;</a>   | {"a":"x <&> yé<"}
            <a xml:space='preserve'><b> x </b></a>                  | {"a":{"-space":"preserve","b":" x "}}
            <a>one <b>two</b> three</a>                             | {"a":{"b":"two","#content":"one three","#text":"one two three"}}
            <!DOCTYPE a [<!ENTITY e 'x&#38;#38;y'>]><a>&e;</a>      | {"a":"x&y"}
            """)
    void mapsElementsToValues(String xml, String json) {
        assertThat(whole(xml)).isEqualTo(json);
    }

    @Test
    void honoursTheDeclaredEncoding() {
        for (String encoding : List.of("ISO-8859-1", "UTF-16", "windows-1252")) {
            String xml = "<?xml version='1.0' encoding='" + encoding + "'?><a>é</a>";
            assertThat(Conversion.toJson(xml.getBytes(Charset.forName(encoding)), Format.XML))
                    .isEqualTo("{\"a\":\"é\"}");
        }
        assertThat(whole("\uFEFF<a>é</a>\r\n\r\n")).isEqualTo("{\"a\":\"é\"}");
        assertThatThrownBy(() -> Conversion.toJson("<a>été</a>".getBytes(ISO_8859_1), Format.XML))
                .hasMessageContaining("name its encoding");
    }

    @Test
    void passesAndCountsBlankLinesAtTheStart() {
        assertThat(whole("\r\n\n<?xml version='1.0'?><a/>")).isEqualTo("{\"a\":\"\"}");
        assertThatThrownBy(() -> whole("\r\n\n<a></b>")).hasMessageContaining("line 3");
    }

    @Test
    void picksElementsAndNamesWhatItLeavesOut() {
        assertThat(elements(SHOP, "orders/order")).isEqualTo("""
                {"-id":"1","sum":"007"}
                {}
                in has values outside its records, which were not read: /shop/@version, /shop/title, /shop/returns/order""");
        assertThat(elements(SHOP, "//order")).contains("{}\n{\"#content\":\"late\"}\n");
        assertThat(elements("<orders/>", "order")).isEmpty();
        assertThatThrownBy(() -> elements(SHOP, "order"))
                .hasMessageContainingAll("/shop/orders/order and /shop/returns/order", "line 4", "//order");
        assertThatThrownBy(() -> elements(SHOP, "titel")).hasMessageContaining("did you mean \"title\"");
    }

    @Test
    void aLevelWrapsEachElementInItsName() {
        assertThat(level("<r><a>1</a><b k='v'/></r>", 1)).isEqualTo("{\"a\":\"1\"}\n{\"b\":{\"-k\":\"v\"}}\n");
        assertThat(level("<r><a>1</a></r>", 0)).isEqualTo("{\"r\":{\"a\":\"1\"}}\n");
        assertThat(level("<r>a<p:i/><i/></r>", 0)).isEqualTo("{\"r\":{\"i\":[\"\",\"\"],\"#content\":\"a\"}}\n");
        assertThat(level("<r>a<i>b</i>c</r>", 0)).contains("\"#text\":\"abc\"");
    }

    private static String withJq(String xml, Format from, String program, RunOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        CollectionTransformation.builder()
                .pre(MokshaTransformation.create().jq(program))
                .build()
                .run(
                        Source.of(new ByteArrayInputStream(xml.getBytes(UTF_8)), "in"),
                        Target.of(out, "out"),
                        options.from(from).to(Format.JSON));
        return out.toString(UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".r",
                ".r.one",
                ".r.one.x",
                ".r.many",
                ".r.many | map(type)",
                ".r.l",
                ".r.\"p:l\"",
                ".r.\"-k\"",
                ".r.one.\"#content\"",
                ".r.none.x | type",
                ".other | type",
                ".r.only"
            })
    void aLeadingPathGivesWhatItWouldInTheWholeValue(String program) {
        String xml = "<r k='1'><many>a</many><one>t<x>1</x><x/></one><l>2</l><p:l>3</p:l><p:only>4</p:only>"
                + "<many><many>b</many></many><many/></r>";
        assertThat(withJq(xml, Format.XML, program, Conversion.anySplit(new Random(4))))
                .isEqualTo(withJq(whole(xml), Format.JSON, program, RunOptions.defaults()));
    }

    @Test
    void streamsARepeatedElementBehindALeadingPath() {
        RunOptions small = RunOptions.defaults().maxRecordMegabytes(1);
        String rows = ("<x>" + "a".repeat(1000) + "</x>").repeat(1500);
        assertThat(withJq("<r><skipped>" + rows + "</skipped>" + rows + "</r>", Format.XML, ".r.x | length", small))
                .isEqualTo("1500");
        assertThatThrownBy(() -> withJq("<r><g><x/><x/></g><g/></r>", Format.XML, ".r.g.x", small))
                .hasMessageContaining("another <g>");
        assertThatThrownBy(() -> withJq("<r><x/><x/></r><r/>", Format.XML, ".r.x", small))
                .hasMessageContaining("cannot read the XML");
    }

    @Test
    void keepsOrderAcrossBatchesAndGathersManyNames() {
        String children = IntStream.range(0, 400)
                .mapToObj(i -> "<c" + i % 200 + ">" + i + "</c" + i % 200 + ">")
                .collect(Collectors.joining());
        assertThat(Json.parse(whole("<r>" + children + "</r>")).at("/r/c150")).hasToString("[\"150\",\"350\"]");
        String rows =
                IntStream.range(0, 300).mapToObj(i -> "<x i='" + i + "'/>").collect(Collectors.joining());
        RunOptions options = Conversion.anySplit(new Random(3)).select(Selection.element("x"));
        assertThat(Conversion.text("<r>" + rows + "</r>", Format.XML, Format.CSV, options)
                        .lines()
                        .skip(1))
                .containsExactlyElementsOf(
                        IntStream.range(0, 300).mapToObj(String::valueOf).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<r><a>1</a>", "<r><a>1</b></r>", "<r><a>R&D</a></r>", "<r/><r/>", "<r/>x", "{}"})
    void refusesBrokenXml(String xml) {
        assertThatThrownBy(() -> whole(xml))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("cannot read the XML");
        assertThatThrownBy(() -> level(xml, 1)).isInstanceOf(DataException.class);
    }

    @Test
    void opensNoOtherFile(@TempDir Path folder) throws IOException {
        String text =
                Files.writeString(folder.resolve("a.txt"), "private").toUri().toString();
        String dtd = Files.writeString(folder.resolve("a.dtd"), "<!ATTLIST a k CDATA 'private'>")
                .toUri()
                .toString();
        assertThat(whole("<!DOCTYPE a SYSTEM '" + dtd + "'><a>x</a>")).isEqualTo("{\"a\":\"x\"}");
        assertThatThrownBy(() -> whole("<!DOCTYPE a [<!ENTITY e SYSTEM '" + text + "'>]><a>&e;</a>"))
                .hasMessageContaining("never opens");
        assertThatThrownBy(() -> whole("<!DOCTYPE a [<!ENTITY % e SYSTEM '" + dtd + "'>%e;]><a/>"))
                .hasMessageContaining("never opens");
    }

    @Test
    void boundsEntitiesByTheSizeOfTheInput() {
        StringBuilder nested = new StringBuilder("<!DOCTYPE a [<!ENTITY e0 ''>");
        for (int i = 1; i < 10; i++) {
            nested.append("<!ENTITY e" + i + " '" + ("&e" + (i - 1) + ";").repeat(10) + "'>");
        }
        assertThatThrownBy(() -> whole(nested + "]><a>&e9;</a>")).hasMessageContaining("expand its entities");
        assertThatThrownBy(() -> whole(
                        "<!DOCTYPE a [<!ENTITY e '" + "x".repeat(50_000) + "'>]><a>" + "&e;".repeat(5000) + "</a>"))
                .hasMessageContaining("100 times as large");
        assertThat(whole("<!DOCTYPE a [<!ENTITY e 'x'>]><a>" + "<b>&e;</b>".repeat(150_000) + "</a>"))
                .endsWith("\"x\"]}}");
    }

    @Test
    void statesItsLimits() {
        assertThatThrownBy(() -> whole("<a>".repeat(2000))).hasMessageContaining("--max-depth");
        RunOptions small = RunOptions.defaults().maxRecordMegabytes(1);
        assertThatThrownBy(
                        () -> Conversion.text("<a>" + "x".repeat(1_100_000) + "</a>", Format.XML, Format.JSON, small))
                .hasMessageContainingAll("larger than 1 MB", "--element");
    }
}
