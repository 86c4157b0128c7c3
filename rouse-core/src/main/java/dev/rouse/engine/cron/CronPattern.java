package dev.rouse.engine.cron;

import static java.util.Objects.requireNonNull;

import com.cronutils.model.Cron;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.parser.CronParser;
import dev.rouse.engine.value.Check;
import dev.rouse.engine.value.Text;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The readings of a wall clock that match a cron expression. It knows nothing of zones. */
final class CronPattern {
    private static final int MAX_LENGTH = 1_000;
    private static final Pattern FIELD = Pattern.compile("[0-9A-Z*?#,/-]*[0-9A-Z*?]");
    private static final Pattern NUMBERED_DAY = Pattern.compile("(^|[,-])\\d");
    private static final Map<String, String> NAMED = Map.of(
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *",
            "@monthly", "0 0 1 * *",
            "@weekly", "0 0 * * 0",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@hourly", "0 * * * *");
    private static final CronParser PARSER = parser();

    private final BitSet seconds;
    private final BitSet minutes;
    private final BitSet hours;
    private final BitSet months;
    private final Predicate<LocalDate> days;
    private final boolean fixedTime;

    /** @throws IllegalArgumentException with the reason alone, if the expression is malformed */
    CronPattern(String expression) {
        List<String> fields = sixFields(expression);
        // Quartz, where the ? comes from, counts Sunday as 1, so its expressions would run a day late.
        Check.that(
                !fields.get(3).equals("?")
                        || !NUMBERED_DAY.matcher(fields.get(5)).find(),
                "a day of week beside ?",
                "a name, like MON, since Quartz and crontab number the days differently",
                fields.get(5));
        Cron cron = parse(String.join(" ", fields));
        seconds = CronField.SECOND.values(cron);
        minutes = CronField.MINUTE.values(cron);
        hours = CronField.HOUR.values(cron);
        months = CronField.MONTH.values(cron);

        // Both rules go by how a field starts, as they do in crontab.
        Predicate<LocalDate> ofMonth = CronField.DAY_OF_MONTH.days(cron);
        Predicate<LocalDate> ofWeek = CronField.DAY_OF_WEEK.days(cron);
        days = isWild(fields.get(3)) || isWild(fields.get(5)) ? ofMonth.and(ofWeek) : ofMonth.or(ofWeek);
        fixedTime = !isWild(fields.get(1)) && !isWild(fields.get(2)) && hours.cardinality() < 24;
    }

    /** Whether it names times of day, as opposed to a rhythm. */
    boolean isFixedTime() {
        return fixedTime;
    }

    /** The first match from a whole second on, up to the end of a year. */
    @Nullable
    LocalDateTime first(LocalDateTime from, int lastYear) {
        LocalTime earliest = from.toLocalTime();
        for (LocalDate date = from.toLocalDate(); date.getYear() <= lastYear; date = date.plusDays(1)) {
            LocalTime time = months.get(date.getMonthValue()) && days.test(date) ? firstTime(earliest) : null;
            if (time != null) {
                return date.atTime(time);
            }
            earliest = LocalTime.MIDNIGHT;
        }
        return null;
    }

    private @Nullable LocalTime firstTime(LocalTime from) {
        for (int hour = hours.nextSetBit(from.getHour()); hour >= 0; hour = hours.nextSetBit(hour + 1)) {
            boolean sameHour = hour == from.getHour();
            int minute = minutes.nextSetBit(sameHour ? from.getMinute() : 0);
            for (; minute >= 0; minute = minutes.nextSetBit(minute + 1)) {
                int second = seconds.nextSetBit(sameHour && minute == from.getMinute() ? from.getSecond() : 0);
                if (second >= 0) {
                    return LocalTime.of(hour, minute, second);
                }
            }
        }
        return null;
    }

    static List<String> sixFields(String expression) {
        Check.that(expression.length() <= MAX_LENGTH, "its length", "at most " + MAX_LENGTH, expression.length());
        if (expression.startsWith("@")) {
            String name = expression.toLowerCase(Locale.ROOT);
            Check.that(NAMED.containsKey(name), "a name", "one of " + new TreeSet<>(NAMED.keySet()), "not");
            return sixFields(requireNonNull(NAMED.get(name)));
        }
        List<String> fields = List.of(expression.toUpperCase(Locale.ROOT).split(" ", -1));
        Check.that(
                fields.size() == 5 || fields.size() == 6,
                "the number of fields",
                "5 (minute, hour, day of month, month, day of week) or 6 (with the second first)",
                expression.isEmpty() ? 0 : fields.size());
        for (String field : fields) {
            Check.that(
                    FIELD.matcher(field).matches(), "a field", "like *, 5, 1-5, */10 or MON,FRI", Text.quoted(field));
        }
        return fields.size() == 6 ? fields : sixFields("0 " + expression);
    }

    private static Cron parse(String sixFields) {
        try {
            return PARSER.parse(sixFields);
        } catch (IllegalArgumentException e) {
            String reason = String.valueOf(e.getMessage()).replace("Failed to parse cron expression. ", "");
            throw new IllegalArgumentException(reason, e);
        } catch (RuntimeException e) { // the parser trips over some malformed steps
            throw new IllegalArgumentException("each range needs two ends, and each step a number", e);
        }
    }

    private static boolean isWild(String field) {
        return "*?/".indexOf(field.charAt(0)) >= 0; // the parser reads /5 as */5
    }

    private static CronParser parser() {
        CronDefinitionBuilder fields = CronDefinitionBuilder.defineCron();
        fields.withSeconds().and();
        fields.withMinutes().and();
        fields.withHours().and();
        fields.withDayOfMonth().supportsL().supportsQuestionMark().and();
        fields.withMonth().and();
        fields.withDayOfWeek()
                .withValidRange(0, 7)
                .withMondayDoWValue(1)
                .supportsL()
                .supportsHash()
                .supportsQuestionMark()
                .and();
        return new CronParser(fields.instance());
    }
}
