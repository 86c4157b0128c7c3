package dev.rouse;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScheduleTickTest extends ScheduleFixture {
    @Test
    void aHandlerGetsItsArgsAndItsTickAndNeverEarly() throws Exception {
        CompletableFuture<JobContext<Task>> ran = new CompletableFuture<>();
        otherRouse(settings -> {}).schedules().set(Schedule.cron("each second", "* * * * * *", UTC, task(7)));

        rouse.worker().handle(TASK, ran::complete).start();

        eventually().until(ran::isDone);
        JobContext<Task> job = ran.get();
        assertThat(job.args()).isEqualTo(new Task(7));
        assertThat(job.metadata()).containsEntry(Schedule.NAME_KEY, "each second");
        assertThat(Schedule.tickOf(job).orElseThrow())
                .isBefore(job.runAt())
                .matches(tick -> tick.toEpochMilli() % 1_000 == 0);
    }

    @Test
    void manyNodesMakeOneJobForEachTick() {
        List<String> names = List.of("a", "b", "c");
        for (int node = 0; node < 4; node++) {
            Rouse other = otherRouse(settings -> {});
            other.declare(names.stream().map(name -> frequent(name, task(1))).toArray(Schedule[]::new));
            startTicking(other);
        }

        awaitMoreTicks("c", 10);

        names.forEach(this::assertOneJobForEachTick);
    }

    @Test
    void restartsNeitherRepeatNorLoseNorPostponeATick() {
        Schedule schedule =
                Schedule.every("slow", Duration.ofSeconds(1), task(1)).catchUp(CatchUp.all(100));

        eventually().until(() -> {
            try (Rouse node = Rouse.builder(pool).notifications(false).build()) {
                node.declare(schedule);
                startTicking(node);
            }
            return ticks("slow").size() >= 2;
        });

        assertOneJobForEachTick("slow");
    }

    @Test
    void afterAnOutageEachScheduleFollowsItsCatchUpRule() {
        rouse.schedules()
                .setAll(List.of(
                        rare("skip", task(1)).catchUp(CatchUp.SKIP),
                        rare("latest", task(1)),
                        rare("all", task(1)).catchUp(CatchUp.all(10))));
        sql("UPDATE rouse.schedule SET ticked_to = '1980-01-01Z'");

        startTicking(rouse);
        awaitTickers();

        Instant first = Instant.parse("1984-02-29T00:00:00Z");
        Instant second = Instant.parse("2012-02-29T00:00:00Z");
        assertThat(ticks("skip")).isEmpty();
        assertThat(ticks("latest")).containsExactly(second);
        assertThat(ticks("all")).containsExactly(first, second);
        assertThat(stored("all").lastTick()).isEqualTo(second);
        assertThat(stored("skip").nextTick()).isEqualTo("2040-02-29T00:00:00Z");
    }

    @Test
    void withoutOverlapTicksAreDroppedUntilTheJobHasFinished() {
        rouse.schedules().set(frequent("alone", task(1)).overlap(Overlap.SKIP));
        startTicking(rouse);
        eventually().until(() -> stored("alone").lastJob() != null);
        long first = stored("alone").lastJob();

        awaitTickers();
        assertThat(ticks("alone")).hasSize(1);
        assertThat(rouse.schedules().runNow("alone")).contains(new Enqueued(first, Enqueued.Status.DUPLICATE));

        rouse.cancel(first);
        eventually().until(() -> ticks("alone").size() == 2);
    }

    @Test
    void anInterceptorThatHangsIsInterruptedAndTheSchedulesGoOn() {
        AtomicBoolean hanging = new AtomicBoolean(true);
        rouse.schedules().setAll(List.of(frequent("stuck", task(1)), frequent("other", task(2))));
        startTicking(otherRouse(settings -> settings.interceptor(new Interceptor() {
            @Override
            public List<Enqueued> enqueue(List<Job<?>> jobs, Enqueueing next) {
                if (hanging.getAndSet(false)) {
                    try {
                        new CountDownLatch(1).await();
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                        throw new IllegalStateException(e);
                    }
                }
                return next.proceed(jobs);
            }
        })));

        awaitMoreTicks("stuck", 1);
        awaitMoreTicks("other", 1);
    }

    @Test
    void schedulesThatAnInterceptorRefusesStallNoOtherAndRecover() {
        AtomicBoolean refusing = new AtomicBoolean(true);
        rouse.schedules()
                .setAll(IntStream.range(0, 20)
                        .mapToObj(n -> frequent("s" + n, task(n).queue(n % 7 == 3 ? "bad" : "good")))
                        .toList());
        startTicking(otherRouse(settings -> settings.interceptor(new Interceptor() {
            @Override
            public List<Enqueued> enqueue(List<Job<?>> jobs, Enqueueing next) {
                List<Enqueued> results = next.proceed(jobs);
                if (refusing.get() && jobs.stream().anyMatch(job -> job.queue().equals("bad"))) {
                    throw new AssertionError("not\0today");
                }
                return results;
            }
        })));

        awaitMoreTicks("s4", 3);
        eventually().untilAsserted(() -> assertThat(stored("s3").error()).contains("today"));
        assertThat(ticks("s3")).isEmpty();

        refusing.set(false);
        awaitMoreTicks("s3", 1);
        assertThat(stored("s3").error()).isNull();
        List.of("s3", "s4", "s19").forEach(this::assertOneJobForEachTick);
    }

    @Test
    void aZoneThatThisJvmDoesNotKnowStallsNoOther() {
        rouse.schedules().set(rare("abroad", task(1)));
        sql("UPDATE rouse.schedule SET timing = timing || '{\"zone\": \"Mars/Olympus\"}'");

        startTicking(rouse);
        awaitTickers();

        assertThat(rouse.schedules().list()).extracting(StoredSchedule::name).containsExactly("abroad", "witness");
        assertThat(stored("abroad").schedule()).isNull();
        assertThat(stored("abroad").error()).contains("Mars/Olympus");
        assertThatThrownBy(() -> rouse.schedules().runNow("abroad")).hasMessageContaining("Mars/Olympus");
        assertThat(rouse.schedules().remove("abroad")).isTrue();
    }

    @Test
    void anOpenTransactionThatHoldsAKeyOrAScheduleStallsNoOther() throws Exception {
        rouse.schedules().setAll(List.of(frequent("keyed", task(1).uniqueKey("k")), frequent("locked", task(2))));
        Connection open = begin();
        rouse.on(open).enqueue(task(3).uniqueKey("k"));
        rouse.on(open).schedules().pause("locked");

        startTicking(rouse);
        awaitTickers();
        assertThat(stored("keyed").error()).contains("lock timeout");
        assertThat(ticks("locked")).isEmpty();

        open.rollback();
        eventually().until(() -> ticks("keyed").size() == 1 && !ticks("locked").isEmpty());
    }

    @Test
    void aConnectionLostBetweenEnqueueAndCommitLosesNoTickAndRepeatsNone() {
        AtomicInteger calls = new AtomicInteger();
        rouse.schedules().set(frequent("steady", task(1)));
        startTicking(otherRouse(settings -> settings.interceptor(new Interceptor() {
            @Override
            public List<Enqueued> enqueue(List<Job<?>> jobs, Enqueueing next) {
                List<Enqueued> results = next.proceed(jobs);
                if (calls.incrementAndGet() == 2) {
                    sql("""
                            SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
                            WHERE datname = current_database() AND state = 'idle in transaction'""");
                }
                return results;
            }
        })));

        eventually().until(() -> calls.get() > 4);

        assertOneJobForEachTick("steady");
    }

    private void assertOneJobForEachTick(String name) {
        List<Instant> ticks = ticks(name);
        Timing timing =
                Optional.ofNullable(stored(name).schedule()).orElseThrow().timing();
        assertThat(ticks)
                .isEqualTo(timing.ticksAfter(ticks.get(0).minusMillis(1))
                        .limit(ticks.size())
                        .toList());
    }
}
