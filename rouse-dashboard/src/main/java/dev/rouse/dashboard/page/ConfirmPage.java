package dev.rouse.dashboard.page;

import dev.rouse.JobChange;
import dev.rouse.JobFilter;
import dev.rouse.JobState;
import dev.rouse.ProposedChange;
import dev.rouse.Rouse;
import dev.rouse.dashboard.web.Link;
import dev.rouse.dashboard.web.Refusal;
import dev.rouse.dashboard.web.Visit;
import dev.rouse.monitor.Count;
import dev.rouse.monitor.JobPage;
import dev.rouse.monitor.Monitor;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The question before a change to many jobs. */
record ConfirmPage(ProposedChange proposed, JobQuery query, Count count) {
    private static final int MOST_LISTED = 500;
    private static final Duration SEARCH_TIME = Duration.ofMillis(40);

    /** Few jobs are counted at once. Many are estimated, and then counted in the background. */
    static ConfirmPage load(Visit visit, Rouse rouse, Redaction redaction) {
        JobQuery query = JobQuery.of(visit, redaction);
        if (visit.text("selected").isPresent() && query.filter().ids().isEmpty()) {
            throw new Refusal(400, "No job is selected. Tick some first.");
        }
        Instant at = proposedAt(visit).orElseGet(rouse.monitor()::now);
        ProposedChange proposed = new ProposedChange(change(visit), query.filter(), at);
        Count count = visit.isInBackground()
                ? new Count(proposed.count(rouse), false)
                : proposed.selections().stream()
                        .map(filter -> quickCount(rouse.monitor(), filter))
                        .reduce(Count.NONE, Count::plus);
        return new ConfirmPage(proposed, query, count);
    }

    static JobChange change(Visit visit) {
        return Visit.choice(JobChange.class, "change", visit.required("change"));
    }

    /** The time of the question, which the browser carries to the answer. */
    static Optional<Instant> proposedAt(Visit visit) {
        return visit.text("at").map(JobQuery::time);
    }

    ChangeWords words() {
        return ChangeWords.of(proposed.change());
    }

    List<JobState> states() {
        return proposed.change().statesReached(proposed.filter());
    }

    boolean isEmpty() {
        return count.jobs() == 0 && !count.estimated();
    }

    Link on(String page) {
        return query.link().on(page).with("change", words().verb()).with("at", proposed.at());
    }

    List<Link.Field> conditions() {
        return query.conditions().stream()
                .filter(field -> !Set.of("state", "id").contains(field.name()))
                .toList();
    }

    private static Count quickCount(Monitor monitor, JobFilter filter) {
        JobPage found = monitor.search(filter, MOST_LISTED, SEARCH_TIME);
        if (found.next() == null) {
            return new Count(found.jobs().size(), false);
        }
        Count sampled = monitor.count(filter);
        return new Count(Math.max(sampled.jobs(), found.jobs().size()), sampled.estimated());
    }
}
