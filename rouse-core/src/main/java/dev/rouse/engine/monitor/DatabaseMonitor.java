package dev.rouse.engine.monitor;

import dev.rouse.JobFilter;
import dev.rouse.StoredWorkflow;
import dev.rouse.engine.doctor.Pulse;
import dev.rouse.engine.manage.JobReader;
import dev.rouse.engine.manage.WorkflowReader;
import dev.rouse.engine.sql.Database;
import dev.rouse.engine.sql.Guarded;
import dev.rouse.engine.sql.Pool;
import dev.rouse.engine.sql.Row;
import dev.rouse.engine.value.Check;
import dev.rouse.engine.wake.Listener;
import dev.rouse.monitor.Activity;
import dev.rouse.monitor.Count;
import dev.rouse.monitor.ErrorGroup;
import dev.rouse.monitor.JobPage;
import dev.rouse.monitor.Monitor;
import dev.rouse.monitor.Obstacle;
import dev.rouse.monitor.QueueSummary;
import dev.rouse.monitor.StoredStep;
import dev.rouse.monitor.StoredWorker;
import dev.rouse.monitor.Vitals;
import dev.rouse.monitor.WorkflowJob;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The one implementation of {@link Monitor}. */
public final class DatabaseMonitor implements Monitor {
    private static final Duration LONGEST_PERIOD = Duration.ofDays(7);

    private static final String QUEUES = """
            SELECT queue, paused, scheduled, blocked, ready, running, dead, extract(epoch FROM longest_wait),
                   estimated, has_messages, per_second, oldest_job
            FROM rouse.queue_summaries()""";

    private static final String ACTIVITY = """
            SELECT from_at, extract(epoch FROM step), succeeded, retried, dead,
                   mean_wait, longest_wait, mean_run, longest_run
            FROM rouse.activity_of(?::bigint * interval '1 ms', ?::text[])""";

    private static final String STEPS = """
            SELECT name, saved_at, CASE WHEN octet_length(value::text) <= 4096 THEN value END
            FROM (SELECT * FROM rouse.checkpoint WHERE job_id = ? AND name <> '' ORDER BY saved_at LIMIT 1000) step""";

    private static final String WORKERS = """
            SELECT id, name, kinds, queues, started_at, seen_at, seen_at < now() - silence_limit / 2, listening, running
            FROM rouse.worker
            ORDER BY name, started_at""";

    private final Database database;
    private final Listener listener;

    public DatabaseMonitor(Pool pool, Listener listener) {
        this.database = new Guarded(pool);
        this.listener = listener;
    }

    @Override
    public List<QueueSummary> queues() {
        return database.list(
                QUEUES,
                row -> new QueueSummary(
                        JobReader.stats(row), row.bool(9), row.bool(10), row.float64(11), row.int64OrNull(12)));
    }

    @Override
    public List<Activity> activity(Duration period, String... queues) {
        Check.that(period.isPositive() && period.compareTo(LONGEST_PERIOD) <= 0, "period", "up to 7 days", period);
        return database.list(
                ACTIVITY,
                DatabaseMonitor::activity,
                period.toMillis(),
                queues.length == 0 ? null : Check.names("queue", queues));
    }

    @Override
    public Count count(JobFilter filter) {
        return new Estimates(database).count(filter);
    }

    @Override
    public JobPage search(JobFilter filter, int limit, Duration time) {
        return Search.run(database, filter, Check.page(limit), Check.duration("time", time, Duration.ZERO));
    }

    @Override
    public List<ErrorGroup> errorGroups(JobFilter filter) {
        return new Estimates(database).errorGroups(filter);
    }

    @Override
    public List<Obstacle> obstacles(long jobId) {
        return database.call(session -> Obstacles.of(session, jobId));
    }

    @Override
    public List<StoredStep> steps(long jobId) {
        return database.list(STEPS, row -> new StoredStep(row.text(1), row.time(2), row.jsonOrNull(3)), jobId);
    }

    @Override
    public List<StoredWorker> workers() {
        return database.list(WORKERS, DatabaseMonitor::worker);
    }

    @Override
    public List<StoredWorkflow> workflows(long before, int limit) {
        return new WorkflowReader(database).list(before, Check.page(limit));
    }

    @Override
    public List<WorkflowJob> workflowJobs(long workflowId, int limit) {
        return new WorkflowReader(database).jobs(workflowId, Check.page(limit));
    }

    @Override
    public Vitals vitals() {
        return Pulse.take(database, listener.state());
    }

    @Override
    public Instant now() {
        return database.one("SELECT clock_timestamp()", row -> row.time(1));
    }

    private static Activity activity(Row row) throws SQLException {
        return new Activity(
                row.time(1),
                row.seconds(2),
                row.int64(3),
                row.int64(4),
                row.int64(5),
                row.seconds(6),
                row.seconds(7),
                row.seconds(8),
                row.seconds(9));
    }

    private static StoredWorker worker(Row row) throws SQLException {
        return new StoredWorker(
                UUID.fromString(row.text(1)),
                row.text(2),
                Stream.of(row.arrayOr(3, new String[0])).sorted().toList(),
                Stream.of(row.arrayOr(4, new String[0])).sorted().toList(),
                row.time(5),
                row.time(6),
                row.bool(7),
                row.bool(8),
                row.int64(9));
    }
}
