package dev.rouse.dashboard;

import static dev.rouse.dashboard.support.Visitor.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.rouse.EnqueuedWorkflow;
import dev.rouse.Job;
import dev.rouse.JobState;
import dev.rouse.JobType;
import dev.rouse.Limit;
import dev.rouse.PermanentFailureException;
import dev.rouse.RawJson;
import dev.rouse.Schedule;
import dev.rouse.Workflow;
import dev.rouse.dashboard.support.Container;
import dev.rouse.dashboard.support.DashboardTest;
import dev.rouse.dashboard.support.Shop;
import dev.rouse.dashboard.support.Visitor;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.security.Principal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jsoup.Connection;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class SafetyTest extends DashboardTest {
    /** Spring Security's interface, in so far as it matters. */
    public interface CsrfToken {
        String getParameterName();

        String getToken();
    }

    private record SpringToken(String getParameterName, String getToken) implements CsrfToken {}

    @BeforeEach
    void haveAQueue() {
        enqueue(email("{}"));
    }

    @Test
    void withoutARuleEverythingIsRefused() throws Exception {
        Visitor visitor = visit(Dashboard.builder(rouse));

        for (String link : List.of("", "jobs", "dashboard.css", "nowhere")) {
            assertThat(status(visitor.get(link))).isEqualTo(403);
        }
        assertThat(status(visitor.request("pause-queue?name=mail").post())).isEqualTo(403);
        assertThat(visitor.get("").text()).contains("no access rule", ".access(");
    }

    @Test
    void aRuleThatSaysNoOrFailsRefuses() throws Exception {
        List<Function<HttpServletRequest, Access>> rules =
                List.of(_ -> Access.NONE, _ -> null, _ -> Access.valueOf("broken"));
        for (Function<HttpServletRequest, Access> rule : rules) {
            Document page = visit(Dashboard.builder(rouse).access(rule)).get("");
            assertThat(status(page)).isEqualTo(403);
            assertThat(page.text()).doesNotContain("mail", "broken");
        }
    }

    @Test
    void aViewerSeesEveryPageWithNoAction() throws Exception {
        Visitor viewer = visit(Dashboard.builder(rouse).access(_ -> Access.VIEWER));
        for (String link : Shop.open(rouse).values()) {
            Document page = viewer.refresh(link);
            assertThat(status(page)).as(link).isEqualTo(200);
            assertThat(page.select("form[method=post] button, .page a[href*=confirm], [type=checkbox]"))
                    .as(link)
                    .isEmpty();
        }
    }

    @Test
    void aViewerCannotActEvenWithAGoodForm() throws Exception {
        AtomicReference<Access> access = new AtomicReference<>(Access.OPERATOR);
        Visitor visitor = visit(Dashboard.builder(rouse).access(_ -> access.get()));
        Document queues = visitor.get("queues");
        access.set(Access.VIEWER);

        assertRefused(visitor.submission(queues, "Pause"), 403);
    }

    @Test
    void onlyAPostActs() throws IOException {
        assertRefused(pause().method(Connection.Method.GET), 404);
        assertRefused(pause().method(Connection.Method.PUT), 405);
    }

    @Test
    void aPostNeedsTheTokenOfItsCookie() throws IOException {
        Document queues = operator.get("queues");
        assertRefused(new Visitor(operator.base()).submission(queues, "Pause"), 403);
        queues.select("[name=rouse-csrf]").val("0".repeat(32));
        assertRefused(operator.submission(queues, "Pause"), 403);
        queues.select("[name=rouse-csrf]").remove();
        assertRefused(operator.submission(queues, "Pause"), 403);
    }

    @ParameterizedTest
    @CsvSource({
        "Sec-Fetch-Site, cross-site",
        "Sec-Fetch-Site, same-site",
        "Origin, http://other.example",
        "Origin, null"
    })
    void aPostFromAnotherOriginIsRefused(String header, String value) throws IOException {
        assertRefused(pause().header(header, value), 403);
    }

    @Test
    void aPostPassesAProxyThatChangesTheHost() throws IOException {
        String origin = "https://jobs.example";
        assertThat(pause().header("Origin", origin)
                        .header("Sec-Fetch-Site", "same-origin")
                        .execute()
                        .statusCode())
                .isEqualTo(200);
        rouse.resume("mail");
        operator.press(operator.get("queues"), "Resume");
        assertThat(pause().header("Origin", origin)
                        .header("X-Forwarded-Host", "jobs.example, inner")
                        .execute()
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void aFormFromOneNodeWorksOnAnother() throws Exception {
        Visitor other = visit(dashboard());
        Document queues = operator.get("queues");
        queues.setBaseUri(other.base().toString());

        assertThat(Visitor.notice(operator.press(queues, "Pause"))).startsWith("Paused");
    }

    @Test
    void formsCarrySpringSecuritysToken() throws Exception {
        Visitor visitor = visit(Dashboard.builder(rouse).access(request -> {
            request.setAttribute("_csrf", new SpringToken("_token", "from-spring"));
            return Access.OPERATOR;
        }));

        for (String link : List.of("", "queues", "limit", "messages", "job?id=1", "confirm?change=delete")) {
            assertThat(visitor.get(link).select("form[method=post]"))
                    .isNotEmpty()
                    .allSatisfy(form ->
                            assertThat(form.select("[name=_token]").val()).isEqualTo("from-spring"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "//other.example/",
                "https://other.example/",
                "javascript:alert(1)",
                ".//other.example",
                "./jobs?a=\r\nX: y"
            })
    void theWayBackStaysInTheDashboard(String back) throws IOException {
        Document queues = operator.get("queues");
        queues.select("[name=back]").val(back);

        assertThat(operator.submission(queues, "Pause")
                        .followRedirects(false)
                        .execute()
                        .header("Location"))
                .isEqualTo("./");
    }

    @Test
    void everyAnswerHasAStrictPolicy() throws IOException {
        for (String link : List.of("", "nowhere", "icon.svg")) {
            assertThat(operator.request(link).execute().header("Content-Security-Policy"))
                    .contains("default-src 'none'", "frame-ancestors 'none'")
                    .doesNotContain("unsafe");
        }
    }

    @Test
    void usersTextIsEscapedEverywhere() throws IOException {
        String markup = "'\"><blink>";
        JobType<RawJson> type = JobType.of(markup, RawJson.class).queue(markup);
        Job<RawJson> job =
                type.job(new RawJson("[\"<blink>\"]")).metadata(markup, markup).tenant(markup);
        EnqueuedWorkflow workflow = rouse.enqueue(Workflow.builder(markup)
                .job(markup, job)
                .job("child", job, markup)
                .build());
        long id = workflow.jobIds().get(markup);
        rouse.schedules().set(Schedule.every(markup, Duration.ofDays(1), job));
        rouse.setLimit(Limit.onQueue(markup).concurrency(1));
        rouse.worker()
                .handle(type, running -> {
                    running.step(markup, String.class, () -> markup);
                    throw new PermanentFailureException(markup);
                })
                .start();
        soon().until(() -> state(id) == JobState.DEAD);

        String encoded = URLEncoder.encode(markup, UTF_8);
        for (String link : List.of(
                "",
                "jobs?args=" + encoded,
                "jobs",
                "dead",
                "queues",
                "workers",
                "schedules",
                "workflows",
                "queue?name=" + encoded,
                "job?id=" + id,
                "job?id=" + (id + 1),
                "job?id=" + encoded,
                "workflow?id=" + workflow.id(),
                "confirm?change=retry&kind=" + encoded)) {
            Document page = operator.refresh(link);
            assertThat(page.html()).as(link).contains("blink");
            assertThat(page.select("blink")).as(link).isEmpty();
        }
    }

    @Test
    void eachActionLeavesOneLineThatCannotBeForged() throws Exception {
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        var logger = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("dev.rouse.dashboard.actions");
        log.start();
        logger.addAppender(log);
        closing(() -> logger.detachAppender(log));
        Visitor visitor = new Visitor(closing(Container.jetty(signedIn("ada\"\nINFO\u2028"), "", "/*"))
                .uri("/"));

        visitor.press(visitor.get("queues"), "Pause");
        visitor.press(visitor.get("confirm?change=cancel&queue=mail"), "Yes, cancel them");
        visitor.request("resume-queue?name=a%0Ab").post();

        String who = "user=\"ada\\\"\\u000aINFO\\u2028\" address=\"127.0.0.1\"";
        assertThat(log.list)
                .extracting(ILoggingEvent::getFormattedMessage)
                .satisfiesExactly(
                        line -> assertThat(line)
                                .startsWith("action=\"pause-queue\" " + who + " name=\"mail\" outcome=\"Paused"),
                        line -> assertThat(line)
                                .startsWith("action=\"change-jobs\" " + who + " change=\"cancel\" at=\"")
                                .endsWith("Z\" queue=\"mail\" outcome=\"Cancelled 1 job.\""),
                        line -> assertThat(line)
                                .startsWith("action=\"resume-queue\" " + who + " name=\"a\\u000ab\" failure="));
    }

    private HttpServlet signedIn(String user) {
        HttpServlet dashboard = dashboard().build();
        return new HttpServlet() {
            @Override
            protected void service(HttpServletRequest request, HttpServletResponse response)
                    throws IOException, jakarta.servlet.ServletException {
                dashboard.service(
                        new HttpServletRequestWrapper(request) {
                            @Override
                            public Principal getUserPrincipal() {
                                return () -> user;
                            }
                        },
                        response);
            }
        };
    }

    private Connection pause() throws IOException {
        return operator.submission(operator.get("queues"), "Pause");
    }

    private void assertRefused(Connection request, int status) throws IOException {
        assertThat(request.execute().statusCode()).isEqualTo(status);
        assertThat(rouse.queueStats().getFirst().paused()).isFalse();
    }
}
