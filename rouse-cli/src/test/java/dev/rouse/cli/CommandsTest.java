package dev.rouse.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rouse.JobFilter;
import dev.rouse.JobState;
import dev.rouse.JobType;
import dev.rouse.RawJson;
import dev.rouse.Rouse;
import dev.rouse.StoredJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** {@code migrate}, {@code enqueue} and {@code work} on one database. Each test has a kind of its own. */
class CommandsTest extends DatabaseCommandTest {
    private final String kind = UUID.randomUUID().toString();

    @Test
    void aMissingSchemaSaysWhatToRunAndThatMendsIt() throws Exception {
        assertThat(run(1, "enqueue", kind, "--schema", "Second").err()).contains("rouse migrate --schema Second");
        run(0, "migrate", "--schema", "Second");
        assertThat(run(0, "enqueue", kind, "--schema", "Second").out()).isEqualTo("1\n");
        assertThat(run(0, "migrate", "--print").out()).isEqualTo(Rouse.migrationSql("rouse"));
    }

    @Test
    void aFileAsWindowsSavesItGivesItsJobsInOrder() throws Exception {
        Files.writeString(folder.resolve("jobs"), "\uFEFF{\"n\": \"é\"}\r\n\r\n  \r\n[2]\r\n3");

        assertThat(run(0, "enqueue", kind, "--queue", "mail", "--file", "jobs").out())
                .contains("3 jobs");

        assertThat(jobs()).extracting(job -> job.args().text()).containsExactly("3", "[2]", "{\"n\": \"é\"}");
        assertThat(jobs()).extracting(StoredJob::queue).containsOnly("mail");
    }

    @Test
    void aBadLineIsNamedAndNothingIsEnqueued() throws Exception {
        Files.writeString(folder.resolve("broken"), "{}\r\n".repeat(10_000) + "\n{oops}\n");
        Files.writeString(folder.resolve("latin"), "{}\n\"é\"\n", ISO_8859_1);
        Files.writeString(folder.resolve("array"), "[{}, {}]\n");
        Files.writeString(folder.resolve("pretty"), "[\n  {},\n  {}\n]\n");
        Files.writeString(folder.resolve("endless"), "x".repeat(9 << 20));

        assertThat(run(2, "enqueue", kind, "--file", "broken").err()).contains("Line 10002: args must be valid JSON");
        assertThat(run(2, "enqueue", kind, "--file", "latin").err()).contains("Line 2 is not UTF-8");
        assertThat(run(2, "enqueue", kind, "--file", "array").err()).contains("one JSON array");
        assertThat(run(2, "enqueue", kind, "--file", "pretty").err()).contains("one JSON array");
        assertThat(run(2, "enqueue", kind, "--file", "endless").err()).contains("Line 1 is longer");
        assertThat(jobs()).isEmpty();
    }

    @Test
    void enqueueStoresItsOptionsAndSaysWhenItDropsADuplicate() throws Exception {
        String id = run(
                        0,
                        "enqueue",
                        kind,
                        "--unique-key",
                        "u",
                        "--order-key",
                        kind,
                        "--tenant",
                        "acme",
                        "--delay",
                        "1h")
                .out();
        Run twin = run(0, "enqueue", kind, "--unique-key", "u");

        assertThat(twin.out()).isEqualTo(id);
        assertThat(twin.err()).contains("duplicate");
        assertThat(sql(
                        "SELECT concat_ws(' ', unique_key, order_key, tenant, run_at > now() + '59 min') FROM rouse.jobs WHERE kind = '"
                                + kind + "'"))
                .containsExactly("u " + kind + " acme t");
        assertThat(run(2, "enqueue", kind, "--unique-key", "u", "--file", "-").err())
                .contains("either --unique-key or --file");
    }

