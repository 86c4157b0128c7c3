package dev.rouse;

import static java.util.Objects.requireNonNull;

import dev.rouse.engine.value.Check;
import dev.rouse.monitor.Monitor;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * A change to many jobs that is counted first, so that someone can confirm it. However long the answer and the change
 * take, it leaves alone the jobs that are enqueued or that finish after it was proposed.
 *
 * @param at when it was proposed, from {@link Monitor#now}
 */
public record ProposedChange(JobChange change, JobFilter filter, Instant at) {
    public ProposedChange {
        requireNonNull(change, "change");
        requireNonNull(filter, "filter");
        at = Check.time("at", at);
    }

    /** Selects the jobs that it would change: the unfinished ones and then the finished, each if it can have any. */
    public List<JobFilter> selections() {
        JobFilter enqueued = filter.createdUntil(end(filter.createdUntil()));
        JobState[] unfinished = states(false);
        JobState[] finished = states(true);
        List<JobFilter> selections = new ArrayList<>();
        if (unfinished.length > 0) {
            selections.add(enqueued.state(unfinished));
        }
        if (finished.length > 0) {
            selections.add(enqueued.state(finished).finishedUntil(end(filter.finishedUntil())));
        }
        return List.copyOf(selections);
    }

    /** The exact number of jobs that it would change now. */
    public long count(Jobs jobs) {
        return selections().stream().mapToLong(jobs::count).sum();
    }

    /**
     * Whether to ask again, because it would now delete more jobs than were counted. No time tells when an unfinished
     * job came to match, as when a blocked one became ready. The other changes can be undone, so they never ask again.
     */
    public boolean hasOutgrown(Jobs jobs, long counted) {
        return change == JobChange.DELETE && count(jobs) > counted;
    }

    /** Makes the change as {@link Jobs#deleteAll(JobFilter, LongConsumer)} does, and returns how many jobs changed. */
    public long apply(Jobs jobs, LongConsumer progress) {
        long changed = 0;
        for (JobFilter part : selections()) {
            long earlier = changed;
            changed += change.applyToAll(jobs, part, done -> progress.accept(earlier + done));
        }
        return changed;
    }

    private JobState[] states(boolean finished) {
        return change.statesReached(filter).stream()
                .filter(state -> state.isFinished() == finished)
                .toArray(JobState[]::new);
    }

    /** The moment itself counts, since the test kit's clock stands still. */
    private Instant end(Optional<Instant> ownEnd) {
        Instant end = at.plus(1, ChronoUnit.MICROS);
        return ownEnd.filter(end::isAfter).orElse(end);
    }
}
