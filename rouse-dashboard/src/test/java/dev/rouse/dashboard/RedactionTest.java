package dev.rouse.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rouse.Enqueued;
import dev.rouse.Interceptor;
import dev.rouse.Job;
import dev.rouse.JobFilter;
import dev.rouse.Message;
import dev.rouse.RawJson;
import dev.rouse.Rouse;
import dev.rouse.Schedule;
import dev.rouse.dashboard.support.DashboardTest;
import dev.rouse.dashboard.support.Visitor;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RedactionTest extends DashboardTest {
    private List<String> pages;

    @BeforeEach
    void storeSecrets() {
        long job = enqueue(email("{\"a\":\"secret-args\"}").metadata("token", "secret-metadata"));
        work(running -> running.setResult(running.step("sign", String.class, () -> "secret-step") + " secret-result"));
        long message = rouse.messages("events")
                .send(Message.of("secret-body").header("token", "secret-header"))
                .id();
        rouse.schedules().set(Schedule.every("daily", Duration.ofDays(1), email("[\"secret-schedule\"]")));
        pages = List.of("jobs", "more-jobs", "jobs?kind=message", "job?id=" + job, "job?id=" + message, "schedules");
    }

    @Test
    void theHookCoversAllOfAJobsData() throws Exception {
        Visitor visitor =
                visit(dashboard().redact((kind, json) -> new RawJson(json.text().replace("secret", kind))));

        assertThat(html(visitor))
                .doesNotContain("secret")
                .contains(
                        "email-args",
                        "email-metadata",
                        "email-step",
                        "email-result",
                        "email-schedule",
                        "message-body",
                        "message-header");
    }

    @Test
    void aHookThatFailsHides() throws Exception {
        Visitor throwing = visit(dashboard().redact((_, json) -> {
            throw new IllegalStateException(json.text());
        }));

        assertThat(html(throwing)).doesNotContain("secret").contains(">hidden<");
        assertThat(html(visit(dashboard().redact((_, _) -> null)))).doesNotContain("secret");
    }

    @Test
    void hiddenArgsCannotBeSearched() throws Exception {
        Visitor visitor = visit(dashboard().redact((_, _) -> new RawJson("{}")));

        assertThat(visitor.get("jobs").select("[name=args]")).isEmpty();
        for (String page : List.of("jobs", "more-jobs", "job-count", "dead", "confirm")) {
            assertThat(Visitor.status(visitor.get(page + "?change=delete&args=secret")))
                    .as(page)
                    .isEqualTo(400);
        }
        Document question = visitor.get("confirm?change=delete");
        question.select("#change").attr("action", "./change-jobs?change=delete&at=2100-01-01T00:00Z&args=secret");
        assertThat(Visitor.status(visitor.press(question, "Yes, delete them"))).isEqualTo(400);
        assertThat(rouse.count(JobFilter.all())).isEqualTo(2);
    }

    @Test
    void withAHookErrorsKeepOnlyTheirClassesAndFrames() throws Exception {
        long dead = storeErrors();
        Visitor visitor = visit(dashboard().redact((_, _) -> new RawJson("{}")));

        soon().until(() -> visitor.get("").text().contains("failing_schedule"));
        assertThat(html(visitor)).doesNotContain("secret");
        assertThat(visitor.get("job?id=" + dead).text())
                .contains(
                        "java.lang.IllegalStateException: (hidden)",
                        "Caused by: java.io.IOException: (hidden)",
                        "at dev.rouse.dashboard.RedactionTest");
        assertThat(Visitor.status(visitor.get("jobs?kind=email&error=guess"))).isEqualTo(400);
        Document question = visitor.follow(visitor.get("dead"), "Redrive…");
        assertThat(Visitor.notice(visitor.press(question, "Yes, retry them"))).isEqualTo("Retried 2 jobs.");
    }

    @Test
    void errorsCanBeShownByKind() throws Exception {
        storeErrors();
        Visitor shown = visit(dashboard().redact((_, _) -> new RawJson("{}")).showErrors("email"::equals));
        Visitor failing = visit(dashboard().showErrors(_ -> {
            throw new IllegalStateException();
        }));

        assertThat(html(shown)).contains("secret-one", "secret-cause", "secret-tick");
        assertThat(shown.follow(shown.get("dead"), "Redrive…").select("h1").text())
                .isEqualTo("Retry 1 job?");
        assertThat(Visitor.status(shown.get("jobs?error=guess"))).isEqualTo(400);
        assertThat(html(failing)).doesNotContain("secret-one", "secret-cause", "secret-tick");
    }

    @Test
    void runningAScheduleShowsOnlyTheOutlineOfItsError() throws Exception {
        rouse = closing(Rouse.builder(pool)
                .interceptor(new Interceptor() {
                    @Override
                    public List<Enqueued> enqueue(List<Job<?>> jobs, Enqueueing next) {
                        throw new IllegalArgumentException("secret-refusal");
                    }
                })
                .build());
        Visitor hidden = visit(dashboard().redact((_, _) -> new RawJson("{}")));
        Visitor shown = visit(dashboard());

        assertThat(hidden.press(hidden.get("schedules"), "Run now").html())
                .contains("java.lang.IllegalArgumentException: (hidden)")
                .doesNotContain("secret");
        assertThat(shown.press(shown.get("schedules"), "Run now").text()).contains("secret-refusal");
    }

    @Test
    void theDeadPageSaysWhenMergedGroupsMayNotBeAll() throws Exception {
        Visitor visitor = visit(dashboard().redact((_, _) -> new RawJson("{}")));
        storeErrors();
        assertThat(visitor.get("dead").text()).doesNotContain("there may be more");

        enqueue(100, email("{}").maxAttempts(1));
        work(job -> {
            // In letters, since errors that differ only in a number are one group.
            throw new IllegalStateException("%c%c".formatted('k' + (int) job.id() / 10, 'k' + (int) job.id() % 10));
        });

        Document page = visitor.get("dead");
        assertThat(page.select("tbody tr")).hasSize(1);
        assertThat(page.text()).contains("there may be more");
    }

    /** Returns the id of one of two jobs that died of different errors. */
    private long storeErrors() throws SQLException {
        rouse.messages("events").purge(); // or it would stay ready
        long dead = enqueue(email("{}").maxAttempts(1));
        enqueue(email("{}").maxAttempts(1));
        work(job -> {
            throw new IllegalStateException(
                    job.id() == dead ? "secret-one" : "secret-two", new IOException("secret-cause\n\tat secret line"));
        });
        sql("UPDATE rouse.schedule SET failures = 8, error = 'secret-tick'");
        pages = List.of("", "jobs", "dead", "job?id=" + dead, "schedules");
        return dead;
    }

    private String html(Visitor visitor) throws IOException {
        StringBuilder html = new StringBuilder();
        for (String page : pages) {
            html.append(visitor.get(page).html());
        }
        return html.toString();
    }
}
