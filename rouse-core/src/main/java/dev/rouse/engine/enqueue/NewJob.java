package dev.rouse.engine.enqueue;

import dev.rouse.InvalidJobException;
import dev.rouse.Job;
import dev.rouse.Unique;
import dev.rouse.engine.value.Columns;
import dev.rouse.engine.value.Micros;
import dev.rouse.engine.value.Payloads;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job with its JSON written and checked, so that the database has no reason to refuse it. */
record NewJob(
        Job<?> job,
        String args,
        @Nullable String options,
        @Nullable String metadata) {
    static List<NewJob> encode(List<Job<?>> jobs, Payloads payloads) {
        List<NewJob> encoded = new ArrayList<>(jobs.size());
        for (Job<?> job : jobs) {
            try {
                encoded.add(new NewJob(
                        job,
                        payloads.encode("args", job.args()),
                        Columns.writeOptions(
                                job.timeout().orElse(null), job.backoff().orElse(null)),
                        Columns.writeMetadata(job.metadata())));
            } catch (IllegalArgumentException e) {
                throw new InvalidJobException(job, encoded.size(), e);
            }
        }
        return encoded;
    }

    static long size(List<NewJob> jobs) {
        long size = 0;
        for (NewJob next : jobs) {
            size += next.size();
        }
        return size;
    }

    boolean isPlain() {
        return !isUnique() && job.orderKey().isEmpty() && job.tenant().isEmpty();
    }

    /** A guess at {@code rouse.is_large}, which will do, since args are valid in the job's row too. */
    boolean isLarge() {
        return args.length() > 1_700;
    }

    boolean isUnique() {
        return job.uniqueKey().isPresent();
    }

    boolean replaces() {
        return job.unique() instanceof Unique.Replace;
    }

    @Nullable
    Long windowMillis() {
        return job.unique() instanceof Unique.OncePer rule ? rule.window().toMillis() : null;
    }

    int size() {
        return args.length() + (metadata == null ? 0 : metadata.length());
    }

    @Nullable
    Long delayMillis() {
        return job.delay().map(delay -> delay.plusNanos(999_999).toMillis()).orElse(null);
    }

    /** When it is due, given the database's time at the insert, both in {@link Micros}. */
    long dueAt(long stamp) {
        Long delay = delayMillis();
        return delay == null ? job.runAt().map(Micros::of).orElse(stamp) : stamp + delay * 1_000;
    }
}
