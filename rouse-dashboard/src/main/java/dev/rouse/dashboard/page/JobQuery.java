package dev.rouse.dashboard.page;

import dev.rouse.JobChange;
import dev.rouse.JobFilter;
import dev.rouse.JobState;
import dev.rouse.dashboard.web.Link;
import dev.rouse.dashboard.web.Refusal;
import dev.rouse.dashboard.web.Visit;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/**
 * The filter in a request's parameters. One that cannot be honoured is refused and never dropped, since an action
 * would then reach more jobs than were meant.
 *
 * @param link the jobs page for the same filter
 */
record JobQuery(JobFilter filter, Link link) {
    static final List<String> PARAMETERS =
            List.of("state", "queue", "kind", "key", "args", "error", "workflow", "from", "until", "id");

    static JobQuery of(Visit visit, Redaction redaction) {
        JobFilter filter = JobFilter.all();
        for (String name : PARAMETERS) {
            if (!visit.all(name).isEmpty()) {
                filter = narrowed(filter, name, visit);
            }
        }
        if (filter.args().isPresent() && redaction.isOn()) {
            throw new Refusal(400, "Args are redacted here, so they cannot be searched. Search by key instead.");
        }
        if (filter.errorGroup().isPresent() && !showsErrors(filter, redaction)) {
            throw new Refusal(400, "Errors are hidden here, so they cannot be searched. Search by kind instead.");
        }
        return new JobQuery(filter, visit.link("jobs", PARAMETERS));
    }

    boolean isEverything() {
        return conditions().isEmpty();
    }

    /** The conditions as a person would read them. */
    List<Link.Field> conditions() {
        return link.query().stream()
                .filter(field -> PARAMETERS.contains(field.name()))
                .toList();
    }

    /** The changes that can apply to a matching job. */
    List<JobChange> changes() {
        return Stream.of(JobChange.values())
                .filter(change -> !change.statesReached(filter).isEmpty())
                .toList();
    }

    /** A time as a form's field holds it. */
    static String local(Instant time) {
        return LocalDateTime.ofInstant(time, ZoneOffset.UTC).toString();
    }

    private static boolean showsErrors(JobFilter filter, Redaction redaction) {
        return filter.kinds().isEmpty()
                ? redaction.showsAllErrors()
                : filter.kinds().stream().allMatch(redaction::showsErrorsOf);
    }

    private static JobFilter narrowed(JobFilter filter, String name, Visit visit) {
        List<String> values = visit.all(name);
        return switch (name) {
            case "state" ->
                filter.state(values.stream()
                        .map(text -> Visit.choice(JobState.class, name, text))
                        .toArray(JobState[]::new));
            case "queue" -> filter.queue(values.stream().map(String::strip).toArray(String[]::new));
            case "kind" -> filter.kind(values.stream().map(String::strip).toArray(String[]::new));
            case "id" -> filter.ids(visit.numbers(name));
            case "key" -> filter.key(only(name, values));
            case "args" -> filter.args(only(name, values));
            case "error" -> filter.errorGroup(only(name, values));
            case "workflow" -> filter.workflow(only(name, visit.numbers(name)));
            case "from" -> filter.createdFrom(time(only(name, values)));
            case "until" -> filter.createdUntil(time(only(name, values)));
            default -> throw new AssertionError(name);
        };
    }

    private static <T> T only(String name, List<T> values) {
        if (values.size() > 1) {
            throw new Refusal(400, "The filter can have only one “" + name + "”.");
        }
        return values.getFirst();
    }

    static Instant time(String text) {
        try {
            return LocalDateTime.parse(text.replaceFirst("Z$", "")).toInstant(ZoneOffset.UTC);
        } catch (DateTimeException _) {
            throw new Refusal(400, "“%s” is not a time in UTC, such as 2027-01-31T14:30.".formatted(text));
        }
    }
}
