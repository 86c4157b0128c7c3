package dev.rouse.dashboard.page;

import dev.rouse.JobError;
import dev.rouse.JobState;
import dev.rouse.RawJson;
import dev.rouse.Rouse;
import dev.rouse.StoredJob;
import dev.rouse.dashboard.web.Refusal;
import dev.rouse.dashboard.web.Visit;
import dev.rouse.monitor.StoredStep;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One job. Its data and errors are to be shown from the fields here, which are redacted, and never from {@code job}. */
record JobDetailPage(
        StoredJob job,
        Json args,
        Optional<Json> result,
        Optional<Json> metadata,
        List<Reason> reasons,
        List<Event> timeline) {
    /**
     * One entry of the timeline.
     *
     * @param style a CSS class
     */
    record Event(
            Instant at,
            String style,
            String title,
            @Nullable JobError error,
            @Nullable Json result) {
        Event(Instant at, String style, String title) {
            this(at, style, title, null, null);
        }
    }

    static JobDetailPage load(Visit visit, Rouse rouse, Redaction redaction) {
        long id = visit.id();
        StoredJob job = rouse.find(id)
                .orElseThrow(() -> new Refusal(
                        404,
                        "Job %s is not stored. It was deleted, has left the history, or never existed.".formatted(id)));
        return new JobDetailPage(
                job,
                redaction.show(job.kind(), job.args()),
                Optional.ofNullable(job.result()).map(result -> redaction.show(job.kind(), result)),
                Optional.of(job.metadata())
                        .filter(entries -> !entries.isEmpty())
                        .map(entries -> redaction.show(job.kind(), Json.object(entries))),
                Reason.all(rouse, job),
                timeline(job, rouse.monitor().steps(id), redaction));
    }

    String attempts() {
        return job.attempt() + (job.maxAttempts() == null ? "" : " of " + job.maxAttempts());
    }

    private static List<Event> timeline(StoredJob job, List<StoredStep> steps, Redaction redaction) {
        List<Event> events = new ArrayList<>();
        events.add(new Event(job.createdAt(), "ready", "Enqueued"));
        if (job.startedAt() != null) {
            events.add(new Event(
                    job.startedAt(),
                    "running",
                    job.state() == JobState.RUNNING
                            ? "Attempt " + job.attempt() + " started"
                            : "Last attempt started"));
        }
        for (StoredStep step : steps) {
            RawJson result = step.result();
            // A step that has no result stores true.
            Json shown = result != null && result.text().equals("true") ? null : redaction.show(job.kind(), result);
            events.add(new Event(step.doneAt(), "step", "Step “" + step.name() + "” done", null, shown));
        }
        for (JobError error : job.errors()) {
            events.add(new Event(
                    error.at(),
                    "dead",
                    "Attempt " + error.attempt() + " failed",
                    redaction.error(job.kind(), error),
                    null));
        }
        events.sort(Comparator.comparing(Event::at));
        if (job.finishedAt() != null) {
            String end = job.state() == JobState.DEAD
                    ? "Died"
                    : Words.capital(job.state().toString());
            events.add(new Event(job.finishedAt(), job.state().toString(), end));
        } else if (job.state() == JobState.SCHEDULED) {
            events.add(new Event(job.runAt(), "scheduled", job.attempt() == 0 ? "Due" : "Next attempt due"));
        }
        return events;
    }
}
