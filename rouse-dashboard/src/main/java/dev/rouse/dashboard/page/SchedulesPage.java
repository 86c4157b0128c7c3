package dev.rouse.dashboard.page;

import dev.rouse.Job;
import dev.rouse.RawJson;
import dev.rouse.Schedule;
import dev.rouse.StoredSchedule;
import dev.rouse.Timing;
import dev.rouse.dashboard.web.Visit;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record SchedulesPage(Listing<StoredSchedule> schedules, Redaction redaction) {
    private static final DateTimeFormatter TICK = DateTimeFormatter.ofPattern("EEE d MMM, HH:mm:ss", Locale.ENGLISH);
    private static final int TICKS_SHOWN = 3;

    static SchedulesPage load(Visit visit, Readings readings, Redaction redaction) {
        return new SchedulesPage(Listing.of(visit, readings.schedules(), StoredSchedule::name), redaction);
    }

    Json args(Job<?> job) {
        return job.args() instanceof RawJson args ? redaction.show(job.type().kind(), args) : Json.HIDDEN;
    }

    /** @param schedule null if it cannot be read, so that its kind is unknown */
    String error(@Nullable Schedule schedule, String error) {
        if (schedule == null) {
            return redaction.showsAllErrors() ? error : ErrorOutline.ofMessage(error);
        }
        return redaction.error(schedule.job().type().kind(), error);
    }

    /** The next runs on the clocks of the schedule's zone. */
    static List<String> nextRuns(Timing timing, Instant first) {
        return Stream.concat(Stream.of(first), timing.ticksAfter(first))
                .limit(TICKS_SHOWN)
                .map(tick -> TICK.format(tick.atZone(zone(timing))).replaceFirst(":00$", ""))
                .toList();
    }

    static ZoneId zone(Timing timing) {
        return timing instanceof Timing.Cron cron && !cron.zone().equals(ZoneOffset.UTC)
                ? cron.zone()
                : ZoneId.of("UTC");
    }

    static String condition(StoredSchedule schedule) {
        if (schedule.error() != null) {
            return "failing";
        }
        if (schedule.origin() == StoredSchedule.Origin.LAPSED) {
            return "lapsed";
        }
        if (schedule.paused()) {
            return "paused";
        }
        Instant next = schedule.nextTick();
        return next != null && next.isBefore(Instant.now().minusSeconds(60)) ? "late" : "active";
    }
}
