package dev.rouse.spring;

import static dev.rouse.JobState.DEAD;
import static dev.rouse.JobState.RUNNING;
import static dev.rouse.JobState.SCHEDULED;
import static dev.rouse.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.transaction.support.TransactionSynchronizationManager.registerSynchronization;

import dev.rouse.AttemptReport;
import dev.rouse.Enqueued;
import dev.rouse.Handler;
import dev.rouse.Interceptor;
import dev.rouse.JobContext;
import dev.rouse.JobFilter;
import dev.rouse.JobType;
import dev.rouse.StoredJob;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;

/** Under JPA, whose writes come only with the flush. */
class TransactionalHandlerTest {
    static final JobType<String> WRITE = JobType.of("write", String.class).maxAttempts(1);
    static final JobType<String> WRITE_MANY =
            JobType.of("write_many", String.class).maxAttempts(1);
    static final JobType<String> STRICT = JobType.of("strict", String.class);
    static final JobType<String> BRIEF =
            JobType.of("brief", String.class).maxAttempts(1).timeout(Duration.ofSeconds(5));
    static final JobType<String> FOLLOW_UP = JobType.of("follow_up", String.class);

    /** What the handler does after it has written its args as a note. */
    static volatile Handler<String> then;

    static final Queue<AttemptReport> attempts = new ConcurrentLinkedQueue<>();

    @AutoClose
    static final App app = App.of(Handlers.class, Attempts.class)
            .with(App.Builder.JPA)
            .set("spring.datasource.hikari.maximum-pool-size=5", "spring.datasource.hikari.connection-timeout=20000")
            .start();

    @BeforeEach
    void clear() {
        app.clear();
        attempts.clear();
        then = _ -> {};
    }

    @Test
    void theWritesTheJobsSuccessAndItsResultCommitTogether() throws Exception {
        Queue<StoredJob> atTheCommit = new ConcurrentLinkedQueue<>();
        then = job -> {
            app.rouse().enqueue(FOLLOW_UP.job("follow-up"));
            afterCommit(() -> atTheCommit.add(app.rouse().find(job.id()).orElseThrow()));
        };

        app.rouse().enqueue(WRITE.job("note"));

        StoredJob job = App.await().until(atTheCommit::peek, seen -> seen != null);
        assertThat(job.state()).isEqualTo(SUCCEEDED);
        assertThat(job.result()).hasToString("\"wrote note\"");
        assertThat(app.notes()).containsExactly("note");
        assertThat(app.jobs()).contains("follow-up");
    }

