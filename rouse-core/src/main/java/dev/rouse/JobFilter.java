package dev.rouse;

import dev.rouse.engine.value.Check;
import dev.rouse.monitor.ErrorGroup;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Selects stored jobs. A job must meet every condition that is set. It is immutable, so each setting returns a new
 * filter, and a setting made twice keeps the later value.
 */
public final class JobFilter {
    private final Conditions conditions;

    private JobFilter(Conditions conditions) {
        this.conditions = conditions;
    }

    /** Matches every job. */
    public static JobFilter all() {
        return new JobFilter(new Conditions());
    }

    /** Only jobs in one of these states. */
    public JobFilter state(JobState... states) {
        Check.that(states.length > 0, "the states", "at least one", "none");
        return with(changed -> changed.states = Set.copyOf(List.of(states)));
    }

    /** Only jobs of one of these kinds. */
    public JobFilter kind(String... kinds) {
        return with(changed -> changed.kinds = Check.names("kind", kinds));
    }

    /** Only jobs in one of these queues. */
    public JobFilter queue(String... queues) {
        return with(changed -> changed.queues = Check.names("queue", queues));
    }

    /** Only jobs that have this as their unique key, order key or tenant. */
    public JobFilter key(String key) {
        return with(changed -> changed.key = Check.key("key", key));
    }

    /** Only the jobs with these ids. With none, no job matches. */
    public JobFilter ids(Collection<Long> ids) {
        return with(changed -> changed.ids = Set.copyOf(ids));
    }

    /**
     * Only jobs whose args contain this. A JSON object, such as {@code {"order": 42}}, must match fields exactly. Any
     * other text is looked for in the JSON, whatever its letter case. No index serves either.
     */
    public JobFilter args(String search) {
        int length = Check.text("the search", search).length();
        Check.that(length >= 1 && length <= 10_000, "the search's length", "from 1 to 10000", length);
        return with(changed -> changed.args = search);
    }

    /** Only dead jobs whose error has this {@link ErrorGroup#name}. */
    public JobFilter errorGroup(String name) {
        return with(changed -> changed.errorGroup = Check.text("errorGroup", name));
    }

    /** Only the jobs of this workflow. */
    public JobFilter workflow(long id) {
        return with(changed -> changed.workflow = id);
    }

    /** Only jobs enqueued at or after this time. */
    public JobFilter createdFrom(Instant time) {
        return with(changed -> changed.createdFrom = Check.time("createdFrom", time));
    }

    /** Only jobs enqueued before this time. */
    public JobFilter createdUntil(Instant time) {
        return with(changed -> changed.createdUntil = Check.time("createdUntil", time));
    }

    /** Only finished jobs, and of those the ones that finished before this time, by the database's clock. */
    public JobFilter finishedUntil(Instant time) {
        return with(changed -> changed.finishedUntil = Check.time("finishedUntil", time));
    }

    /** Only jobs with a lower id, which is how {@link Jobs#list} goes on to the next page. */
    public JobFilter before(long id) {
        return with(changed -> changed.before = id);
    }

    /** The states to match; empty for all. */
    public Set<JobState> states() {
        return conditions.states;
    }

    /** The kinds to match; empty for all. */
    public Set<String> kinds() {
        return conditions.kinds;
    }

    /** The queues to match; empty for all. */
    public Set<String> queues() {
        return conditions.queues;
    }

    public Optional<String> key() {
        return Optional.ofNullable(conditions.key);
    }

    public Optional<Set<Long>> ids() {
        return Optional.ofNullable(conditions.ids);
    }

    public Optional<String> args() {
        return Optional.ofNullable(conditions.args);
    }

    public Optional<String> errorGroup() {
        return Optional.ofNullable(conditions.errorGroup);
    }

    public Optional<Long> workflow() {
        return Optional.ofNullable(conditions.workflow);
    }

    public Optional<Instant> createdFrom() {
        return Optional.ofNullable(conditions.createdFrom);
    }

    public Optional<Instant> createdUntil() {
        return Optional.ofNullable(conditions.createdUntil);
    }

    public Optional<Instant> finishedUntil() {
        return Optional.ofNullable(conditions.finishedUntil);
    }

    public Optional<Long> before() {
        return Optional.ofNullable(conditions.before);
    }

    private JobFilter with(Consumer<Conditions> change) {
        Conditions changed = conditions.copy();
        change.accept(changed);
        return new JobFilter(changed);
    }

    /** Never changed once a filter holds it. */
    private static final class Conditions {
        private Set<JobState> states = Set.of();
        private Set<String> kinds = Set.of();
        private Set<String> queues = Set.of();
        private @Nullable Instant createdFrom;
        private @Nullable Instant createdUntil;
        private @Nullable Instant finishedUntil;
        private @Nullable Long before;
        private @Nullable String key;
        private @Nullable Long workflow;
        private @Nullable Set<Long> ids;
        private @Nullable String args;
        private @Nullable String errorGroup;

        Conditions copy() {
            Conditions copy = new Conditions();
            copy.states = states;
            copy.kinds = kinds;
            copy.queues = queues;
            copy.createdFrom = createdFrom;
            copy.createdUntil = createdUntil;
            copy.finishedUntil = finishedUntil;
            copy.before = before;
            copy.key = key;
            copy.workflow = workflow;
            copy.ids = ids;
            copy.args = args;
            copy.errorGroup = errorGroup;
            return copy;
        }
    }
}
