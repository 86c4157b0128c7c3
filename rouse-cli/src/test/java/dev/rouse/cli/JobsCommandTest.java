package dev.rouse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rouse.Handler;
import dev.rouse.Job;
import dev.rouse.JobFilter;
import dev.rouse.JobState;
import dev.rouse.JobType;
import dev.rouse.RawJson;
import dev.rouse.StoredJob;
import dev.rouse.Worker;
import dev.rouse.Workflow;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** {@code jobs} and {@code workflows}. Each test has a queue of its own. */
class JobsCommandTest extends DatabaseCommandTest {
    private final String queue = UUID.randomUUID().toString();
    private final JobType<RawJson> type =
            JobType.of("mail", RawJson.class).queue(queue).maxAttempts(1);
    private final JobFilter ours = JobFilter.all().queue(queue);

    @Test
    void listFiltersAndPages() throws Exception {
        long first = enqueue("{\"order\": 42, \"price\": 0.10000000000000000001}");
        long second = rouse.enqueue(job("{\"order\": 420}").tenant("acme").delay(Duration.ofHours(1)))
                .id();

        assertThat(listed("--args", "{\"order\": 42}", "--since", "1h")).containsExactly(first);
        assertThat(listed("--key", "acme", "--state", "Scheduled,dead", "--kind", "mail"))
                .containsExactly(second);
        assertThat(listed("--until", "2020-01-01T00:00:00Z")).isEmpty();
        assertThat(run(0, "jobs", "--queue", queue, "--limit", "1").err()).contains("--before " + second);
        assertThat(run(0, "jobs", "--queue", queue, "--before", "" + second, "--json")
                        .out())
                .contains("0.10000000000000000001")
                .doesNotContain("\"order\": 420");
    }

    @Test
    void aSearchThatIsCutOffSaysWhereToGoOn() throws Exception {
        rouse.enqueueAll(Collections.nCopies(600, job("{}")));

        assertThat(run(5, "jobs", "list", "--args", "absent", "--timeout", "0").err())
                .contains("cut off", "--before");
    }

    @Test
    void showTellsWhyAJobWaitsAndWhatBecameOfAnother() throws Exception {
        long dead = rouse.enqueue(job("1").orderKey(queue)).id();
        workOff(1, job -> {
            job.step("charge", Integer.class, () -> 7);
            throw new IllegalStateException("declined");
        });
        String blocked = "" + rouse.enqueue(job("2").orderKey(queue)).id();

        assertThat(run(0, "jobs", "show", "" + dead).out())
                .containsSubsequence(
                        "Enqueued", "Step 'charge' done: 7", "Attempt 1 failed", "declined", "JobsCommandTest", "Dead");
        assertThat(run(0, "jobs", "show", blocked).out())
                .contains("Why it is not running", "job " + dead + ", which is dead");
        assertThat(json("jobs", "show", blocked).at("/obstacles/0/type").asString())
                .isEqualTo("order_key");
        run(3, "jobs", "show", "0");
    }

    @Test
    void usersTextCannotSteerTheTerminalAndKeepsItsValueInJson() throws Exception {
        String text = "\u009b2J" + Character.toString(0x202E);
        String id = "" + enqueue("\"" + text + "\"");
        workOff(1, _ -> {
            throw new IllegalStateException("\033]0;title\007" + text + "\rState: fine");
        });

        for (Run run : List.of(
                start("jobs", "show", id),
                start("jobs", "--queue", queue),
                start("jobs", "errors", "--queue", queue))) {
            assertThat(ended(0, run).out())
                    .contains("\\u202e")
                    .matches("[ -~\n…]+")
                    .doesNotContain("\nState: fine");
        }
        assertThat(json("jobs", "show", id).get("args").asString()).isEqualTo(text);
    }

    @Test
    void deadJobsAreGroupedAndOneGroupIsRedriven() throws Exception {
        List.of("1", "2", "\"other\"").forEach(this::enqueue);
        workOff(3, job -> {
            throw new IllegalStateException(
                    job.args().text().length() == 1 ? "No answer " + job.args() : "Bad address");
        });

        JsonNode largest = json("jobs", "errors", "--queue", queue).get(0);
        assertThat(largest.at("/count/jobs").asInt()).isEqualTo(2);
        assertThat(json("jobs", "redrive", "--like", largest.get("latest_job").asString(), "--yes")
                        .get("changed")
                        .asInt())
                .isEqualTo(2);
        assertThat(run(0, "jobs", "count", "--queue", queue, "--state", "dead").out())
                .isEqualTo("1\n");
    }

