package dev.rouse;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimingTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    /** The first of January 2026 is a Thursday. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @hourly             | 2026-01-01T01:00 2026-01-01T02:00
            @DAILY              | 2026-01-02T00:00 2026-01-03T00:00
            @midnight           | 2026-01-02T00:00
            @weekly             | 2026-01-04T00:00 2026-01-11T00:00
            @monthly            | 2026-02-01T00:00 2026-03-01T00:00
            @yearly             | 2027-01-01T00:00 2028-01-01T00:00
            @annually           | 2027-01-01T00:00
            */20 * * * * *      | 2026-01-01T00:00:20 2026-01-01T00:00:40 2026-01-01T00:01
            0   9 * jUl Wed     | 2026-07-01T09:00 2026-07-08T09:00
            0 0 * * 7           | 2026-01-04T00:00
            0 0 ? * sat-sun     | 2026-01-03T00:00 2026-01-04T00:00 2026-01-10T00:00
            0 0 * * SUN-MON     | 2026-01-04T00:00 2026-01-05T00:00 2026-01-11T00:00
            0 0 * * SUN/3       | 2026-01-03T00:00 2026-01-04T00:00 2026-01-07T00:00
            0 0 13 * FRI        | 2026-01-02T00:00 2026-01-09T00:00 2026-01-13T00:00
            0 0 */2 * FRI       | 2026-01-09T00:00 2026-01-23T00:00
            0 0 30 2 MON        | 2026-02-02T00:00
            0 0 29 2 *          | 2028-02-29T00:00 2032-02-29T00:00
            0 0 L * *           | 2026-01-31T00:00 2026-02-28T00:00
            0 0 1,L-2 * *       | 2026-01-29T00:00 2026-02-01T00:00 2026-02-26T00:00
            0 0 * * friL        | 2026-01-30T00:00 2026-02-27T00:00
            0 0 ? * SUN#2       | 2026-01-11T00:00 2026-02-08T00:00
            0 0 * 2 MON#5       | 2044-02-29T00:00 2072-02-29T00:00 2112-02-29T00:00
            """)
    void anExpressionMeansWhatItSays(String expression, String expected) {
        assertTicks(Timing.cron(expression, UTC), "2026-01-01T00:00", expected);
    }

    /** Berlin's clocks change at 01:00 UTC on March 29 and October 25, 2026. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5 2 * * *      | 2026-03-28T00:00 | 2026-03-28T01:05 2026-03-29T01:00 2026-03-30T00:05
            0,30 2,3 * * * | 2026-03-29T00:00 | 2026-03-29T01:00 2026-03-29T01:30 2026-03-30T00:00
            5 2 * * *      | 2026-10-24T12:00 | 2026-10-25T00:05 2026-10-26T01:05
            5 2 * * *      | 2026-10-25T01:02 | 2026-10-26T01:05
            30 * * * *     | 2026-03-29T00:00 | 2026-03-29T00:30 2026-03-29T01:30
            30 0-23 * * *  | 2026-10-25T00:00 | 2026-10-25T00:30 2026-10-25T01:30 2026-10-25T02:30
            """)
    void aFixedTimeTicksOnceAtAClockChangeAndARhythmGoesOn(String expression, String from, String expected) {
        assertTicks(Timing.cron(expression, BERLIN), from, expected);
    }

    @Test
    void berlinAtFivePastTwoTicksOnceEachDay() {
        LocalDate first = LocalDate.of(2026, 1, 1);

        Stream<Instant> ticks = Timing.cron("5 2 * * *", BERLIN).ticksAfter(utc("2026-01-01T00:00"));

        assertThat(ticks.limit(365).map(tick -> LocalDate.ofInstant(tick, BERLIN)))
                .containsExactlyElementsOf(first.datesUntil(first.plusYears(1)).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-03-28T22:00", "2026-10-24T22:00"})
    void berlinEveryFifteenSecondsHasNoGap(String evening) {
        Instant from = utc(evening);

        assertThat(Timing.cron("*/15 * * * * *", BERLIN).ticksAfter(from).limit(1_500))
                .containsExactlyElementsOf(Stream.iterate(from.plusSeconds(15), tick -> tick.plusSeconds(15))
                        .limit(1_500)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 0 9 ? * 2", "0 0 9 ? * 2-6", "0 0 9 ? * MON,6", "0 0 9 ? * 6L", "0 0 9 ? * 6#3"})
    void aNumberedDayThatQuartzWouldReadDifferentlyIsRefused(String expression) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Timing.cron(expression, UTC))
                .withMessageContainingAll(expression, "a name, like MON");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 0 30 2 *", "0 0 31 apr,jun *", "0 0 L-30 2 *", "0 0 */30 2 MON#2", "* 2 * 3 SUNL"})
    void anExpressionThatCanNeverFireIsRefused(String expression) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Timing.cron(expression, BERLIN))
                .withMessageContainingAll(expression, "can never fire");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "* * * *",
                "* * * * * * *",
                "@reboot",
                "60 * * * *",
                "* 24 * * *",
                "* * 0 * *",
                "* * * 13 *",
                "* * * * 8",
                "*/0 * * * *",
                "1-5/ * * * *",
                "1-5/,2 * * * *",
                "1,,2 * * * *",
                "5|6 * * * *",
                "* * 5L * *",
                "* * 1-L * *",
                "* * 15W * *",
                "* * * * L",
                "* * * * 5#6",
                "* * * * JAN",
                "? * * * *"
            })
    void aMalformedExpressionIsRefusedByName(String expression) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Timing.cron(expression, UTC))
                .withMessageContaining('"' + expression + "\" is not valid");
    }

    @Test
    void anIntervalCountsFromTheEpoch() {
        assertTicks(Timing.every(Duration.ofMinutes(90)), "2026-01-01T00:10", "2026-01-01T01:30 2026-01-01T03:00");
        assertThatIllegalArgumentException().isThrownBy(() -> Timing.every(Duration.ZERO));
        assertThatIllegalArgumentException().isThrownBy(() -> Timing.every(Duration.ofNanos(100_000_001)));
    }

    @Test
    void ticksEndWithTheYear9999() {
        Instant late = utc("9999-12-30T12:00");

        for (Timing daily : List.of(Timing.cron("@daily", UTC), Timing.every(Duration.ofDays(1)))) {
            assertThat(daily.ticksAfter(late)).containsExactly(utc("9999-12-31T00:00"));
        }
    }

    private static void assertTicks(Timing timing, String from, String expected) {
        List<Instant> ticks =
                Stream.of(expected.split(" ")).map(TimingTest::utc).toList();
        assertThat(timing.ticksAfter(utc(from)).limit(ticks.size())).containsExactlyElementsOf(ticks);
    }

    private static Instant utc(String time) {
        return OffsetDateTime.parse(time + "Z").toInstant();
    }
}
