package dev.rouse;

import static dev.rouse.JobState.CANCELLED;
import static dev.rouse.JobState.RUNNING;
import static dev.rouse.JobState.SUCCEEDED;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.rouse.rig.Proxy;
import dev.rouse.support.DatabaseTest;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workers whose connections break. */
class ConnectionTest extends DatabaseTest {
    private final AtomicInteger runs = new AtomicInteger();
    private Proxy proxy;

    @BeforeEach
    void startProxy() throws IOException {
        proxy = closing(new Proxy(server().port()));
    }

    @Test
    void theJobsOfAClaimWhoseReplyWasLostRunThoughTheirOwnerLives() {
        JobType<String> marked = JobType.of("marked", String.class);
        behindProxy().worker().handle(marked, job -> runs.incrementAndGet()).start();
        proxy.loseReplyWith("only in the claim's reply");

        long id = rouse.enqueue(marked.job("only in the claim's reply")).id();

        StoredJob stored = awaitState(id, SUCCEEDED);
        assertThat(proxy.lostReplies()).isEqualTo(1);
        assertThat(stored.attempt()).isEqualTo(1);
        assertThat(stored.errors()).isEmpty();
        assertThat(runs).hasValue(1);
    }

    @Test
    void outcomesWaitOutAnOutageAndNoJobRunsTwice() {
        CountDownLatch outage = new CountDownLatch(1);
        rouse.enqueueAll(tasks(100));
        behindProxy()
                .worker()
                .handle(TASK, job -> {
                    outage.await();
                    runs.incrementAndGet();
                })
                .start();
        awaitCount(RUNNING, 10);

        proxy.cut();
        outage.countDown();
        eventually().until(() -> runs.get() == 10);
        proxy.restore();

        awaitCount(SUCCEEDED, 100);
        assertThat(runs).hasValue(100);
    }

    @Test
    void jobsRunAndArePausedAndCancelledWithNoListenerAtAll() {
        proxy.cut();
        otherRouse(settings -> settings.listenerUrl(proxy.url(url)).rescueAfter(Duration.ofSeconds(2)))
                .worker()
                .gracePeriod(Duration.ZERO)
                .handle(TASK, job -> new CountDownLatch(1).await())
                .start();

        rouse.pause("paused");
        long held = rouse.enqueue(task(0).queue("paused")).id();
        long id = rouse.enqueue(task(1)).id();
        awaitState(id, RUNNING);
        rouse.cancel(id);

        awaitState(id, CANCELLED);
        assertThat(job(held).attempt()).isZero();
        rouse.resume("paused");
        awaitState(held, RUNNING);
    }

    @Test
    void workResumesWhenEveryOpenSocketHasGoneSilent() {
        // A full pool, whose dead connections would take a minute to find one by one. And none is being opened,
        // which would hold up the pool's other openings for its whole login timeout.
        HikariDataSource full = pool(config -> {
            config.setJdbcUrl(proxy.url(url));
            config.setMaximumPoolSize(24);
            config.setMinimumIdle(24);
        });
        eventually().until(() -> full.getHikariPoolMXBean().getTotalConnections() == 24);
        closing(Rouse.builder(full).build()).worker().handle(TASK, job -> {}).start();
        awaitState(rouse.enqueue(task(1)).id(), SUCCEEDED);

        proxy.silence();

        awaitState(rouse.enqueue(task(2)).id(), SUCCEEDED);
    }

    /** Small args travel with the claim, which has its jobs locked, and large ones in a statement of their own. */
    @ParameterizedTest
    @CsvSource({"4000, 1600", "4, 3000000"})
    @EnabledOnOs(value = OS.LINUX, disabledReason = "the server needs TCP_USER_TIMEOUT")
    void aWorkerThatFreezesInTheMiddleOfALongReplyKeepsNoLockOrSnapshot(int jobs, int length) {
        JobType<String> text = JobType.of("text", String.class);
        rouse.enqueueAll(nCopies(jobs, text.job("frozen here " + "x".repeat(length))));
        proxy.freezeAtReplyWith("frozen here");
        behindProxy().worker().concurrency(jobs).handle(text, job -> {}).start();
        String sending = """
            SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'ClientWrite'""";
        eventually().until(() -> proxy.lostReplies() == 1 && number(sending) == 1);

        rouse.worker().handle(text, job -> {}).start();

        awaitCount(SUCCEEDED, jobs);
        eventually().until(() -> number(sending) == 0);
    }

    @Test
    void anOutageSeveralTimesTheRescueLimitCausesNoRescue() {
        CountDownLatch outage = new CountDownLatch(1);
        rouse.enqueueAll(tasks(3));
        for (int i = 0; i < 3; i++) {
            closing(Rouse.builder(pool(config -> config.setJdbcUrl(proxy.url(url))))
                            .rescueAfter(Duration.ofSeconds(3))
                            .build())
                    .worker()
                    .concurrency(1)
                    .handle(TASK, job -> {
                        runs.incrementAndGet();
                        outage.await();
                    })
                    .start();
        }
        awaitCount(RUNNING, 3);

        proxy.cut();
        eventually()
                .until(() -> number("SELECT count(*) FROM rouse.worker WHERE seen_at < now() - interval '7 s'") == 3);
        proxy.restore();
        eventually()
                .until(() -> number(
                                "SELECT count(*) FROM rouse.worker WHERE seen_at > steady_since + interval '2 s' AND seen_at > now() - interval '1 s'")
                        == 3);
        outage.countDown();

        awaitCount(SUCCEEDED, 3);
        assertThat(runs).hasValue(3);
    }

    private Rouse behindProxy() {
        return closing(
                Rouse.builder(pool(config -> config.setJdbcUrl(proxy.url(url)))).build());
    }
}
