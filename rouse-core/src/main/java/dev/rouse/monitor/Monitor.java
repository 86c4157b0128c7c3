package dev.rouse.monitor;

import dev.rouse.JobContext;
import dev.rouse.JobFilter;
import dev.rouse.Jobs;
import dev.rouse.RouseException;
import dev.rouse.StoredWorkflow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What an operator wants to know, at a cost that does not grow with the number of jobs. Where there are too many to
 * count it estimates, and says so. Each call reads on a connection of its own, changes nothing, and is given up with a
 * {@link RouseException} after ten seconds.
 */
public interface Monitor {
    /** Each queue that has an unfinished or dead job, a pause or a limit, or has run jobs in the last day, by name. Among estimates, one with only a few blocked jobs may be missing. */
    List<QueueSummary> queues();

    /**
     * What workers did in the last {@code period}, of at most 7 days, oldest first and with no gaps. A step is 5
     * seconds for up to 30 minutes, a minute for up to 6 hours, and otherwise 30 minutes. Only whole steps are given.
     *
     * @param queues none for all
     */
    List<Activity> activity(Duration period, String... queues);

    /** How many jobs match. {@link Jobs#count} is always exact, and may take seconds. */
    Count count(JobFilter filter);

    /**
     * Looks for up to {@code limit} matching jobs, newest first, for about {@code time}. The limit is at most 10,000.
     */
    JobPage search(JobFilter filter, int limit, Duration time);

    /** The matching dead jobs by kind and error, the largest hundred groups first. */
    List<ErrorGroup> errorGroups(JobFilter filter);

    /** Why a job is not running yet. It is empty if the job runs, has finished or is not stored. */
    List<Obstacle> obstacles(long jobId);

    /** The first thousand {@linkplain JobContext#step steps} that a job has done, in order. */
    List<StoredStep> steps(long jobId);

    /** The workers that live, or have gone silent and are yet to be rescued, by name. */
    List<StoredWorker> workers();

    /** Up to {@code limit} workflows with an id below {@code before}, newest first. */
    List<StoredWorkflow> workflows(long before, int limit);

    /** The first {@code limit} jobs of a workflow, parents before their children. */
    List<WorkflowJob> workflowJobs(long workflowId, int limit);

    /** The few figures of the server and of this process that are worth watching all the time. */
    Vitals vitals();

    /** The time by the database's clock, which stamps all jobs. */
    Instant now();
}
