package dev.rouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rouse.JobType;
import dev.rouse.QueueStats;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Speaks HTTP on a bare socket, since the JDK's client will not send another Host. */
class DashboardCommandTest extends DatabaseCommandTest {
    private static final Pattern ADDRESS = Pattern.compile("http://127\\.0\\.0\\.1:(\\d+)/\\?token=(\\S+)\n");
    private static final String HOST = "Host: localhost";

    private int port;
    private String token = "";

    @Test
    void theTokenIsExchangedForACookieAndNothingIsServedWithoutEither() throws Exception {
        try (Run _ = serve(Map.of(), "dashboard")) {
            for (String path : List.of("/", "/jobs", "/metrics", "/?token=", "/?token=wrong")) {
                assertThat(get(path, HOST, "Cookie: rouse-" + port + "=wrong", "Authorization: Bearer wrong"))
                        .startsWith("HTTP/1.1 401");
            }

            String exchange = get("/?token=" + token, HOST);
            assertThat(exchange)
                    .startsWith("HTTP/1.1 303")
                    .contains("Location: /\r\n", "HttpOnly", "SameSite=Lax")
                    .doesNotContain(token);
            String cookie = exchange.replaceAll("(?s).*Set-(Cookie: [^;]+).*", "$1");
            assertThat(get("/", HOST, cookie)).startsWith("HTTP/1.1 200").contains("text/html");
            assertThat(get("/", "Host: rebound.example", cookie)).startsWith("HTTP/1.1 403");
            assertThat(get("/?token=" + token, "Host: 127.0.0.1.rebound.example"))
                    .startsWith("HTTP/1.1 403");
        }
    }

    @Test
    void aFixedTokenWorksAsABearerAndIsNeverPrinted() throws Exception {
        String fixed = "made-up-for-this-test";
        rouse.enqueue(JobType.of("mail", Integer.class).queue("scraped").job(1));

        try (Run run = serve(Map.of("ROUSE_DASHBOARD_TOKEN", fixed), "dashboard", "--allow-host", "jobs.example")) {
            await().atMost(PATIENCE)
                    .until(() -> get("/metrics", "Host: jobs.example", "Authorization: Bearer " + fixed)
                            .contains("queue=\"scraped\""));
            assertThat(run.out() + run.err()).doesNotContain(fixed);
            assertThat(run(1, "dashboard", "--port", "" + port).err())
                    .contains("already in use")
                    .hasLineCount(1);
        }
    }

    @Test
    void theMetricsTokenOpensNothingElse() throws Exception {
        String scraper = "made-up-for-the-scraper";

        try (Run _ = serve(Map.of("ROUSE_METRICS_TOKEN", scraper), "dashboard")) {
            String bearer = "Authorization: Bearer " + scraper;
            assertThat(get("/metrics", HOST, bearer)).startsWith("HTTP/1.1 200");
            for (String path : List.of("/jobs", "/metrics/../jobs", "/?token=" + scraper)) {
                assertThat(get(path, HOST, bearer)).as(path).startsWith("HTTP/1.1 401");
            }
        }
    }

    @Test
    void oneTokenForBothTheMetricsAndTheDashboardStopsIt() throws Exception {
        String both = "made-up-for-both-of-them";
        Run refused = new Run(
                folder,
                Map.of("DATABASE_URL", server.url(), "ROUSE_DASHBOARD_TOKEN", both, "ROUSE_METRICS_TOKEN", both),
                "dashboard");

        ended(2, refused);
        assertThat(refused.out() + refused.err()).contains("must differ").doesNotContain(both);
    }

    @Test
    void anActionIsLoggedAndReadOnlyRefusesIt() throws Exception {
        try (Run _ = serve(Map.of(), "dashboard", "--read-only")) {
            assertThat(pause("steered")).startsWith("HTTP/1.1 403");
            assertThat(rouse.queueStats()).noneMatch(QueueStats::paused);
        }
        try (Run run = serve(Map.of(), "dashboard")) {
            assertThat(pause("steered")).startsWith("HTTP/1.1 303");
            assertThat(rouse.queueStats()).anyMatch(QueueStats::paused);
            assertThat(run.err()).contains("pause-queue", "steered");
        }
    }

    @Test
    void aWeakTokenOrAMissingSchemaStopsIt() throws Exception {
        ended(2, new Run(folder, Map.of("DATABASE_URL", server.url(), "ROUSE_DASHBOARD_TOKEN", "short"), "dashboard"));
        assertThat(run(1, "dashboard", "--schema", "absent").err()).contains("rouse migrate");
    }

    @Test
    void theDemoKeptOpenServesItsBackOfficeAndLogsActions() throws Exception {
        try (Run demo = serve(Map.of(), "demo", "--seconds", "1", "--keep-open")) {
            await().atMost(PATIENCE.multipliedBy(2)).until(() -> demo.out().contains("stays open"));

            assertThat(get("/queues", HOST, "Authorization: Bearer " + token)).contains("newsletters", "invoices");
            pause("invoices");
            assertThat(demo.err()).contains("pause-queue");
        }
    }

    @Test
    void theDemoOnATerminalEndsAtEnter() throws Exception {
        assertThat(ended(0, onTerminal("demo", "--seconds", "1").input("\n")).out())
                .contains("Enter ends the demo");
    }

    private Run serve(Map<String, String> variables, String... args) throws IOException {
        Map<String, String> environment = new TreeMap<>(variables);
        environment.put("DATABASE_URL", server.url());
        Run run = new Run(folder, environment, args);
        await().atMost(PATIENCE.multipliedBy(2))
                .until(() -> ADDRESS.matcher(run.out()).find() || !run.process.isAlive());
        Matcher address = ADDRESS.matcher(run.out());
        assertThat(address.find()).as(run::err).isTrue();
        port = Integer.parseInt(address.group(1));
        token = address.group(2);
        return run;
    }

    private String pause(String queue) throws IOException {
        String csrf = "rouse-csrf=" + "0".repeat(32);
        return send(
                "POST",
                "/pause-queue?name=" + queue + "&" + csrf,
                HOST,
                "Cookie: " + csrf,
                "Authorization: Bearer " + token);
    }

    private String get(String path, String... headers) throws IOException {
        return send("GET", path, headers);
    }

    private String send(String method, String path, String... headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), port)) {
            String request = method + " " + path + " HTTP/1.1\r\nConnection: close\r\n" + String.join("\r\n", headers)
                    + "\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
