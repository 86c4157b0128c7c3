package dev.rouse;

import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** What {@link Jobs} can do to stored jobs, as a value, for tools that offer the choice. */
public enum JobChange {
    RETRY,
    CANCEL,
    DELETE;

    /** Whether a job in this state can be changed so. */
    public boolean appliesTo(JobState state) {
        return switch (this) {
            case RETRY -> state.isFinished() || state == JobState.SCHEDULED;
            case CANCEL -> !state.isFinished();
            case DELETE -> state != JobState.RUNNING;
        };
    }

    /**
     * The states in which a job that matches the filter is changed, which may be none. A succeeded job is retried only
     * if the filter names its state or its id.
     */
    public List<JobState> statesReached(JobFilter filter) {
        boolean sparesSucceeded = this == RETRY && filter.ids().isEmpty();
        return Stream.of(JobState.values())
                .filter(this::appliesTo)
                .filter(state -> filter.states().isEmpty()
                        ? !(sparesSucceeded && state == JobState.SUCCEEDED)
                        : filter.states().contains(state))
                .toList();
    }

    /** Calls {@link Jobs#retry}, {@link Jobs#cancel} or {@link Jobs#delete}. */
    public boolean apply(Jobs jobs, long id) {
        return switch (this) {
            case RETRY -> jobs.retry(id);
            case CANCEL -> jobs.cancel(id);
            case DELETE -> jobs.delete(id);
        };
    }

    long applyToAll(Jobs jobs, JobFilter filter, LongConsumer progress) {
        return switch (this) {
            case RETRY -> jobs.retryAll(filter, progress);
            case CANCEL -> jobs.cancelAll(filter, progress);
            case DELETE -> jobs.deleteAll(filter, progress);
        };
    }
}
