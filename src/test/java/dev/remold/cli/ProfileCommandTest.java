package dev.remold.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.remold.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileCommandTest {
    private static final String MIXED = "{\"n\":1}\r\n\r\n{\"n\":\"none\"}\r\n";

    private final Path directory;

    ProfileCommandTest(@TempDir Path directory) {
        this.directory = directory;
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }

    @Test
    void theManualShowsWhatIsPrintedAndDrafted() throws IOException {
        String manual = Files.readString(Path.of("docs/profile.md"));
        Matcher input = Pattern.compile("(?s)```jsonl\n(.*?)```").matcher(manual);
        assertThat(input.find()).isTrue();
        Path dump = write("shops.jsonl", input.group(1));
        Path draft = directory.resolve("shops.yaml");
        String table = Command.run("profile", "-i", dump, "--suggest", draft).out();
        assertThat(manual)
                .contains("```text\n" + table.replace(dump.toString(), "shops.jsonl") + "```")
                .contains("```yaml\n" + Files.readString(draft).replace(dump.toString(), "shops.jsonl") + "```");
    }

    @Test
    void profilesStandardInputAsJsonAndHtml() {
        Path page = directory.resolve("page.html");
        Command run = Command.pipe(MIXED, "profile", "-i", "-", "--json", "--html", page);
        assertThat(Json.parse(run.out()).at("/paths/1/conflicts").has("number or text"))
                .isTrue();
        assertThat(page).content().contains("Profile of standard input", "width:50.00%");
    }

    @Test
    void profilesOtherFormats() throws IOException {
        assertThat(Command.run("profile", "-i", write("a.csv", "n;zip\n1;007\n2;123\n"))
                        .out())
                .contains("2 records, 2 paths, 1 conflict", "/n  numbers as text");
        assertThat(Command.run("profile", "-i", write("a.yaml", "title: x\nrows:\n- n: 1\n- n: 2\n"))
                        .out())
                .contains("2 records at /rows", "left out: /title");
    }

    @Test
    void draftsAProjectForADirectoryAndProfilesItsResult() throws IOException {
        Path shop = Files.createDirectory(directory.resolve("my shop"));
        write("my shop/orders.json", MIXED);
        write("my shop/empty.json", "");
        write("my shop/notes.txt", "no dump");
        Path draft = directory.resolve("project.yaml");
        Command raw = Command.run("profile", "-i", shop, "--suggest", draft);
        assertThat(raw.out()).contains("empty.json: 0 records", "orders.json: 2 records, 1 path, 1 conflict");
        assertThat(raw.err()).contains("notes.txt was not profiled");
        assertThat(Command.run("profile", "-i", shop, "-t", draft).out())
                .contains("orders.json: 2 records, 1 path, 0 conflicts");
    }

    @Test
    void refusesTwoFilesForOneCollectionAndADirectoryWithoutDumps() throws IOException {
        assertThat(Command.run("profile", "-i", directory).err()).contains("has no file to profile");
        write("a.json", MIXED);
        write("a.jsonl", MIXED);
        Path draft = directory.resolve("draft");
        assertThat(Command.run("profile", "-i", directory, "--suggest", draft).err())
                .contains("would be the same collection");
        assertThat(draft).doesNotExist();
    }

    @Test
    void replacesNeitherTheInputNorTheRules() throws IOException {
        Path dump = write("a.json", MIXED);
        Path rules = write("r.yaml", "# mine");
        assertThat(Command.run("profile", "-i", dump, "--suggest", directory.resolve("./a.json"))
                        .err())
                .contains("--suggest would replace the input");
        assertThat(Command.run("profile", "-i", dump, "-t", rules, "--html", rules)
                        .err())
                .contains("--html would replace the input");
        assertThat(Command.run("-i", dump, "-t", rules, "--report", rules).err())
                .contains("--report would replace the input");
        assertThat(Command.run("profile", "-i", dump, "-t", rules, "--suggest", rules)
                        .status())
                .isEqualTo(Main.USAGE);
        assertThat(dump).hasContent(MIXED);
        assertThat(rules).hasContent("# mine");
    }
}
