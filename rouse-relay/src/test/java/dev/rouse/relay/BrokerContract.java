package dev.rouse.relay;

import static dev.rouse.JobState.SUCCEEDED;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rouse.RouseException;
import dev.rouse.relay.brokers.BrokerServer;
import dev.rouse.relay.brokers.BrokerServer.Received;
import dev.rouse.rig.Programs;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What holds for every broker. */
abstract class BrokerContract extends RelayFixture {
    private static final int KEYS = 20;
    private static final int STREAM = 1_000;

    abstract BrokerServer server();

    /** The name of a destination that keeps order. */
    String destination() {
        return queue;
    }

    @Test
    void everyKindArrivesWithItsArgsAndHeaders() throws Exception {
        long first = rouse.enqueue(job("order", "{\"note\": \"naïve 😀\"}")
                        .orderKey(queue)
                        .metadata("trace", "ü-1")
                        .metadata("rouse-id", "forged"))
                .id();
        long second = rouse.enqueue(job("message", "[]")).id();
        start(Relay.builder(queue, server().create(destination())).source("shop"));

        awaitFinished(2, 0);
        assertThat(server().read(destination()))
                .containsExactlyInAnyOrder(
                        new Received(
                                "{\"note\": \"naïve 😀\"}",
                                Map.of(
                                        "rouse-id", "" + first,
                                        "rouse-source", "shop",
                                        "rouse-kind", "order",
                                        "rouse-order-key", queue,
                                        "trace", "ü-1")),
                        new Received(
                                "[]",
                                Map.of("rouse-id", "" + second, "rouse-source", "shop", "rouse-kind", "message")));
    }

    @Test
    void aJobThatIsTooLargeIsDeadAlone() throws Exception {
        enqueue(20);
        rouse.enqueue(jobOfSize(2 << 20));
        enqueue(20);
        relay(server().create(destination()));

        awaitFinished(40, 1);
        assertThat(causesOfDeath()).singleElement().asString().contains("The broker cannot take this job");
        assertThat(server().read(destination()).stream().map(Received::headers).distinct())
                .hasSize(40);
    }

    @Test
    void aBrokerThatStopsMidStreamCostsNoJobNoAttemptAndNoOrder() throws Exception {
        String url = server().createToOutlastKill(destination());
        enqueueInOrder(0, STREAM / 2);
        relay(url);
        eventually().until(() -> count(SUCCEEDED) > 0);

        server().stop();
        try {
            enqueueInOrder(STREAM / 2, STREAM);
            awaitLog("pauses");
            assertThat(count(SUCCEEDED)).isLessThanOrEqualTo(STREAM / 2);
        } finally {
            server().start();
        }

        awaitFinished(STREAM, 0);
        assertAllArrivedInOrder();
        assertThat(logged("forwarding again")).isNotEmpty();
    }

    @Test
    void aRelayThatIsKilledMidStreamCostsNoJobAndNoOrder() throws Exception {
        String url = server().create(destination());
        enqueueInOrder(0, STREAM);
        Process process = new ProcessBuilder(
                        Programs.JAVA,
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.slf4j.simpleLogger.logFile=target/relay-process.log",
                        "-cp",
                        System.getProperty("java.class.path"),
                        RelayProcess.class.getName(),
                        DATABASE.url(),
                        queue,
                        url)
                .start();
        try {
            eventually().until(() -> count(SUCCEEDED) > 0);
        } finally {
            process.destroyForcibly().waitFor();
        }
        assertThat(count(SUCCEEDED)).isLessThan(STREAM);

        relay(url);
        awaitFinished(STREAM, 0);
        assertAllArrivedInOrder();
    }

    void assertCannotStart(String url, String reason) {
        String password = BrokerUrl.parse(url).password();
        assertThatThrownBy(() -> relay(url))
                .isInstanceOf(RouseException.class)
                .hasMessageContainingAll("cannot start", reason)
                .hasMessageNotContaining(password.length() > 8 ? password : "@127");
    }

    private void enqueueInOrder(int from, int until) {
        rouse.enqueueAll(IntStream.range(from, until)
                .mapToObj(number -> job(number).orderKey(queue + number % KEYS))
                .toList());
    }

    /** A duplicate equals its original, id and all, so a consumer can drop it as this does. */
    private void assertAllArrivedInOrder() throws Exception {
        Map<String, List<Integer>> byKey = server().read(destination()).stream()
                .distinct()
                .collect(groupingBy(
                        message -> message.headers().get("rouse-order-key"),
                        mapping(message -> Integer.valueOf(message.body()), toList())));
        assertThat(byKey).isEqualTo(IntStream.range(0, STREAM).boxed().collect(groupingBy(n -> queue + n % KEYS)));
    }
}
