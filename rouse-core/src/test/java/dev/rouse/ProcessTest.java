package dev.rouse;

import static dev.rouse.JobState.DEAD;
import static dev.rouse.JobState.RUNNING;
import static dev.rouse.JobState.SUCCEEDED;
import static dev.rouse.support.WorkerProcess.GATED;
import static dev.rouse.support.WorkerProcess.KILLER;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rouse.support.DatabaseTest;
import dev.rouse.support.WorkerProcess;
import java.io.IOException;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Workers in processes of their own, which are killed, frozen and asked to end. */
class ProcessTest extends DatabaseTest {
    private static final Duration RESCUE_AFTER = Duration.ofSeconds(2);

    @BeforeEach
    void createTables() {
        sql(WorkerProcess.TABLES);
    }

    @Test
    void theJobsOfAKilledWorkerAreFinishedByTheOthersWithEachWriteMadeOnce() throws Exception {
        List<WorkerProcess> workers = List.of(start(5), start(5), start(5));
        eventually().until(() -> number("SELECT count(*) FROM rouse.worker") == 3);
        rouse.enqueueAll(nCopies(3_000, task(10)));
        WorkerProcess victim = workers.get(0);
        eventually().until(() -> number("SELECT count(*) FROM effect WHERE pid = ?", victim.pid()) > 100);

        victim.signal("KILL");

        awaitCount(SUCCEEDED, 3_000);
        assertThat(sql("SELECT count(*) || ' of ' || count(DISTINCT job) FROM effect"))
                .containsExactly("3000 of 3000");
        assertThat(sql("SELECT job FROM started GROUP BY job HAVING count(*) > 1 AND every(pid <> ?)", victim.pid()))
                .as("jobs that ran twice without having been on the killed worker")
                .isEmpty();
        assertThat(number("SELECT count(*) FROM rouse.jobs WHERE errors IS NOT NULL"))
                .as("rescued jobs")
                .isPositive();
        assertThat(number("SELECT max(attempt) FROM rouse.jobs")).isEqualTo(1);
        eventually().until(() -> number("SELECT count(*) FROM rouse.worker") == 2);
    }

    @Test
    void aFrozenWorkerChangesNothingWhenItThawsAndGoesOnWorking() throws Exception {
        WorkerProcess frozen = start(1);
        long id = rouse.enqueue(task(1_500)).id();
        eventually().until(() -> number("SELECT count(*) FROM started") == 1);
        frozen.freeze();
        try (Worker rescuer =
                rouse.worker().handle(TASK, job -> job.setResult("rescued")).start()) {
            awaitState(id, SUCCEEDED);
        }

        frozen.signal("CONT");

        long next = rouse.enqueue(task(0)).id();
        awaitState(next, SUCCEEDED);
        assertThat(sql("SELECT job FROM effect")).containsExactly(String.valueOf(next));
        assertThat(job(id).result()).isEqualTo(new RawJson("\"rescued\""));
    }

    @Test
    void aWorkerFrozenBetweenCompletionAndCommitCannotKeepItsJobLocked() throws Exception {
        Connection gate = begin();
        sql(gate, "SELECT pg_advisory_xact_lock(1)");
        WorkerProcess frozen = start(1);
        long id = rouse.enqueue(GATED.job(new Task(0))).id();
        eventually()
                .until(() -> number("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted") == 1);
        frozen.freeze();
        gate.commit();

        rouse.worker().handle(GATED, job -> {}).start();

        awaitState(id, SUCCEEDED);
        assertThat(sql("SELECT job FROM effect")).isEmpty();
    }

    @Test
    void sigtermLetsALongJobFinishOnceAndStartsNoOther() throws Exception {
        WorkerProcess ending = start(1);
        long longJob = rouse.enqueue(task((int) RESCUE_AFTER.toMillis() * 2)).id();
        long waiting = rouse.enqueue(task(0)).id();
        awaitState(longJob, RUNNING);
        otherRouse(settings -> settings.rescueAfter(RESCUE_AFTER))
                .worker()
                .handle(KILLER, job -> {})
                .start();

        ending.signal("TERM");

        eventually().until(() -> !ending.isAlive());
        assertThat(job(longJob).state()).isEqualTo(SUCCEEDED);
        assertThat(sql("SELECT job FROM started")).containsExactly(String.valueOf(longJob));
        assertThat(job(waiting).attempt()).isZero();
        assertThat(number("SELECT count(*) FROM rouse.worker")).isEqualTo(1);
    }

    @Test
    void aJobThatHaltsEveryWorkerDiesAndThoseAroundItSucceed() throws Exception {
        rouse.enqueueAll(nCopies(4, task(300).maxAttempts(1)));
        long killer = rouse.enqueue(KILLER.job(new Task(0))).id();
        rouse.enqueueAll(nCopies(50, task(20).maxAttempts(1)));

        WorkerProcess worker = start(10);
        while (count(SUCCEEDED, DEAD) < 55) {
            WorkerProcess current = worker;
            eventually().until(() -> !current.isAlive() || count(SUCCEEDED, DEAD) == 55);
            worker = worker.isAlive() ? worker : start(10);
        }

        assertThat(job(killer).state()).isEqualTo(DEAD);
        assertThat(job(killer).errors())
                .last()
                .extracting(JobError::message)
                .asString()
                .contains("what kills them");
        assertThat(number("SELECT count(*) FROM started WHERE job = ?", killer)).isEqualTo(5);
        assertThat(count(SUCCEEDED)).isEqualTo(54);
    }

    private WorkerProcess start(int concurrency) throws IOException {
        return closing(new WorkerProcess(url, RESCUE_AFTER, concurrency));
    }
}
