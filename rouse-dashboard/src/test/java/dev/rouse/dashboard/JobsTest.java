package dev.rouse.dashboard;

import static dev.rouse.dashboard.support.Visitor.notice;
import static dev.rouse.dashboard.support.Visitor.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rouse.EnqueuedWorkflow;
import dev.rouse.Handler;
import dev.rouse.JobFilter;
import dev.rouse.JobState;
import dev.rouse.PermanentFailureException;
import dev.rouse.RawJson;
import dev.rouse.StoredJob;
import dev.rouse.Workflow;
import dev.rouse.dashboard.support.DashboardTest;
import dev.rouse.dashboard.support.Spy;
import dev.rouse.dashboard.support.Visitor;
import jakarta.servlet.http.HttpServlet;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobsTest extends DashboardTest {
    private static final Handler<RawJson> FAILING = _ -> {
        throw new PermanentFailureException("no");
    };

    private final Semaphore batches = new Semaphore(0);

    @ParameterizedTest
    @CsvSource({
        "state=scheduled, 2",
        "state=ready&state=scheduled, 3 2 1",
        "queue=other, 3",
        "kind=email&queue=mail&key=&args=, 2 1",
        "key=acme, 1",
        "args=ADA, 1",
        "args=%7B%22n%22:2%7D, 2",
        "from=2020-01-01T00:00, 3 2 1",
        "until=2020-01-01T00:00:00Z, ''"
    })
    void filtersAreInTheUrl(String query, String ids) throws IOException {
        enqueue(email("{\"to\":\"ada\"}").tenant("acme"));
        enqueue(email("{\"n\":2}").delay(Duration.ofHours(1)));
        enqueue(email("{}").queue("other"));
        Document page = operator.get("jobs?" + query);

        assertThat(String.join(" ", ids(page))).isEqualTo(ids);
        assertThat(ids(operator.press(page, "Search"))).isEqualTo(ids(page));
    }

    @ParameterizedTest
    @CsvSource({
        "jobs?state=late, 400",
        "jobs?from=yesterday, 400",
        "jobs?before=x, 400",
        "jobs?key=a&key=b, 400",
        "jobs?kind=%00, 400",
        "jobs?from=%2B99999-01-01T00:00, 400",
        "job, 400",
        "job?id=99999999999999999999, 400",
        "queue?name=%0A, 400",
        "confirm?change=delete&selected=yes, 400",
        "confirm?change=explode, 400",
        "confirm?change=delete&at=soon, 400",
        "job?id=7, 404",
        "workflow?id=7, 404",
        "jobs/7, 404"
    })
    void badInputGetsAMessage(String link, int expected) throws IOException {
        Document page = operator.get(link);

        assertThat(status(page)).isEqualTo(expected);
        assertThat(page.select("h1 + p").text()).isNotEmpty();
    }

    @Test
    void aDatabaseThatFailsGetsAMessage() throws Exception {
        sql("DROP SCHEMA rouse CASCADE");

        assertThat(status(operator.get(""))).isEqualTo(503);
        assertThat(operator.get("jobs").text()).contains("migrate");
    }

    @Test
    void pagesCoverAllJobsOnce() throws IOException {
        enqueue(120, email("{}"));
        Document first = operator.get("jobs?queue=mail");
        Document second = operator.follow(first, "Older →");
        Document third = operator.follow(second, "Older →");

        assertThat(Stream.of(first, second, third).flatMap(page -> ids(page).stream()))
                .hasSize(120)
                .doesNotHaveDuplicates();
        assertThat(third.select("[rel=next]")).isEmpty();
        assertThat(operator.refresh(first.select(".matches [hx-get]").attr("hx-get"))
                        .text())
                .isEqualTo("120 jobs");
    }

    @Test
    void estimatesSayThatTheyAre() throws IOException {
        enqueue(30_000, email("{}"));

        assertThat(operator.get("").select("#queues").text()).contains("~30,000", "marks an estimate");
        assertThat(operator.get("job-count").text()).isEqualTo("About 30,000 jobs (an estimate)");
        Document question = operator.get("confirm?change=delete");
        assertThat(question.select("h1").text()).isEqualTo("Delete about 30,000 jobs (an estimate)?");
        assertThat(operator.refresh(question.select("#count").attr("hx-get"))
                        .select("h1")
                        .text())
                .isEqualTo("Delete 30,000 jobs?");
    }

    @Test
    void aJobShowsItsStoryAndCanBeRetried() throws IOException {
        long id = enqueue(email("{\"cents\":12345678901234567890}"));
        work(job -> {
            job.step("render", Integer.class, () -> 42);
            throw new PermanentFailureException("No such mailbox");
        });
        Document page = operator.get("job?id=" + id);

        assertThat(page.select(".timeline strong").eachText())
                .containsExactly("Enqueued", "Last attempt started", "Step “render” done", "Attempt 1 failed", "Died");
        assertThat(page.text()).contains("12345678901234567890", "No such mailbox", "at dev.rouse.dashboard.JobsTest");
        assertThat(notice(operator.press(page, "Retry"))).isEqualTo("Retried job 1.");
        assertThat(notice(operator.press(page, "Retry"))).startsWith("Could not retry job 1");
        assertThat(notice(operator.get("job?id=" + id))).isEmpty();
        operator.press(operator.get("job?id=" + id), "Cancel");
        assertThat(state(id)).isEqualTo(JobState.CANCELLED);
        assertThat(operator.press(page, "Delete").title()).startsWith("Jobs");
        assertThat(rouse.find(id)).isEmpty();
    }

    @Test
    void eachReasonToWaitComesWithItsMend() throws IOException {
        long id = enqueue(email("{}").delay(Duration.ofHours(1)));
        rouse.pause("mail");
        Document page = operator.get("job?id=" + id);
        assertThat(reasons(page)).containsExactly("Its time has not come", "Its queue is paused", "No worker takes it");

        page = operator.press(operator.press(page, "Run now"), "Resume the queue");

        assertThat(reasons(page)).containsExactly("No worker takes it");
    }

    @Test
    void aJobBehindADeadParentOffersToRetryThat() throws IOException {
        EnqueuedWorkflow chain = rouse.enqueue(Workflow.chain("two", List.of(email("{}"), email("{}"))));
        long parent = chain.jobIds().get("0");
        rouse.worker()
                .handle(EMAIL, _ -> {
                    rouse.pause("mail");
                    throw new PermanentFailureException("no");
                })
                .start();
        soon().until(() -> state(parent) == JobState.DEAD);

        operator.press(operator.get("job?id=" + chain.jobIds().get("1")), "Retry job " + parent);

        assertThat(state(parent)).isEqualTo(JobState.READY);
    }

    @Test
    void deadJobsAreRedrivenByGroup() throws IOException {
        enqueue(5, email("{}"));
        work(job -> {
            throw new PermanentFailureException(
                    job.id() <= 3 ? "Timed out after " + job.id() + " ms" : "No such mailbox");
        });
        Document question = operator.follow(operator.get("dead"), "Redrive…");
        assertThat(question.select("h1").text()).isEqualTo("Retry 3 jobs?");

        Document after = operator.press(question, "Yes, retry them");

        assertThat(notice(after)).isEqualTo("Retried 3 jobs.");
        assertThat(after.select("code.error").text())
                .endsWith("No such mailbox")
                .doesNotContain("Timed out");
    }

    @Test
    void aBulkChangeSparesJobsThatAreNewerThanTheQuestion() throws IOException {
        enqueue(3, email("{}"));
        long other = enqueue(email("{}").queue("other"));
        Document question = operator.follow(operator.get("jobs?queue=mail"), "Delete all…");
        long newer = enqueue(email("{}"));

        assertThat(question.select("h1").text()).isEqualTo("Delete 3 jobs?");
        assertThat(notice(operator.press(question, "Yes, delete them"))).isEqualTo("Deleted 3 jobs.");
        assertThat(rouse.list(JobFilter.all(), 9)).extracting(StoredJob::id).containsExactly(newer, other);
    }

    @Test
    void aDeletionAsksAgainIfMoreJobsHaveBecomeReady() throws IOException {
        long late = enqueue(email("{}").delay(Duration.ofHours(1)));
        enqueue(email("{}"));
        Document question = operator.get("confirm?change=delete&state=ready");
        rouse.retry(late);

        Document again = operator.press(question, "Yes, delete them");

        assertThat(notice(again)).startsWith("Nothing was deleted");
        assertThat(again.select("h1").text()).isEqualTo("Delete 2 jobs?");
        assertThat(notice(operator.press(again, "Yes, delete them"))).isEqualTo("Deleted 2 jobs.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"state=dead", "state=dead&state=blocked"})
    void aJobThatDiesAsTheDeletionBeginsIsSpared(String states) throws Exception {
        long late = enqueue(email("{}").delay(Duration.ofHours(1)));
        enqueue(email("{}"));
        work(FAILING);
        Spy spy = (method, _) -> {
            if (method.equals("deleteAll") && state(late) == JobState.SCHEDULED) {
                rouse.retry(late);
                work(FAILING);
            }
        };
        Visitor visitor = visit(Dashboard.builder(spy.on(rouse)).access(_ -> Access.OPERATOR));

        Document after = visitor.press(visitor.get("confirm?change=delete&" + states), "Yes, delete them");

        soon().until(() -> !visitor.get(after.location()).text().contains("Working on it"));
        assertThat(rouse.list(JobFilter.all(), 9)).extracting(StoredJob::id).containsExactly(late);
    }

    @Test
    void aLongChangeGoesOnAndShowsItsProgress() throws Exception {
        Visitor visitor = visit(withSlowBatches());
        Document progress = deleteAll(visitor);
        assertThat(progress.text()).contains("Working on it");

        batches.release();
        soon().untilAsserted(() ->
                assertThat(visitor.get(progress.location()).text()).contains("Deleted 2,000 jobs so far."));
        assertThat(visitor.get("").text()).contains("See the progress");
        assertThat(operator.get("progress?" + URI.create(progress.location()).getRawQuery())
                        .text())
                .contains("This node does not know");

        batches.release(9);
        soon().untilAsserted(() ->
                assertThat(visitor.get(progress.location()).text()).contains("Done Deleted 5,000 jobs."));
    }

    @Test
    void aLongChangeCanBeStopped() throws Exception {
        Visitor visitor = visit(withSlowBatches());
        Document progress = visitor.press(deleteAll(visitor), "Stop");
        batches.release(9);

        soon().untilAsserted(() -> assertThat(visitor.get(progress.location()).text())
                .contains("Deleted 2,000 jobs, and was then stopped."));
        assertThat(rouse.count(JobFilter.all())).isEqualTo(3_000);
    }

    @Test
    void destroyingTheServletStopsAChange() throws Exception {
        HttpServlet servlet = withSlowBatches().build();
        Visitor visitor = new Visitor(closing(dev.rouse.dashboard.support.Container.jetty(servlet, "", "/*"))
                .uri("/"));
        Document progress = deleteAll(visitor);

        Thread destroying = Thread.ofPlatform().start(servlet::destroy);
        soon().until(() -> destroying.getState() == Thread.State.TIMED_WAITING);
        batches.release(9);
        destroying.join();

        assertThat(visitor.get(progress.location()).text()).contains("was then stopped");
    }

    private Document deleteAll(Visitor visitor) throws IOException {
        enqueue(5_000, email("{}"));
        return visitor.press(visitor.get("confirm?change=delete"), "Yes, delete them");
    }

    /** Each batch of a deletion needs a permit to report. */
    private Dashboard.Builder withSlowBatches() {
        Spy spy = (method, arguments) -> {
            if (method.equals("deleteAll")) {
                LongConsumer progress = (LongConsumer) arguments[1];
                arguments[1] = (LongConsumer) done -> {
                    batches.acquireUninterruptibly();
                    progress.accept(done);
                };
            }
        };
        return Dashboard.builder(spy.on(rouse)).access(_ -> Access.OPERATOR);
    }

    private static List<String> ids(Document page) {
        return page.select("tbody [name=id]").eachAttr("value");
    }

    private static List<String> reasons(Document page) {
        return page.select("#why h3").eachText();
    }
}
