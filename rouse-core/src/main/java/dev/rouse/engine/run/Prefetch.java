package dev.rouse.engine.run;

import dev.rouse.engine.claim.Capacity;
import java.time.Duration;

/**
 * How many of a queue's jobs to hold beyond those that run. Large claims are fast, but a held job is kept from other
 * workers, so it is only as many as will start within a moment: thousands of quick jobs, and no slow ones. Not
 * thread-safe.
 */
final class Prefetch {
    private static final int MAX = 8_000;

    private static final long HORIZON = Duration.ofMillis(60).toNanos();
    private static final int AVERAGED_JOBS = 256;

    private final int concurrency;
    private final int batchSize;
    private int finished;
    private double meanNanos;
    private long fitting = MAX;

    Prefetch(int concurrency, int batchSize) {
        this.concurrency = concurrency;
        this.batchSize = batchSize;
    }

    /** Notes how large the jobs are, since a claim for more than fit in memory would lock rows only to leave them. */
    void claimed(int jobs, long bytes) {
        fitting = Math.min(jobs * Capacity.MAX_BYTES / Math.max(bytes, 1), MAX);
    }

    void finished(long nanos) {
        finished = Math.min(finished + 1, MAX);
        meanNanos += (nanos - meanNanos) / Math.min(finished, AVERAGED_JOBS);
    }

    /** Forgets what it has measured, which has proved wrong. */
    void reset() {
        finished = 0;
    }

    /** Each finished job earns one place, so a few quick ones cannot start a hoard. */
    int size() {
        long calls = (long) Math.min(finished, (double) concurrency * HORIZON / Math.max(meanNanos, 1));
        return (int) Math.min(calls * batchSize, fitting);
    }
}
