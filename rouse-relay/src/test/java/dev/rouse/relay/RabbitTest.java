package dev.rouse.relay;

import static dev.rouse.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import dev.rouse.StoredJob;
import dev.rouse.relay.brokers.BrokerServer;
import dev.rouse.relay.brokers.BrokerServer.Received;
import dev.rouse.relay.brokers.RabbitServer;
import dev.rouse.rig.Programs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RabbitTest extends BrokerContract {
    @AutoClose
    private static RabbitServer server;

    @BeforeAll
    static void startServer() throws Exception {
        Programs.require("rabbitmq-server");
        server = new RabbitServer();
    }

    @Override
    BrokerServer server() {
        return server;
    }

    @Test
    void aWrongPasswordHostQueueOrExchangeStopsTheStart() throws Exception {
        String url = server.create(queue);
        assertCannotStart(url.replace("@", "wrong@"), "ACCESS_REFUSED");
        assertCannotStart(url.replace("/?", "/elsewhere?"), "vhost elsewhere not found");
        assertCannotStart(server.url("queue=absent"), "no queue 'absent'");
        assertCannotStart(server.url("exchange=absent"), "no exchange 'absent'");
    }

    @Test
    void aQueueThatIsExclusiveToItsConsumerGetsItsJobs() throws Exception {
        try (Connection consumer = server.client()) {
            Channel channel = consumer.createChannel();
            channel.queueDeclare(queue, false, /* exclusive= */ true, false, Map.of());
            enqueue(1);

            relay(server.url("queue=" + queue));

            assertThat(logged("pauses")).isEmpty();
            awaitFinished(1, 0);
            assertThat(channel.messageCount(queue)).isOne();
        }
    }

    @Test
    void anUnroutableJobWaitsForABindingWhileOthersPass() throws Exception {
        server.create(queue);
        try (Connection connection = server.client()) {
            Channel channel = connection.createChannel();
            channel.queueBind(queue, "amq.direct", "bound");
            rouse.enqueueAll(List.of(job("unbound", "1"), job("bound", "2")));
            relay(server.url("exchange=amq.direct"));

            awaitLog("no queue is bound for the routing key unbound");
            rouse.enqueue(job("bound", "3"));
            awaitFinished(2, 0);
            assertThat(jobs(SUCCEEDED)).extracting(StoredJob::kind).containsOnly("bound");

            channel.queueBind(queue, "amq.direct", "unbound");
            awaitFinished(3, 0);
            assertThat(logged("pauses")).isEmpty();
        }
    }

    @Test
    void aBacklogThatIsAllUnroutablePausesTheRelay() throws Exception {
        server.create(queue);
        enqueue(3 * Health.DEFERRALS_OF_AN_OUTAGE);
        relay(server.url("exchange=amq.topic&routing-key=" + queue));
        awaitLog("pauses");
        assertThat(count(SUCCEEDED)).isZero();

        try (Connection connection = server.client()) {
            connection.createChannel().queueBind(queue, "amq.topic", queue);
        }
        awaitFinished(3 * Health.DEFERRALS_OF_AN_OUTAGE, 0);
    }

    @Test
    void aJobThatAFullQueueRejectsWaitsForRoom() throws Exception {
        try (Connection connection = server.client()) {
            Channel channel = connection.createChannel();
            channel.queueDeclare(queue, true, false, false, Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
            long id = rouse.enqueueAll(List.of(job(1), job(2))).get(0).id();
            relay(server.url("queue=" + queue));
            awaitLog("a queue rejected it");
            awaitFinished(1, 0);

            GetResponse first = channel.basicGet(queue, true);
            assertThat(first.getProps().getMessageId()).isEqualTo(queue + ":" + id);
            assertThat(first.getProps().getDeliveryMode()).isEqualTo(2);
            awaitFinished(2, 0);
        }
    }

    @Test
    void headersThatAmqpCannotCarryKillOnlyTheirJob() throws Exception {
        rouse.enqueueAll(List.of(
                job(1),
                job(2).metadata("CC", "someone"),
                job(3).metadata("é".repeat(128), "a name of 256 bytes"),
                job(4).metadata("large", "x".repeat(40_000)),
                job(5)));
        relay(server.create(queue));

        awaitFinished(2, 3);
        assertThat(server.read(queue)).extracting(Received::body).containsExactly("1", "5");
    }
}
