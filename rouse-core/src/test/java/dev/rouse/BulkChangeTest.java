package dev.rouse;

import static dev.rouse.JobState.CANCELLED;
import static dev.rouse.JobState.READY;
import static dev.rouse.JobState.SCHEDULED;
import static dev.rouse.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rouse.support.DatabaseTest;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class BulkChangeTest extends DatabaseTest {
    @Test
    void eachChangeReachesAllThatMatchAndReportsProgress() {
        rouse.enqueueAll(tasks(4_500));
        long spared = rouse.enqueue(task(0).queue("other")).id();
        JobFilter ours = JobFilter.all().queue("default");
        List<Long> progress = new ArrayList<>();

        assertThat(rouse.cancelAll(ours)).isEqualTo(4_500);
        assertThat(rouse.redrive(ours.state(CANCELLED))).isZero();
        assertThat(rouse.retryAll(ours, progress::add)).isEqualTo(4_500);
        assertThat(progress).hasSizeGreaterThan(1).isSorted().endsWith(4_500L);
        assertThat(rouse.deleteAll(ours.state(CANCELLED))).isZero();
        assertThat(rouse.deleteAll(ours)).isEqualTo(4_500);
        assertThat(rouse.list(JobFilter.all(), 10)).extracting(StoredJob::id).containsExactly(spared);
    }

    @Test
    void aSelectionChangesOnlyItsJobsAndAnEmptyOneNone() {
        long chosen = rouse.enqueue(task(1).delay(Duration.ofHours(1))).id();
        long other = rouse.enqueue(task(2).delay(Duration.ofHours(1))).id();

        assertThat(rouse.deleteAll(JobFilter.all().ids(List.of()))).isZero();
        assertThat(rouse.retryAll(JobFilter.all().ids(List.of(chosen)))).isOne();
        assertThat(List.of(job(chosen).state(), job(other).state())).containsExactly(READY, SCHEDULED);
    }

    @Test
    void jobsEnqueuedMeanwhileAreLeftAlone() {
        rouse.enqueueAll(tasks(2_500));
        rouse.cancelAll(JobFilter.all());

        rouse.retryAll(JobFilter.all(), done -> rouse.enqueue(task(0).delay(Duration.ofHours(1))));

        assertThat(count(READY)).isEqualTo(2_500);
    }

    @Test
    void succeededJobsAreRetriedOnlyByTheirStateOrId() {
        long named = rouse.enqueueAll(tasks(3)).getFirst().id();
        try (Worker _ = rouse.worker().handle(TASK, job -> {}).start()) {
            awaitCount(SUCCEEDED, 3);
        }

        assertThat(rouse.retryAll(JobFilter.all().queue("default"))).isZero();
        assertThat(rouse.retryAll(JobFilter.all().ids(List.of(named)))).isOne();
        assertThat(rouse.retryAll(JobFilter.all().state(SUCCEEDED))).isEqualTo(2);
    }

    @Test
    void finishedUntilMatchesNeitherLaterNorUnfinishedJobs() {
        List<Enqueued> jobs = rouse.enqueueAll(tasks(3));
        rouse.cancel(jobs.get(0).id());
        JobFilter earlier = JobFilter.all().finishedUntil(rouse.monitor().now());
        rouse.cancel(jobs.get(1).id());

        assertThat(rouse.list(earlier, 10))
                .extracting(StoredJob::id)
                .containsExactly(jobs.get(0).id());
        assertThat(rouse.deleteAll(earlier)).isOne();
    }

    @Test
    void aProposedChangeSparesJobsThatFinishOrArriveWhileItRuns() {
        long late = rouse.enqueue(task(0).delay(Duration.ofHours(1))).id();
        rouse.enqueueAll(tasks(2_500));
        rouse.cancelAll(JobFilter.all().state(READY));
        rouse.enqueue(task(0));
        ProposedChange proposed = new ProposedChange(
                JobChange.DELETE,
                JobFilter.all().state(READY, CANCELLED),
                rouse.monitor().now());
        long newcomer = rouse.enqueue(task(0)).id();
        List<Long> progress = new ArrayList<>();
        assertThat(proposed.count(rouse)).isEqualTo(2_501);

        long deleted = proposed.apply(rouse, done -> {
            progress.add(done);
            rouse.cancel(late);
        });

        assertThat(deleted).isEqualTo(2_501);
        assertThat(progress).isSorted().endsWith(2_501L);
        assertThat(rouse.list(JobFilter.all(), 10)).extracting(StoredJob::id).containsExactly(newcomer, late);
    }

    @Test
    void aProposedChangeKeepsTheFiltersOwnEarlierTimes() {
        long first = rouse.enqueue(task(1)).id();
        long second = rouse.enqueue(task(2)).id();
        rouse.cancel(first);
        rouse.cancel(second);

        for (JobFilter filter : List.of(
                JobFilter.all().createdUntil(job(second).createdAt()),
                JobFilter.all().finishedUntil(job(second).finishedAt()))) {
            assertThat(new ProposedChange(
                                    JobChange.DELETE, filter, rouse.monitor().now())
                            .count(rouse))
                    .isOne();
        }
    }

    @Test
    void aChildThatIsRetriedWhileItsParentIsCancelledIsNotLeftBlocked() throws Exception {
        EnqueuedWorkflow flow = rouse.enqueue(Workflow.builder("w")
                .job("a", task(1).delay(Duration.ofHours(1)))
                .job("b", task(2), "a")
                .build());
        long child = flow.jobIds().get("b");
        rouse.cancel(child);
        rouse.worker().handle(TASK, job -> {}).start();
        Connection retrying = begin();
        assertThat(rouse.on(retrying).retry(child)).isTrue();
        rouse.cancel(flow.jobIds().get("a"));
        eventually().until(() -> number("SELECT count(*) FROM rouse.admission") == 0);

        retrying.commit();

        awaitState(child, CANCELLED);
    }

    @Test
    void aJobThatHasLeftTheChosenStateIsSpared() {
        long id = rouse.enqueue(task(1)).id();

        assertThat(number("SELECT deleted FROM rouse.delete_jobs(ARRAY[?], '{scheduled}')", id))
                .isZero();
        assertThat(number("SELECT waiting FROM rouse.cancel(ARRAY[?], '{scheduled}', 0)", id))
                .isZero();
        assertThat(job(id).state()).isEqualTo(READY);
    }

    @Test
    void aLongCancelledChainIsRetriedWhole() {
        rouse.enqueue(Workflow.chain("w", tasks(2_500)));
        rouse.cancelAll(JobFilter.all());

        assertThat(rouse.retryAll(JobFilter.all())).isEqualTo(2_500);
    }

    @Test
    void aCancelledWorkflowIsRetriedWholeAndInOrder() {
        long id = rouse.enqueue(Workflow.builder("w")
                        .job("a", task(1))
                        .job("b", task(2), "a")
                        .job("c", task(3), "b")
                        .build())
                .id();
        rouse.cancelAll(JobFilter.all().workflow(id));

        assertThat(rouse.retryAll(JobFilter.all().workflow(id))).isEqualTo(3);

        List<Integer> ran = new CopyOnWriteArrayList<>();
        rouse.worker().handle(TASK, job -> ran.add(job.args().n())).start();
        awaitCount(SUCCEEDED, 3);
        assertThat(ran).containsExactly(1, 2, 3);
    }
}
