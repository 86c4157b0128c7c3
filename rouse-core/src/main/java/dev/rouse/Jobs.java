package dev.rouse;

import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * Everything that reads or changes jobs. {@link Rouse} does it in transactions of its own, and {@link Rouse#on} in
 * the caller's. Bad input is refused before any SQL is sent, so it leaves a transaction usable. A failure of the
 * database is a {@link RouseException}.
 */
public interface Jobs {
    /**
     * Stores a job.
     *
     * @throws InvalidJobException if its args cannot be stored
     */
    default Enqueued enqueue(Job<?> job) {
        return enqueueAll(List.of(job)).getFirst();
    }

    /**
     * Stores all the jobs or none, and returns a result for each, in order.
     *
     * @throws InvalidJobException if the args of one cannot be stored
     */
    List<Enqueued> enqueueAll(List<? extends Job<?>> jobs);

    /**
     * Stores all of a workflow's jobs or none.
     *
     * @throws InvalidJobException if the args of one cannot be stored
     */
    EnqueuedWorkflow enqueue(Workflow workflow);

    /** The workflow with this id, which is kept while any of its jobs is. {@link JobFilter#workflow} lists those. */
    Optional<StoredWorkflow> findWorkflow(long id);

    /** The job with this id, unless it was deleted or has left the history. */
    Optional<StoredJob> find(long id);

    /**
     * Up to {@code limit} matching jobs, newest first; the limit is at most 10,000. For the next page, pass the last
     * one's id to {@link JobFilter#before}.
     */
    List<StoredJob> list(JobFilter filter, int limit);

    /** The exact number of matching jobs. */
    long count(JobFilter filter);

    /**
     * Cancels a job. A waiting job is cancelled at once. A running one is interrupted, and is cancelled when its
     * handler ends, unless it had succeeded before its worker heard.
     *
     * @return false if the job had finished or is not stored
     */
    boolean cancel(long id);

    /** Cancels every unfinished job that matches, and returns how many. Outside a transaction it commits in batches. */
    default long cancelAll(JobFilter filter) {
        return cancelAll(filter, done -> {});
    }

    /** Like {@link #cancelAll(JobFilter)}, and tells {@code progress} the number so far after each batch. */
    long cancelAll(JobFilter filter, LongConsumer progress);

    /**
     * Makes a scheduled or finished job ready now. A finished job keeps its id and errors, and its attempts start
     * again.
     *
     * @return false if the job is blocked, ready, running or not stored, if another job now has its unique key, or
     *     if a parent that it needs is cancelled
     */
    boolean retry(long id);

    /**
     * Retries every scheduled or finished job that matches, and returns how many. It takes a succeeded job only if the
     * filter names that state or its id. Outside a transaction it commits in batches.
     */
    default long retryAll(JobFilter filter) {
        return retryAll(filter, done -> {});
    }

    /** Like {@link #retryAll(JobFilter)}, and tells {@code progress} the number so far after each batch. */
    long retryAll(JobFilter filter, LongConsumer progress);

    /**
     * Deletes a job, whether it waits or has finished.
     *
     * @return false if the job is running or not stored
     */
    boolean delete(long id);

    /** Deletes every job that matches and is not running, and returns how many. Outside a transaction it commits in batches. */
    default long deleteAll(JobFilter filter) {
        return deleteAll(filter, done -> {});
    }

    /** Like {@link #deleteAll(JobFilter)}, and tells {@code progress} the number so far after each batch. */
    long deleteAll(JobFilter filter, LongConsumer progress);

    /** Retries every dead job that matches, and returns how many. Outside a transaction it commits in batches. */
    default long redrive(JobFilter filter) {
        return filter.states().isEmpty() || filter.states().contains(JobState.DEAD)
                ? retryAll(filter.state(JobState.DEAD))
                : 0;
    }

    /** The messages of the queue with this name. */
    MessageQueue messages(String queue);

    /** The topics, through which one message reaches many queues. */
    Topics topics();

    /** Stops all workers and consumers from taking the queue's jobs and messages. Those already claimed still run. */
    void pause(String queue);

    /** Ends a {@link #pause}. */
    void resume(String queue);

    /** Exact figures for each queue that is paused or has an unfinished or dead job, by name. */
    List<QueueStats> queueStats();

    /** Manages schedules, in the same transactions as the rest. */
    Schedules schedules();
}
