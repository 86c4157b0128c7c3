package dev.rouse.dashboard.page;

import dev.rouse.monitor.Count;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** How pages write figures and times, the same in every locale. */
final class Words {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private Words() {}

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** An estimate has a tilde, and no more digits than it deserves. */
    static String number(long number, boolean estimated) {
        return estimated ? "~" + number(rounded(number)) : number(number);
    }

    static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    static String jobs(Count count) {
        return count.estimated()
                ? "about " + count(rounded(count.jobs()), "job") + " (an estimate)"
                : count(count.jobs(), "job");
    }

    static String rate(double perSecond) {
        if (perSecond == 0 || perSecond >= 10) {
            return number(Math.round(perSecond)) + "/s";
        }
        return perSecond >= 1
                ? String.format(Locale.ROOT, "%.1f/s", perSecond)
                : Math.max(1, Math.round(perSecond * 60)) + "/min";
    }

    /** Its two largest units. */
    static String time(Duration time) {
        if (time.toDays() > 0) {
            return units(time.toDays(), "d", time.toHoursPart(), "h");
        }
        if (time.toHours() > 0) {
            return units(time.toHours(), "h", time.toMinutesPart(), "m");
        }
        if (time.toMinutes() > 0) {
            return units(time.toMinutes(), "m", time.toSecondsPart(), "s");
        }
        return time.toSeconds() > 0 ? time.toSeconds() + "s" : Math.max(0, time.toMillis()) + "ms";
    }

    static String relative(Instant time) {
        Duration since = Duration.between(time, Instant.now());
        if (since.abs().toSeconds() == 0) {
            return "now";
        }
        return since.isNegative() ? "in " + time(since.negated()) : time(since) + " ago";
    }

    static String exact(Instant time) {
        return TIME.format(time);
    }

    static String clip(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length) + "…";
    }

    static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static String capital(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    /** "a, b and c". */
    static String list(List<String> items) {
        return items.size() < 2
                ? String.join("", items)
                : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
    }

    private static long rounded(long estimate) {
        return new BigDecimal(estimate).round(new MathContext(2)).longValue();
    }

    private static String units(long large, String largeUnit, int small, String smallUnit) {
        return large + largeUnit + (small == 0 ? "" : " " + small + smallUnit);
    }
}
