package dev.rouse.relay;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A Kafka topic, and the settings of a producer for it. */
final class KafkaBroker implements Broker {
    /** Settings that would weaken a confirm, or that the relay has decided. */
    private static final Set<String> FIXED =
            Set.of("acks", "bootstrap.servers", "transactional.id", "key.serializer", "value.serializer");

    private final Map<String, Object> settings = new HashMap<>();
    private final String topic;

    KafkaBroker(BrokerUrl url) {
        topic = url.path();
        url.require(
                topic.matches("(?!\\.\\.?$)[\\w.-]{1,249}"),
                "must end in a topic, of up to 249 letters, digits and . _ -: kafka://HOST:PORT/TOPIC");
        settings.put(
                "bootstrap.servers",
                url.hosts().stream()
                        .map(host -> host.name() + ":" + host.portOr(9092))
                        .toList());
        settings.put("acks", "all");
        settings.put("key.serializer", ByteArraySerializer.class);
        settings.put("value.serializer", ByteArraySerializer.class);
        settings.put("linger.ms", 1);
        settings.put("batch.size", 128 << 10);
        settings.put("max.request.size", 8 << 20); // above any job, so that the topic's own limit decides
        settings.put("max.block.ms", CONNECT_TIMEOUT.toMillis());
        settings.put("request.timeout.ms", (int)
                CONFIRM_TIMEOUT.minus(CONNECT_TIMEOUT).toMillis());
        settings.put("delivery.timeout.ms", (int) CONFIRM_TIMEOUT.toMillis());
        addSecurity(url);
        for (String name : url.options().keySet()) {
            url.require(ProducerConfig.configNames().contains(name), "has " + name + ", which no Kafka producer has");
            url.require(!FIXED.contains(name), "cannot set " + name + ", which the relay decides");
        }
        settings.putAll(url.options());
    }

    @Override
    public int batchSize() {
        return 1_000;
    }

    @Override
    public int concurrency() {
        return 4;
    }

    @Override
    public Link connect() throws BrokerException {
        KafkaLink link;
        try {
            link = new KafkaLink(new KafkaProducer<>(settings), topic);
        } catch (KafkaException e) {
            throw explainSettings(e);
        }
        try {
            link.checkTopic();
            return link;
        } catch (KafkaException e) {
            link.close();
            throw KafkaLink.explain(e);
        }
    }

    private void addSecurity(BrokerUrl url) {
        String transport = url.scheme().equals("kafka+ssl") ? "SSL" : "PLAINTEXT";
        settings.put("security.protocol", url.user().isEmpty() ? transport : "SASL_" + transport);
        if (!url.user().isEmpty()) {
            String module = url.option("sasl.mechanism").startsWith("SCRAM") ? "scram.Scram" : "plain.Plain";
            settings.put("sasl.mechanism", "PLAIN");
            settings.put(
                    "sasl.jaas.config",
                    "org.apache.kafka.common.security.%sLoginModule required username=%s password=%s;"
                            .formatted(module, quoted(url.user()), quoted(url.password())));
        }
    }

    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }

    /** Why no producer could be made: a bad setting, or no host that resolves. */
    private BrokerException explainSettings(KafkaException failure) {
        if (failure.getCause() instanceof NoClassDefFoundError && settings.containsKey("compression.type")) {
            return BrokerException.wrongUrl("the library for compression.type=%s is missing; gzip needs none"
                    .formatted(settings.get("compression.type")));
        }
        BrokerException explained = BrokerException.of(failure, KafkaException.class);
        // The client quotes the word at which its parser stopped, which may be the password.
        return String.valueOf(explained.getMessage()).contains("JAAS config")
                ? BrokerException.wrongUrl("sasl.jaas.config is malformed; mend it, or put USER:PASSWORD@ in its place")
                : explained;
    }
}
