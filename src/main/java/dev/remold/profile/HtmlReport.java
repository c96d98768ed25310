package dev.remold.profile;

import dev.remold.json.Resources;
import java.util.List;
import java.util.Locale;

/** A description as one page that loads nothing and runs no script. */
public final class HtmlReport {
    private final StringBuilder html = new StringBuilder();

    private HtmlReport() {}

    public static String of(String title, List<Dump> dumps) {
        HtmlReport page = new HtmlReport();
        page.write("""
                <!DOCTYPE html>
                <html lang="en">
                <meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>Profile of %s</title>
                """, title);
        page.html.append("<style>\n").append(style()).append("</style>\n");
        page.write("<h1>Profile of %s</h1>\n", title);
        if (dumps.size() > 1) {
            page.contents(dumps);
        }
        page.write("<input type=\"checkbox\" id=\"only\"><label for=\"only\">Only paths with conflicts</label>\n");
        for (int i = 0; i < dumps.size(); i++) {
            page.section(dumps.get(i), i, !dumps.get(i).origin().address().isEmpty());
        }
        return page.html.append("</html>\n").toString();
    }

    private static String style() {
        return Resources.text(HtmlReport.class, "profile.css");
    }

    /** The one way in which text enters the page: each {@code %s} of the markup takes a value, escaped. */
    private void write(String markup, Object... values) {
        int from = 0;
        for (Object value : values) {
            int slot = markup.indexOf("%s", from);
            html.append(markup, from, slot)
                    .append(Visible.escape(value.toString())
                            .replace("&", "&amp;")
                            .replace("<", "&lt;")
                            .replace(">", "&gt;")
                            .replace("\"", "&quot;"));
            from = slot + 2;
        }
        html.append(markup, from, markup.length());
    }

    private void contents(List<Dump> dumps) {
        write("<ul>\n");
        for (int i = 0; i < dumps.size(); i++) {
            Dump dump = dumps.get(i);
            write("<li><a href=\"#c%s\">%s</a>: %s</li>\n", i, dump.origin().input(), dump.summary());
        }
        write("</ul>\n");
    }

    private void section(Dump dump, int number, boolean titled) {
        write("<section id=\"c%s\">\n", number);
        if (titled) {
            write("<h2>%s</h2>\n", dump.origin().input());
        }
        write("<p>%s. %s</p>\n", dump.summary(), dump.leftOut());
        write("<table>\n<thead><tr><th>Path<th>Present<th>Type<th class=\"n\">Count<th>Range<th>Examples</thead>\n");
        dump.rows().forEach(this::row);
        write("</table>\n</section>\n");
    }

    private void row(Row row) {
        int span = row.types().size() + row.conflicts().size() + (row.note().isEmpty() ? 0 : 1);
        write("<tbody class=\"%s\">\n", row.conflicts().isEmpty() ? "fine" : "conflicted");
        write("<tr><th rowspan=\"%s\" scope=\"rowgroup\">%s<td rowspan=\"%s\">", span, row.shownPath(), span);
        bar(row);
        String start = "";
        for (Row.Type type : row.types()) {
            write(
                    start + "<td class=\"type\"><i class=\"%s\"></i>%s<td class=\"n\">%s<td>%s<td><code>%s</code>\n",
                    colour(type),
                    type.name(),
                    Counts.of(type.count()),
                    type.range(),
                    type.shownExamples());
            start = "<tr>";
        }
        for (Conflict conflict : row.conflicts()) {
            write("<tr><td colspan=\"4\" class=\"conflict\"><b>%s:</b> %s\n", conflict.name(), conflict.detail());
        }
        if (!row.note().isEmpty()) {
            write("<tr><td colspan=\"4\" class=\"note\">%s\n", row.note());
        }
        write("</tbody>\n");
    }

    /** Each type takes its share of the objects that could have the member. What stays empty is missing. */
    private void bar(Row row) {
        long whole = Math.max(row.count(), row.outOf());
        write("<div class=\"presence\"><div class=\"bar\">");
        for (Row.Type type : row.types()) {
            write(
                    "<span class=\"%s\" style=\"width:%s\" title=\"%s: %s\"></span>",
                    colour(type),
                    String.format(Locale.ROOT, "%.2f%%", 100.0 * type.count() / whole),
                    type.name(),
                    Counts.percent(type.count(), whole));
        }
        write("</div>%s</div>", row.presence());
    }

    private static String colour(Row.Type type) {
        return type.name().equals("decimal") ? "decimal" : type.name().endsWith(" text") ? "spelt" : type.family();
    }
}
