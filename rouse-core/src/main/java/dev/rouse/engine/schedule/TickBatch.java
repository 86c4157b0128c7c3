package dev.rouse.engine.schedule;

import dev.rouse.Enqueued;
import dev.rouse.Job;
import dev.rouse.Schedule;
import dev.rouse.StoredSchedule.Origin;
import dev.rouse.Timing;
import dev.rouse.engine.enqueue.Enqueuer;
import dev.rouse.engine.loop.Deadline;
import dev.rouse.engine.sql.Batches;
import dev.rouse.engine.sql.Caller;
import dev.rouse.engine.sql.Session;
import dev.rouse.engine.value.Check;
import dev.rouse.engine.value.ErrorText;
import dev.rouse.engine.value.Text;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One transaction of the ticker: it locks schedules that are due, enqueues their jobs together, and moves them all
 * on. If the enqueue fails it is split in halves until the schedules at fault stand alone. Those are tried again later,
 * each by itself and after the others. Whatever does not fit in a batch stays due for the next.
 */
final class TickBatch {
    private static final Logger LOG = LoggerFactory.getLogger(TickBatch.class);
    private static final int MAX_SCHEDULES = 1_000;
    private static final Duration MAX_TIME = Duration.ofSeconds(1);

    /** For interceptors that hang. It is under the idle limit of the transaction, which can then record the failure. */
    private static final Duration MAX_ENQUEUE_TIME = Duration.ofSeconds(5);

    /** Those that one batch leaves come first in the next, ahead of any that it served and that are due again. */
    private static final String TAKE = ScheduleRow.SELECT
            + "FROM rouse.take_schedules(rouse.moment(?::bigint), ?::int) ORDER BY error IS NOT NULL, ticked_to, name";

    /** An open transaction may hold a unique key for as long as it likes. */
    private static final String BEFORE_ENQUEUE = "SAVEPOINT ticks; SET LOCAL lock_timeout = '20 ms'";

    private static final String AFTER_ENQUEUE = "RELEASE ticks; SET LOCAL lock_timeout TO DEFAULT";

    private record Due(ScheduleRow row, Schedule schedule, List<Instant> ticks) {
        Advance done(@Nullable Long lastJob) {
            Instant reached = row.readAt().isAfter(row.tickedTo()) ? row.readAt() : row.tickedTo();
            Instant lastTick = ticks.isEmpty() ? null : ticks.getLast();
            return new Advance(
                    row.name(), reached, schedule.timing().next(reached).orElse(null), lastTick, lastJob, null);
        }
    }

    private final Session session;
    private final Enqueuer enqueuer;
    private final Map<String, Timing> timings = new HashMap<>();
    private final List<Advance> advances = new ArrayList<>();

    /** Whether some job has been enqueued, or some schedule found at fault. Until then the time limit does not hold. */
    private boolean progressed;

    TickBatch(Session session, Enqueuer enqueuer) {
        this.session = session;
        this.enqueuer = enqueuer;
    }

    /** Ticks schedules that have been due since no earlier than this time, and says whether it got any. */
    boolean run(long since) throws SQLException {
        List<Due> all = plan(session.query(TAKE, ScheduleRow::read, since, MAX_SCHEDULES));
        Deadline deadline = Deadline.in(MAX_TIME);
        enqueue(all.stream().filter(due -> due.row().error() == null).toList(), deadline);
        for (Due due : all) {
            if (due.row().error() != null) {
                enqueue(List.of(due), deadline);
            }
        }
        if (advances.isEmpty()) {
            return false;
        }
        Advance.save(session, advances);
        return true;
    }

    /** Returns the schedules that have jobs to enqueue, and is done with the others. */
    private List<Due> plan(List<ScheduleRow> rows) {
        List<Due> planned = new ArrayList<>();
        long jobs = 0;
        long bytes = 0;
        for (int i = 0; i < rows.size() && jobs < Batches.MAX_ROWS && bytes < Batches.MAX_BYTES; i++) {
            Due due = plan(rows.get(i));
            if (due != null) {
                planned.add(due);
                jobs += due.ticks().size();
                bytes += (long) due.ticks().size() * due.row().definition().size();
            }
        }
        return planned;
    }

    private @Nullable Due plan(ScheduleRow row) {
        if (row.origin() == Origin.LAPSED) {
            LOG.info("The schedule {} rests, since no process declares it any more", Text.quoted(row.name()));
            advances.add(Advance.lapsed(row.name()));
            return null;
        }
        try {
            Schedule schedule = row.definition().read(timings);
            boolean busy = row.unfinishedJob() != null;
            Due due = new Due(row, schedule, DueTicks.of(schedule, row.tickedTo(), row.readAt(), busy));
            if (!due.ticks().isEmpty()) {
                return due;
            }
            advances.add(due.done(null));
        } catch (RuntimeException e) {
            fail(row, e);
        }
        return null;
    }

    private void enqueue(List<Due> group, Deadline deadline) throws SQLException {
        if (group.isEmpty() || (progressed && deadline.hasPassed())) {
            return;
        }
        List<Enqueued> results;
        session.script(BEFORE_ENQUEUE);
        try (Alarm _ = new Alarm("Enqueueing the jobs of schedules", MAX_ENQUEUE_TIME)) {
            results = enqueueJobs(group);
            session.script(AFTER_ENQUEUE);
        } catch (Throwable failure) { // interceptors are the user's code
            undo(failure);
            if (group.size() == 1) {
                fail(group.getFirst().row(), failure);
                progressed = true;
            } else {
                enqueue(group.subList(0, group.size() / 2), deadline);
                enqueue(group.subList(group.size() / 2, group.size()), deadline);
            }
            return;
        }
        progressed = true;
        int end = 0;
        for (Due due : group) {
            end += due.ticks().size();
            advances.add(due.done(results.get(end - 1).id()));
        }
    }

    private List<Enqueued> enqueueJobs(List<Due> group) {
        List<Job<?>> jobs = new ArrayList<>();
        group.forEach(due -> due.ticks().forEach(tick -> jobs.add(ScheduleRow.job(due.schedule(), tick))));
        List<Enqueued> results = List.copyOf(enqueuer.enqueue(jobs, new Caller(session)));
        Check.that(
                results.size() == jobs.size(),
                "the number of results that interceptors return",
                "that of the jobs, " + jobs.size(),
                results.size());
        return results;
    }

    /** If this fails too, the connection is at fault and no schedule is. */
    private void undo(Throwable failure) throws SQLException {
        try {
            session.script("ROLLBACK TO ticks; RELEASE ticks");
        } catch (SQLException e) {
            e.addSuppressed(failure);
            throw e;
        }
    }

    private void fail(ScheduleRow row, Throwable failure) {
        if (row.error() == null) {
            LOG.warn("The schedule {} could not enqueue its job, and keeps trying", Text.quoted(row.name()), failure);
        }
        advances.add(Advance.failed(row.name(), ErrorText.of(failure).message()));
    }
}