    @Test
    void namedJobsChangeWithNoQuestionAndTheStatusTellsWhyNot() throws Exception {
        String id = "" + enqueue("{}");

        assertThat(run(4, "jobs", "retry", id).err()).contains("is ready and stays so");
        assertThat(run(3, "jobs", "cancel", id, "0").out()).contains("1 job cancelled");
        run(4, "jobs", "redrive", id);
        run(0, "jobs", "retry", id);
        run(0, "jobs", "delete", id);
        assertThat(rouse.count(ours)).isZero();
    }

    @Test
    void aBulkChangeThatMayBeASlipIsRefused() throws Exception {
        enqueue("{}");

        assertThat(run(2, "jobs", "delete", "--queue", queue).err()).contains("would delete 1 job", "--yes");
        assertThat(run(2, "jobs", "delete", "--yes").err()).contains("--all");
        assertThat(run(2, "jobs", "retry", "--queue", queue, "--yes").err()).contains("cancelled jobs would run too");
        run(2, "jobs", "--queue", "another", "delete", "--all", "--yes");
        assertThat(rouse.count(ours)).isOne();
    }

    @Test
    void aBulkChangeAsksAndSparesWhatArrivesMeanwhile() throws Exception {
        enqueue("1");
        ended(4, onTerminal("jobs", "delete", "--queue", queue).input("\n"));

        try (Run run = onTerminal("jobs", "delete", "--queue", queue)) {
            await().atMost(PATIENCE).until(() -> run.out().contains("Delete 1 job?"));
            long newcomer = enqueue("2");
            ended(0, run.input("y\n"));
            assertThat(rouse.list(ours, 5)).extracting(StoredJob::id).containsExactly(newcomer);
        }
    }

    @Test
    void aDeletionSparesAJobThatHasDiedMeanwhile() throws Exception {
        Handler<RawJson> failing = _ -> {
            throw new IllegalStateException("declined");
        };
        long late = rouse.enqueue(job("1").delay(Duration.ofHours(1))).id();
        enqueue("2");
        workOff(1, failing);

        try (Run run = onTerminal("jobs", "delete", "--queue", queue, "--state", "dead")) {
            await().atMost(PATIENCE).until(() -> run.out().contains("Delete 1 job?"));
            rouse.retry(late);
            workOff(2, failing);
            ended(0, run.input("y\n"));
        }
        assertThat(rouse.list(ours, 5)).extracting(StoredJob::id).containsExactly(late);
    }

    @Test
    void aDeletionAsksAgainIfMoreJobsHaveBecomeReady() throws Exception {
        long late = rouse.enqueue(job("1").delay(Duration.ofHours(1))).id();
        enqueue("2");

        try (Run run = onTerminal("jobs", "delete", "--queue", queue, "--state", "ready")) {
            await().atMost(PATIENCE).until(() -> run.out().contains("Delete 1 job?"));
            rouse.retry(late);
            assertThat(ended(4, run.input("y\nn\n")).out()).contains("Delete 2 jobs?");
        }
        assertThat(rouse.count(ours)).isEqualTo(2);
    }

    @Test
    void aWorkflowShowsWhatEachJobWaitsFor() throws Exception {
        String id = ""
                + rouse.enqueue(Workflow.builder("order")
                                .job("pay", job("1"))
                                .job("ship", job("2"), "pay")
                                .build())
                        .id();

        assertThat(run(0, "workflows", "show", id).out()).containsPattern("ship +blocked +pay");
        run(0, "jobs", "cancel", "--workflow", id, "--yes");
        assertThat(json("workflows").at("/0/cancelled").asInt()).isEqualTo(2);
        run(3, "workflows", "show", "0");
    }

    private Job<RawJson> job(String args) {
        return type.job(new RawJson(args));
    }

    private long enqueue(String args) {
        return rouse.enqueue(job(args)).id();
    }

    private List<Long> listed(String... filters) throws IOException {
        return json(Stream.concat(Stream.of("jobs", "list", "--queue", queue), Stream.of(filters))
                        .toArray(String[]::new))
                .valueStream()
                .map(job -> job.get("id").asLong())
                .toList();
    }

    private void workOff(int deaths, Handler<RawJson> handler) {
        try (Worker _ = rouse.worker().queues(queue).handle(type, handler).start()) {
            await().atMost(PATIENCE).until(() -> rouse.count(ours.state(JobState.DEAD)) == deaths);
        }
    }
}
