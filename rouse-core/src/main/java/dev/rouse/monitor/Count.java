package dev.rouse.monitor;

/**
 * A number of jobs.
 *
 * @param estimated whether it comes from a sample, in which case even a zero does not prove that there is none
 */
public record Count(long jobs, boolean estimated) {
    /** Exactly no job. */
    public static final Count NONE = new Count(0, false);

    /** The sum, which is an estimate if either is. */
    public Count plus(Count other) {
        return new Count(jobs + other.jobs, estimated || other.estimated);
    }
}
