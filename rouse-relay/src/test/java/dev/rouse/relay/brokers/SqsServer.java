package dev.rouse.relay.brokers;

import static dev.rouse.rig.Ports.LOOPBACK;

import dev.rouse.rig.Ports;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.elasticmq.NodeAddress;
import org.elasticmq.StrictSQSLimits$;
import org.elasticmq.actor.QueueManagerActor;
import org.elasticmq.rest.sqs.SQSRestServer;
import org.elasticmq.rest.sqs.SQSRestServerBuilder;
import org.elasticmq.util.NowProvider;
import scala.Option;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** ElasticMQ in this JVM, which speaks the SQS protocol. {@link #stop} ends its HTTP server and keeps its queues. */
public final class SqsServer implements BrokerServer {
    private static final String ACCOUNT = "000000000000";

    private final int port = Ports.free();
    private final String address = LOOPBACK + ":" + port;
    private final ActorSystem actors = ActorSystem.create("elasticmq");
    private final ActorRef queues = actors.actorOf(Props.create(
            QueueManagerActor.class,
            () -> new QueueManagerActor(new NowProvider(), StrictSQSLimits$.MODULE$, Option.empty())));
    private ActorSystem http;

    public SqsServer() throws IOException {
        start();
    }

    public SqsClient client() {
        return SqsClient.builder()
                .endpointOverride(URI.create("http://" + address))
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("made", "up")))
                .build();
    }

    /** A queue's URL as the AWS SDK takes it. */
    public String queueUrl(String name) {
        return "http://%s/%s/%s".formatted(address, ACCOUNT, name);
    }

    /** A name that ends in {@code .fifo} makes a FIFO queue. */
    @Override
    public String create(String name) {
        try (SqsClient sqs = client()) {
            sqs.createQueue(queue -> queue.queueName(name)
                    .attributes(name.endsWith(".fifo") ? Map.of(QueueAttributeName.FIFO_QUEUE, "true") : Map.of()));
        }
        return "sqs+http://made:up@%s/%s/%s?region=us-east-1".formatted(address, ACCOUNT, name);
    }

    @Override
    public List<Received> read(String name) {
        return messages(name).stream()
                .map(message -> {
                    Map<String, String> headers = new HashMap<>();
                    message.messageAttributes().forEach((key, value) -> headers.put(key, value.stringValue()));
                    return new Received(message.body(), headers);
                })
                .toList();
    }

    /** Receives and deletes all of a queue's messages. */
    public List<Message> messages(String name) {
        List<Message> all = new ArrayList<>();
        try (SqsClient sqs = client()) {
            while (true) {
                List<Message> some = sqs.receiveMessage(ask -> ask.queueUrl(queueUrl(name))
                                .maxNumberOfMessages(10)
                                .messageAttributeNames("All")
                                .messageSystemAttributeNames(MessageSystemAttributeName.ALL))
                        .messages();
                if (some.isEmpty()) {
                    return all;
                }
                all.addAll(some);
                sqs.deleteMessageBatch(ask -> ask.queueUrl(queueUrl(name))
                        .entries(some.stream()
                                .map(message -> DeleteMessageBatchRequestEntry.builder()
                                        .id(message.messageId())
                                        .receiptHandle(message.receiptHandle())
                                        .build())
                                .toList()));
            }
        }
    }

    /** Ending the server's own actors drops its open connections too. */
    @Override
    public void stop() {
        terminate(http);
    }

    @Override
    public void start() {
        http = ActorSystem.create("elasticmq-http");
        SQSRestServer server = SQSRestServerBuilder.withActorSystem(http)
                .withQueueManagerActor(queues)
                .withInterface(LOOPBACK)
                .withPort(port)
                .withServerAddress(new NodeAddress("http", LOOPBACK, port, ""))
                .start();
        server.waitUntilStarted();
    }

    @Override
    public void close() {
        stop();
        terminate(actors);
    }

    private static void terminate(ActorSystem system) {
        system.terminate();
        system.getWhenTerminated().toCompletableFuture().join();
    }
}
