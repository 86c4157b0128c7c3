package dev.rouse;

import static dev.rouse.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rouse.support.DatabaseTest;
import java.sql.Connection;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the engine costs the database, counted in pages and statements, which do not depend on the machine. */
class CostTest extends DatabaseTest {
    private static final int BACKLOG = 200_000;

    /** Stepping over the backlog just once reads several thousand. */
    private static final int PAGES_OF_A_SMALL_CALL = 150;

    @BeforeEach
    void countStatements() {
        sql("CREATE EXTENSION pg_stat_statements; ALTER TABLE rouse.job SET (autovacuum_enabled = false)");
    }

    @Test
    void aClaimIsAHotUpdate() {
        rouse.enqueueAll(tasks(20_000));
        try (Worker worker = rouse.worker().handle(TASK, job -> {}).start()) {
            awaitCount(SUCCEEDED, 20_000);
        }
        pool.close(); // a session reports its statistics when it ends

        String updates = "SELECT %s FROM pg_stat_user_tables WHERE relid = 'rouse.job'::regclass";
        eventually().until(() -> number(updates.formatted("n_tup_upd")) >= 20_000);
        assertThat(number(updates.formatted("100 * n_tup_hot_upd / n_tup_upd"))).isGreaterThanOrEqualTo(99);
    }

    @Test
    void aLargeClaimWaitsForAnotherButNotForOneThatIsFrozen() throws Exception {
        rouse.enqueueAll(tasks(4));
        String join = "SELECT rouse.heartbeat(gen_random_uuid(), ?, ?::text[], NULL, 20000, '{}', '{}', 3600000)";
        sql(join, "frozen", "{task,other}");
        sql(join, "next", "{other,task}");
        String claim = """
        SELECT c.ids FROM rouse.worker w, rouse.claim(
            w.id, 0, w.kinds, 2, 1000, '{default}', '{0}', '{2}', '{2}', '{0}', '{0}', large => true) c
        WHERE w.name = ?""";
        assertThat(sql(begin(), claim, "frozen")).containsExactly("{1,2}");

        long began = System.nanoTime();
        assertThat(sql(claim, "next")).containsExactly("{3,4}");
        assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThanOrEqualTo(Duration.ofMillis(250));
    }

    @Test
    void plansMadeOnAnEmptyQueueHoldWhenItFills() {
        sql("VACUUM ANALYZE");
        rouse.worker().handle(TASK, job -> {}).start();
        runOneAtATime(20);

        insertBacklog("'task'", "'default'", "now() + interval '1 day'");

        assertSmallJobsAreCheap();
    }

