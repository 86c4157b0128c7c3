package dev.rouse.cli.work;

import static dev.rouse.JobState.BLOCKED;
import static dev.rouse.JobState.DEAD;
import static dev.rouse.JobState.READY;
import static dev.rouse.JobState.RUNNING;
import static dev.rouse.JobState.SCHEDULED;

import dev.rouse.JobFilter;
import dev.rouse.QueueStats;
import dev.rouse.Rouse;
import dev.rouse.RouseException;
import dev.rouse.StoredJob;
import dev.rouse.monitor.Obstacle;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jobs that a command works off, and what {@code --until-empty} makes of them. */
final class Backlog {
    static final long LOOK_MILLIS = 100;

    private static final int PAGE = 500;

    private final Rouse rouse;
    private final JobFilter ours;
    private final Predicate<StoredJob> awaited;

    private @Nullable Long witness; // a job that was to run at the last look, which spares a search

    /** @param awaited which scheduled jobs to wait for */
    Backlog(Rouse rouse, JobFilter ours, Predicate<StoredJob> awaited) {
        this.rouse = rouse;
        this.ours = ours;
        this.awaited = awaited;
    }

    /** Whether all that is left is scheduled for later, or blocked behind a job that is dead or scheduled for later. */
    boolean isEmpty() {
        try {
            Predicate<StoredJob> willRun = new Look()::willRun;
            // The last search has all states, so that a job cannot slip between two of them.
            witness = Optional.ofNullable(witness)
                    .flatMap(rouse::find)
                    .filter(job -> !job.state().isFinished() && willRun.test(job))
                    .or(() -> all(ours.state(READY, RUNNING)).findFirst())
                    .or(() -> all(ours.state(READY, RUNNING, BLOCKED, SCHEDULED))
                            .filter(willRun)
                            .findFirst())
                    .map(StoredJob::id)
                    .orElse(null);
            return witness == null;
        } catch (RouseException outage) {
            return false; // the worker reports it, and outlasts it
        }
    }

    /** Of the queues that were named, or else of those in which our jobs wait. */
    void mentionPauses() {
        rouse.queueStats().stream()
                .filter(QueueStats::paused)
                .map(QueueStats::queue)
                .filter(queue -> ours.queues().isEmpty()
                        ? hasWaitingJob(queue)
                        : ours.queues().contains(queue))
                .forEach(queue -> System.err.println("The queue " + queue + " is paused, so its jobs wait."));
    }

    void mentionLeftovers() {
        mention("Jobs left that are scheduled for later, retries included: ", ours.state(SCHEDULED));
        mention("Jobs left that are blocked behind a dead or scheduled job: ", ours.state(BLOCKED));
    }

    private boolean hasWaitingJob(String queue) {
        return !rouse.list(ours.queue(queue).state(SCHEDULED, BLOCKED, READY), 1)
                .isEmpty();
    }

    private void mention(String what, JobFilter filter) {
        long count = rouse.count(filter);
        if (count > 0) {
            System.err.println(what + count);
        }
    }

    /** Read as needed. The first page is one job, which mostly settles the matter. */
    private Stream<StoredJob> all(JobFilter filter) {
        return Stream.iterate(
                        rouse.list(filter, 1),
                        page -> !page.isEmpty(),
                        page -> rouse.list(filter.before(page.getLast().id()), PAGE))
                .flatMap(List::stream);
    }

    /** One look at the jobs. It remembers what it has found stuck, so that a long line is followed only once. */
    private final class Look {
        private final Set<Long> stuckJobs = new HashSet<>();
        private final Set<List<?>> stuckLines = new HashSet<>();

        /** Follows what a job waits for, to one that moves or one that does not. */
        boolean willRun(StoredJob first) {
            Set<Long> jobs = new HashSet<>();
            Set<List<?>> lines = new HashSet<>();
            StoredJob job = first;
            while (job.state() == BLOCKED && !isKnownStuck(job) && jobs.add(job.id())) {
                Optional<Obstacle> wait = rouse.monitor().obstacles(job.id()).stream()
                        .filter(obstacle -> obstacle.job() != null)
                        .findFirst();
                StoredJob ahead = wait.map(Obstacle::job).flatMap(rouse::find).orElse(null);
                if (ahead == null) {
                    return true;
                }
                if (wait.orElseThrow().type() == Obstacle.Type.ORDER_KEY) {
                    lines.add(line(job));
                }
                job = ahead;
            }
            boolean moves = switch (job.state()) {
                case BLOCKED, DEAD -> false;
                case SCHEDULED -> awaited.test(job);
                case READY, RUNNING, SUCCEEDED, CANCELLED -> true;
            };
            if (!moves) {
                stuckJobs.addAll(jobs);
                stuckLines.addAll(lines);
            }
            return moves;
        }

        private boolean isKnownStuck(StoredJob blocked) {
            return stuckJobs.contains(blocked.id()) || stuckLines.contains(line(blocked));
        }

        private static List<?> line(StoredJob job) {
            return Arrays.asList(job.queue(), job.kind(), job.orderKey());
        }
    }
}
