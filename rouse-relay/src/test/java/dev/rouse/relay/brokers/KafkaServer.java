package dev.rouse.relay.brokers;

import static dev.rouse.rig.Ports.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rouse.rig.Folders;
import dev.rouse.rig.Ports;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A Kafka broker and its controller in this JVM. It makes no topic unasked. */
public final class KafkaServer implements BrokerServer {
    private static final int PARTITIONS = 3;

    private final Path folder = Files.createTempDirectory("kafka");
    private final String address = LOOPBACK + ":" + Ports.free();
    private final String saslAddress = LOOPBACK + ":" + Ports.free();
    private final String controller = LOOPBACK + ":" + Ports.free();
    private final String password = UUID.randomUUID().toString();
    private KafkaRaftServer server;

    public KafkaServer() throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .setDirectories(List.of(folder.toString()))
                .setMetadataLogDirectory(folder.toString())
                .setControllerListenerName("CONTROLLER")
                .run();
        start();
    }

    /** For {@code bootstrap.servers}. */
    public String address() {
        return address;
    }

    /** The relay's URL for a topic, through the listener that asks for a password. */
    public String saslUrl(String topic) {
        return "kafka://rouse:%s@%s/%s".formatted(password, saslAddress, topic);
    }

    @Override
    public String create(String name) throws ExecutionException, InterruptedException {
        return create(name, Map.of());
    }

    /** Makes a topic with these settings. */
    public String create(String name, Map<String, String> settings) throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
            admin.createTopics(List.of(new NewTopic(name, PARTITIONS, (short) 1).configs(settings)))
                    .all()
                    .get();
        }
        return "kafka://" + address + "/" + name;
    }

    @Override
    public List<Received> read(String name) {
        return records(name).stream()
                .map(record -> {
                    Map<String, String> headers = new HashMap<>();
                    record.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
                    return new Received(record.value(), headers);
                })
                .toList();
    }

    public List<ConsumerRecord<String, String>> records(String topic) {
        List<TopicPartition> partitions = new ArrayList<>();
        for (int i = 0; i < PARTITIONS; i++) {
            partitions.add(new TopicPartition(topic, i));
        }
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", address, "fetch.max.wait.ms", 10),
                new StringDeserializer(),
                new StringDeserializer())) {
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
            return records;
        }
    }

    @Override
    public void stop() {
        server.shutdown();
        server.awaitShutdown();
    }

    @Override
    public void start() {
        Map<String, String> settings = new HashMap<>();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", "1");
        settings.put("log.dirs", folder.toString());
        settings.put("listeners", "OPEN://%s,SASL://%s,CONTROLLER://%s".formatted(address, saslAddress, controller));
        settings.put("listener.security.protocol.map", "OPEN:PLAINTEXT,SASL:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT");
        settings.put("inter.broker.listener.name", "OPEN");
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", "1@" + controller);
        settings.put("sasl.enabled.mechanisms", "PLAIN");
        settings.put(
                "listener.name.sasl.plain.sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required user_rouse=\"" + password + "\";");
        settings.put("auto.create.topics.enable", "false");
        settings.put("log.cleaner.dedupe.buffer.size", "2097152");
        server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
        server.startup();
    }

    @Override
    public void close() {
        stop();
        Folders.delete(folder);
    }
}