    @ParameterizedTest
    @ValueSource(strings = {"other kind", "paused queue"})
    void aBacklogThatTheWorkerCannotTakeCostsItsClaimsNothing(String backlog) {
        rouse.pause("paused");
        rouse.enqueueAll(tasks(50));
        if (backlog.equals("other kind")) {
            insertBacklog("'other'", "'default'", "now()");
        } else {
            insertBacklog("'task'", "'paused'", "now()");
        }
        rouse.enqueueAll(tasks(50));

        rouse.worker().handle(TASK, job -> {}).start();

        awaitCount(SUCCEEDED, 100);
        assertSmallJobsAreCheap();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT 1", "SELECT pg_current_xact_id()"})
    void deadRowsKeptByAnOldTransactionAreNotSteppedOverAgain(String statement) throws Exception {
        Connection old = begin();
        old.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        sql(old, statement);
        insertBacklog("'task'", "'default'", "now() - interval '1 hour'");
        CountDownLatch drained = new CountDownLatch(BACKLOG);
        resetCounts();

        rouse.worker().handle(TASK, job -> drained.countDown()).start();

        drained.await();
        awaitCount(SUCCEEDED, BACKLOG);
        assertThat(counted("claim", "sum(shared_blks_hit + shared_blks_read)")).isLessThan(BACKLOG * 8L);
        assertSmallJobsAreCheap();
    }

    @Test
    void jobsThatCommitOutOfOrderUnderAnOldSnapshotAllRun() throws Exception {
        Connection old = begin();
        old.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        sql(old, "SELECT 1");
        rouse.worker().handle(TASK, job -> {}).start();
        Rouse elsewhere = otherRouse(settings -> {});
        List<Callable<Void>> producers = IntStream.range(0, 16)
                .<Callable<Void>>mapToObj(producer -> () -> {
                    Connection connection = begin();
                    for (int n = 0; n < 100; n++) {
                        if (producer % 2 == 0) {
                            elsewhere.on(connection).enqueue(task(n));
                        } else {
                            sql(connection, "SELECT rouse.enqueue('task', '{\"n\": 0}')");
                        }
                        sql(connection, "SELECT pg_sleep(? / 1000.0)", (n + producer) % 6);
                        connection.commit();
                    }
                    return null;
                })
                .toList();
        ExecutorService threads = Executors.newCachedThreadPool();
        closing(threads::shutdown);

        for (Future<Void> producer : threads.invokeAll(producers)) {
            producer.get();
        }

        awaitCount(SUCCEEDED, 1_600);
    }

    @Test
    void aClaimStaysWithinItsJobsAndItsBytesButAlwaysTakesOne() {
        sql("SELECT rouse.heartbeat(gen_random_uuid(), 'test', '{}', NULL, 1000, '{}', '{}', 3600000)");
        rouse.enqueueAll(tasks(10).stream().map(job -> task(1)).toList()); // of 7 bytes each
        String claim = """
                SELECT sum(cardinality(c.ids)) FROM rouse.worker w, rouse.claim(
                    w.id, 0, '{task}', ?, ?, '{default}', '{0}', ARRAY[?], '{0}', '{0}', '{0}') c""";

        assertThat(number(claim, 2, 1_000, 100)).isEqualTo(2);
        assertThat(number(claim, 100, 1_000, 3)).isEqualTo(3);
        assertThat(number(claim, 100, 20, 100)).isEqualTo(2);
        assertThat(number(claim, 100, 1, 100)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"order key", "tenant"})
    void aBacklogBehindABusyKeyCostsOtherJobsNothing(String key) {
        rouse.setLimit(Limit.onEachTenant("default").concurrency(1));
        Job<Task> busy = key.equals("tenant") ? task(-1).tenant("busy") : task(-1).orderKey("busy");
        rouse.enqueueAll(Collections.nCopies(BACKLOG / 4, busy));

        rouse.worker()
                .gracePeriod(Duration.ZERO)
                .handle(TASK, job -> Thread.sleep(job.args().n() < 0 ? 100_000 : 0))
                .start();

        awaitCount(JobState.RUNNING, 1);
        assertSmallJobsAreCheap();
    }

    @Test
    void aBulkChangeReadsTheTableOnceWhateverTheStatisticsSay() {
        sql("VACUUM ANALYZE");
        insertBacklog("'task'", "'default'", "now()");
        long pages = number("SELECT pg_total_relation_size('rouse.job') / 8192");
        resetCounts();

        assertThat(rouse.cancelAll(JobFilter.all().kind("task").queue("default")))
                .isEqualTo(BACKLOG);

        assertThat(
                        number(
                                "SELECT sum(shared_blks_hit + shared_blks_read) FROM pg_stat_statements WHERE query LIKE 'SELECT coalesce%stretch'"))
                .isBetween(1L, 3 * pages);
    }

    private void assertSmallJobsAreCheap() {
        runOneAtATime(3);
        resetCounts();

        runOneAtATime(30);

        for (String function : List.of("claim", "succeed")) {
            assertThat(counted(function, "sum(shared_blks_hit + shared_blks_read) / sum(calls)"))
                    .as("pages for a call of %s", function)
                    .isBetween(1L, (long) PAGES_OF_A_SMALL_CALL);
            assertThat(counted(function, "sum(calls)")).isLessThan(100);
        }
    }

    private void runOneAtATime(int jobs) {
        for (int n = 0; n < jobs; n++) {
            awaitState(rouse.enqueue(task(n).delay(Duration.ofMillis(n % 2))).id(), SUCCEEDED);
        }
    }

    private void insertBacklog(String kind, String queue, String runAt) {
        sql("""
                INSERT INTO rouse.job (kind, queue, run_at, created_at, priority, size, args)
                SELECT %s, %s, %s, now(), 0, 8, '{"n": 0}' FROM generate_series(1, %s)""".formatted(kind, queue, runAt, BACKLOG));
    }

    private void resetCounts() {
        sql("SELECT pg_stat_statements_reset()");
    }

    private long counted(String function, String expression) {
        return number(
                "SELECT (%s)::bigint FROM pg_stat_statements WHERE query LIKE ?".formatted(expression),
                "SELECT %rouse." + function + "(%");
    }
}
