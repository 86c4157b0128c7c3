package dev.rouse.dashboard.page;

import dev.rouse.JobChange;

/**
 * How pages speak of a change to jobs.
 *
 * @param hindrance why it may have left a job as it was
 */
record ChangeWords(String verb, String past, String effect, String hindrance) {
    static ChangeWords of(JobChange change) {
        return switch (change) {
            case RETRY ->
                new ChangeWords(
                        "retry",
                        "Retried",
                        "Finished jobs run again with fresh attempts, and scheduled jobs run now.",
                        "it is already under way or gone, another job has its unique key, or a parent is cancelled");
            case CANCEL ->
                new ChangeWords(
                        "cancel",
                        "Cancelled",
                        "Waiting jobs will not run, and running jobs are interrupted. Workflow jobs that depend on them are cancelled too.",
                        "it has finished or is gone");
            case DELETE ->
                new ChangeWords(
                        "delete",
                        "Deleted",
                        "They are gone for good, with their args, errors and results. Workflow jobs that still wait for them are cancelled.",
                        "it is running or gone");
        };
    }

    String label() {
        return Words.capital(verb);
    }
}