    @Test
    void theJobIsCompletedAfterTheHandlersOwnHooksAndTheFlush() throws Exception {
        Queue<Object> statesAtTheFlush = new ConcurrentLinkedQueue<>();
        then = job -> registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
                Note late = new Note("late");
                late.whenFlushed = () -> statesAtTheFlush.add(
                        app.rouse().find(job.id()).orElseThrow().state());
                app.entities().persist(late);
            }
        });

        assertThat(run("note").state()).isEqualTo(SUCCEEDED);
        assertThat(statesAtTheFlush).containsExactly(RUNNING);
        assertThat(app.notes()).containsExactly("late", "note");
    }

    @Test
    void aCheckedExceptionRollsBackToo() throws Exception {
        then = _ -> {
            throw new IOException("no route");
        };

        assertThat(run("note").state()).isEqualTo(DEAD);
        assertThat(app.notes()).isEmpty();
    }

    @Test
    void aFlushThatFailsFailsTheJob() throws Exception {
        app.outside().update("INSERT INTO note VALUES ('taken')");

        assertThat(run("taken").errors().getFirst().message()).contains("duplicate key");
    }

    @Test
    void aJobThatIsFailedOrSnoozedDoesNotSucceedAndItsWritesRollBack() throws Exception {
        then = job -> job.fail(new IOException("refused"));
        assertThat(run("failed").errors().getFirst().message()).contains("refused");

        then = job -> job.snooze(Duration.ofHours(1));
        app.rouse().enqueue(WRITE.job("snoozed"));
        App.await().until(() -> app.rouse().count(JobFilter.all().state(SCHEDULED)) == 1);

        assertThat(app.notes()).isEmpty();
    }

    @Test
    void aJobThatABeforeCommitHookFailsDoesNotSucceed() throws Exception {
        then = job -> registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
                job.fail(new IOException("refused"));
            }
        });

        StoredJob job = run("note");

        assertThat(job.state()).isEqualTo(DEAD);
        assertThat(job.errors().getFirst().message()).contains("refused");
        assertThat(app.notes()).isEmpty();
    }

    @Test
    void aJobCannotBeFailedAfterItsCommit() throws Exception {
        then = job -> afterCommit(() -> job.fail(new IOException("too late")));

        assertThat(run("note").state()).isEqualTo(SUCCEEDED);
        assertThat(attempts).extracting(AttemptReport::outcome).containsExactly(AttemptReport.Outcome.SUCCEEDED);
    }

    @Test
    void aJobThatWaitsForAConnectionUsesNoAttempt() throws Exception {
        CountDownLatch holding = new CountDownLatch(2); // all that this pool can spare
        CountDownLatch release = new CountDownLatch(1);
        then = _ -> {
            holding.countDown();
            release.await();
        };
        app.rouse().enqueueAll(List.of(WRITE.job("a"), WRITE.job("b")));
        holding.await();

        Enqueued brief = app.rouse().enqueue(BRIEF.job(""));
        Enqueued ownTimeout = app.rouse().enqueue(WRITE.job("c").timeout(Duration.ofSeconds(5)));
        App.await()
                .until(() -> attempts.stream().map(AttemptReport::id).distinct().count() == 2);
        release.countDown();

        assertThat(app.finished(brief).state()).isEqualTo(SUCCEEDED);
        assertThat(app.finished(ownTimeout).state()).isEqualTo(SUCCEEDED);
        App.await().until(() -> app.rouse().count(JobFilter.all().state(SUCCEEDED)) == 4);
    }

    @Test
    void theWritesOfAnAttemptThatHasLostItsJobRollBack() {
        // As a rescue leaves it, before this worker has heard: under another attempt's lease.
        then = job -> app.outside().update("UPDATE rouse.job SET lease = lease + 1000000 WHERE id = ?", job.id());

        Enqueued job = app.rouse().enqueue(WRITE.job("stale"));

        App.await().until(() -> !attempts.isEmpty());
        assertThat(app.notes()).isEmpty();
        assertThat(app.rouse().find(job.id()).orElseThrow().state()).isNotEqualTo(SUCCEEDED);
        app.outside().update("DELETE FROM rouse.job");
    }

    @Test
    void whatWouldCommitApartIsRefused() throws Exception {
        then = job -> job.step("step", () -> {});
        assertThat(run("a").errors().getFirst().message()).contains("cannot call step");

        then = job -> job.completeWith(_ -> {});
        assertThat(run("b").errors().getFirst().message()).contains("cannot call completeWith");
    }

    @Test
    void theMethodsTransactionalSetsTheIsolationLevel() throws Exception {
        assertThat(app.finished(app.rouse().enqueue(STRICT.job(""))).result()).hasToString("\"serializable\"");
    }

    @Test
    void aBatchCommitsTheWritesOfExactlyTheJobsThatSucceed() throws Exception {
        List<Enqueued> jobs = app.rouse()
                .enqueueAll(Stream.of("a", "bad", "c").map(WRITE_MANY::job).toList());

        assertThat(app.finished(jobs.get(0)).state()).isEqualTo(SUCCEEDED);
        assertThat(app.finished(jobs.get(1)).state()).isEqualTo(DEAD);
        assertThat(app.finished(jobs.get(2)).state()).isEqualTo(SUCCEEDED);
        assertThat(app.notes()).containsExactly("a", "c");
    }

    @Test
    void aHookThatThrowsAfterTheCommitDoesNotRunABatchAgain() {
        Queue<String> handled = new ConcurrentLinkedQueue<>();
        then = job -> {
            handled.add(job.args());
            afterCommit(() -> {
                throw new IllegalStateException("the cache is down");
            });
        };

        app.rouse().enqueueAll(List.of(WRITE_MANY.job("a"), WRITE_MANY.job("b")));

        App.await().until(() -> attempts.size() == 2);
        assertThat(handled).containsExactly("a", "b");
        assertThat(attempts).extracting(AttemptReport::outcome).containsOnly(AttemptReport.Outcome.SUCCEEDED);
        assertThat(app.notes()).containsExactly("a", "b");
    }

    @Test
    void aHandlerWithASnapshotCanReportProgress() throws Exception {
        then = job -> {
            job.progress(1, 2);
            App.await().until(() -> app.rouse().find(job.id()).orElseThrow().progress() != null);
        };

        assertThat(app.finished(app.rouse().enqueue(STRICT.job("").maxAttempts(1)))
                        .state())
                .isEqualTo(SUCCEEDED);
    }

    @Test
    void moreHandlersThanConnectionsCanEachBorrowASecond() {
        then = job -> app.rouse().limits();

        app.rouse()
                .enqueueAll(
                        IntStream.range(0, 30).mapToObj(n -> WRITE.job("n" + n)).toList());

        App.await().until(() -> attempts.size() == 30);
        assertThat(app.notes()).hasSize(30);
    }

    private static StoredJob run(String note) throws Exception {
        StoredJob job = app.finished(app.rouse().enqueue(WRITE.job(note)));
        App.await().until(() -> !attempts.isEmpty());
        return job;
    }

    private static void afterCommit(Runnable action) {
        registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                action.run();
            }
        });
    }

    static class Handlers {
        static final JobType<String> ONE = WRITE;
        static final JobType<String> MANY = WRITE_MANY;
        static final JobType<String> SERIALIZABLE = STRICT;
        static final JobType<String> SHORT = BRIEF;

        private final JdbcTemplate jdbc;

        Handlers(JdbcTemplate jdbc) {
            this.jdbc = jdbc;
        }

        @Transactional
        @JobHandler(value = "write", transactional = true)
        String write(JobContext<String> job) throws Exception {
            app.entities().persist(new Note(job.args()));
            then.handle(job);
            return "wrote " + job.args();
        }

        @JobHandler(value = "write_many", batch = 10, transactional = true)
        void writeMany(List<JobContext<String>> jobs) throws Exception {
            for (JobContext<String> job : jobs) {
                jdbc.update("INSERT INTO note VALUES (?)", job.args());
                then.handle(job);
                if (job.args().equals("bad")) {
                    job.fail(new IOException("refused"));
                }
            }
        }

        @JobHandler(value = "brief", transactional = true)
        void brief() {}

        @Transactional(isolation = Isolation.SERIALIZABLE)
        @JobHandler(value = "strict", transactional = true)
        String strict(JobContext<String> job) throws Exception {
            String level = jdbc.queryForObject("SELECT current_setting('transaction_isolation')", String.class);
            then.handle(job);
            return level;
        }
    }

    static class Attempts implements Interceptor {
        @Override
        public void ended(AttemptReport attempt) {
            attempts.add(attempt);
        }
    }
}