    @Test
    void workGivesArgsOnStandardInputAndArgumentsThroughNoShell() throws Exception {
        long id = enqueue("{\"text\": \"$(id) é\"}");

        Run run = work(0, "sh", "-c", "cat; echo \"$ROUSE_JOB_ID $0\"", "@file; $HOME");

        assertThat(run.out()).isEqualTo("{\"text\": \"$(id) é\"}\n" + id + " @file; $HOME\n");
        assertThat(jobs()).extracting(StoredJob::state).containsExactly(JobState.SUCCEEDED);
    }

    @Test
    void aFailureKeepsTheEndOfAFloodOfErrorsThoughLargeArgsGoUnread() throws Exception {
        enqueue("\"" + "x".repeat(3 << 20) + "\"");

        work(0, "sh", "-c", "seq 100000 >&2; echo the cause >&2; exit 3");

        assertThat(jobs().get(0).state()).isEqualTo(JobState.DEAD);
        assertThat(jobs().get(0).errors().get(0).message())
                .startsWith("Exit status 3: ")
                .endsWith("100000\nthe cause");
    }

    @Test
    void aProgramThatCannotStartStopsTheWorkerAndUsesNoAttempt() throws Exception {
        enqueue("{}");

        assertThat(work(1, "./absent").err()).contains("./absent");

        assertThat(jobs().get(0))
                .extracting(StoredJob::state, StoredJob::attempt)
                .containsExactly(JobState.READY, 0);
    }

    @Test
    void workMentionsOnlyThePausedQueuesInWhichItsJobsWait() throws Exception {
        List<String> queues = List.of(kind + "-ours", kind + "-unrelated");
        queues.forEach(rouse::pause);
        rouse.enqueue(
                JobType.of(kind, Integer.class).queue(queues.getFirst()).job(1).delay(Duration.ofHours(1)));

        assertThat(work(0, "true").err()).contains("-ours is paused").doesNotContain("-unrelated");
        queues.forEach(rouse::resume);
    }

    @Test
    void cancellingEndsTheProgramsChildrenAndSigtermLetsAJobFinish() throws Exception {
        long cancelled = enqueue("600");
        Path pid = folder.resolve("pid");
        try (Run worker =
                start("work", "--kind", kind, "--", "sh", "-c", "read s; sleep $s & echo $! > p; mv p pid; wait")) {
            await().atMost(PATIENCE).until(() -> Files.exists(pid));
            ProcessHandle child = ProcessHandle.of(
                            Long.parseLong(Files.readString(pid).strip()))
                    .orElseThrow();
            Files.delete(pid);
            rouse.cancel(cancelled);
            await().atMost(PATIENCE).until(() -> child.info().command().isEmpty());

            enqueue("1");
            await().atMost(PATIENCE).until(() -> Files.exists(pid));
        }

        assertThat(jobs()).extracting(StoredJob::state).containsExactly(JobState.SUCCEEDED, JobState.CANCELLED);
    }

    @Test
    void noErrorShowsAPassword() throws Exception {
        String host = "127.0.0.1:" + server.port();
        for (String url : List.of(
                "postgres://postgres:hunter2@" + host + "/postgres",
                "postgres://postgres:hunter2/x@" + host,
                "jdbc:postgresql://127.0.0.1:port/postgres?password=hunter2")) {
            Run run = start("migrate", "--url", url);
            assertThat(run.status()).isNotZero();
            assertThat(run.err()).startsWith("rouse: ").doesNotContain("hunter2");
        }
        assertThat(run(2, "migrate", "postgres://me:hunter2@" + host).err()).doesNotContain("hunter2");
    }

    private long enqueue(String json) {
        return rouse.enqueue(
                        JobType.of(kind, RawJson.class).job(new RawJson(json)).maxAttempts(1))
                .id();
    }

    private List<StoredJob> jobs() {
        return rouse.list(JobFilter.all().kind(kind), 100);
    }

    private Run work(int status, String... command) throws IOException {
        List<String> args = new ArrayList<>(List.of("work", "--kind", kind, "--until-empty", "--"));
        args.addAll(List.of(command));
        return run(status, args.toArray(String[]::new));
    }
}
