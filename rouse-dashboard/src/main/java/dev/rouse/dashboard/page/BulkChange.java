package dev.rouse.dashboard.page;

import dev.rouse.JobChange;
import dev.rouse.Jobs;
import dev.rouse.ProposedChange;
import dev.rouse.dashboard.web.ActionLog;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CancellationException;

/** A change to all the jobs that match a filter, on a thread of its own. */
final class BulkChange {
    enum Status {
        RUNNING,
        DONE,
        STOPPED,
        FAILED
    }

    /** How far it had come at one moment. */
    record Report(String id, JobChange change, Status status, long done, long expected, String failure) {
        String summary() {
            String changed = ChangeWords.of(change).past() + " " + Words.count(done, "job");
            return switch (status) {
                case RUNNING -> changed + " so far.";
                case DONE -> changed + ".";
                case STOPPED -> changed + ", and was then stopped.";
                case FAILED -> changed + ", and then failed: " + failure;
            };
        }
    }

    private final String id = UUID.randomUUID().toString();
    private final ProposedChange proposed;
    private final long expected;
    private final ActionLog log;
    private final Thread thread;
    private volatile boolean stopping;

    private Status status = Status.RUNNING;
    private long done;
    private String failure = "";

    BulkChange(Jobs jobs, ProposedChange proposed, long expected, ActionLog log) {
        this.proposed = proposed;
        this.expected = expected;
        this.log = log;
        thread = Thread.ofPlatform().daemon().name("rouse-dashboard-bulk").unstarted(() -> run(jobs));
    }

    void start() {
        thread.start();
    }

    /** It ends after its present batch, so that the count is right. */
    void stop() {
        stopping = true;
    }

    void awaitEnd(Duration patience) {
        try {
            thread.join(patience);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** Has a change that goes on leave a line now, in case the process dies before its end. */
    synchronized Report reportAndLog() {
        if (status == Status.RUNNING) {
            log.outcome("Goes on in the background as " + id + ".");
        }
        return report();
    }

    synchronized Report report() {
        return new Report(id, proposed.change(), status, done, expected, failure);
    }

    private void run(Jobs jobs) {
        try {
            proposed.apply(jobs, this::advance);
            end(Status.DONE, "");
        } catch (CancellationException _) {
            end(Status.STOPPED, "");
        } catch (RuntimeException e) {
            end(Status.FAILED, String.valueOf(e.getMessage()));
        }
    }

    private synchronized void advance(long soFar) {
        done = soFar;
        if (stopping) {
            throw new CancellationException();
        }
    }

    private synchronized void end(Status how, String why) {
        status = how;
        failure = why;
        log.outcome(report().summary());
    }
}
