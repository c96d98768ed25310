package dev.remold.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.convert.TimeFormat.Dialect;
import dev.remold.convert.TimeFormat.Parsed;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeFormatTest {
    private static final DateFields SUNDAY = new DateFields(2021, 1, 3, 15, 4, 5, 60, -(3 * 3600 + 1800));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %Y %y %C %m %d %e %j    | 2021 21 20 01 03  3 003
            %H %I %k %l %M %S %p %P | 15 03 15  3 04 05 PM pm
            %a %A %b %B %h          | Sun Sunday Jan January Jan
            %u %w %U %W %V %G %g    | 7 0 01 00 53 2020 20
            %s %z %Z                | 1609698845 -0330 UTC-03:30
            %c                      | Sun Jan  3 15:04:05 2021
            %x %X %D %F             | 01/03/21 15:04:05 01/03/21 2021-01-03
            %T %R %r 100%%          | 15:04:05 15:04 03:04:05 PM 100%
            %-d %_m %0e %^a %6Y %Ey | 3  1 03 SUN 002021 21
            """)
    void writesEveryDirective(String pattern, String expected) {
        for (Dialect dialect : Dialect.values()) {
            assertThat(TimeFormat.compile(pattern, dialect).format(SUNDAY)).isEqualTo(expected);
        }
    }

    @Test
    void theDialectsDifferOnEarlyYearsAndUnknownDirectives() {
        DateFields early = new DateFields(33, 1, 1, 0, 0, 0, 60, DateFields.NO_OFFSET);
        assertThat(TimeFormat.compile("%Y%z%t%f%n%Q %", Dialect.C).format(early))
                .isEqualTo("33\t%f\n%Q %");
        assertThat(TimeFormat.compile("%Y%z %f", Dialect.PYTHON).format(early)).isEqualTo("0033 000060");
        assertThatThrownBy(() -> TimeFormat.compile("%Y %", Dialect.PYTHON)).isInstanceOf(RuleException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            C      | %H:%M          | 8: 5 rest             | 1900-01-01 08:05:00 at 4
            C      | %F %T          | 21-2-31 23:59:61      | 0021-02-31 23:59:61 at 16
            C      | %Y %Z %j       | 2020 XYZ 366          | 2020-12-31 00:00:00 at 12
            C      | %C%y %B %e     | 1905 FEB  3           | 1905-02-03 00:00:00 at 11
            C      | %Y %U %a       | 2021 01 sunday        | 2021-01-03 00:00:00 at 14
            C      | %Y %W %u       | 2021 00 7             | 2021-01-03 00:00:00 at 9
            C      | %D %r          | 01/03/69 12:04:05 AM  | 1969-01-03 00:04:05 at 20
            C      | %s             | 86401                 | 1970-01-02 00:00:01+0000 at 5
            C      | %R%z           | 10:00 -03:30          | 1900-01-01 10:00:00-0330 at 12
            C      | %m%d           | 131                   |
            C      | %YT            | 2021t                 |
            C      | %S.%f          | 1.5                   |
            C      | %s             | 99999999999999999999  |
            PYTHON | %m%d           | 131                   | 1900-01-31 00:00:00 at 3
            PYTHON | %YT%I%p        | 2021t3pm              | 2021-01-01 15:00:00 at 8
            PYTHON | %G-%V-%u       | 2020-53-7             | 2021-01-03 00:00:00 at 9
            PYTHON | %R %Z          | 10:00 PST             | 1900-01-01 10:00:00-0800 at 9
            PYTHON | %s             | -1                    | 1969-12-31 23:59:59+0000 at 2
            PYTHON | %R %Z          | 10:00 IST             |
            PYTHON | %H %p          | 03 PM                 |
            PYTHON | %Y %j          | 2021 366              |
            PYTHON | %Y             | 21                    |
            PYTHON | %s.%f          | -1.5                  |
            """)
    void readsAndTellsWhereItStopped(Dialect dialect, String pattern, String text, String expected) {
        Parsed parsed = TimeFormat.compile(pattern, dialect).parse(text);
        TimeFormat shown = TimeFormat.compile("%F %T%z", Dialect.PYTHON);
        assertThat(parsed == null ? null : shown.format(parsed.fields()) + " at " + parsed.end())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%c %z", "%Y%j%H%M%S%z", "%Y %U %w %r %Z", "%Y %W %A %T %z", "%G %V %a %T %z", "%s"})
    void readsWhatItWrote(String pattern) {
        TimeFormat format = TimeFormat.compile(pattern + ".", Dialect.PYTHON);
        Random random = new Random(5);
        for (int i = 0; i < 2000; i++) {
            DateFields date = DateFields.ofEpochSecond(random.nextLong(-62_000_000_000L, 253_000_000_000L), 0);
            assertThat(format.parseWhole(format.format(date))).isEqualTo(date);
        }
    }

    @Test
    void refusesSecondsBeyondAnyCalendar() {
        assertThatThrownBy(() -> DateFields.ofEpochSecond(Long.MIN_VALUE, 0)).isInstanceOf(DataException.class);
    }
}
