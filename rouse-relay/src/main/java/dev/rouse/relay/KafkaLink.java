package dev.rouse.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** One producer. A record is confirmed when all in-sync replicas have it, and the order key is its key. */
final class KafkaLink implements Broker.Link {
    private final Producer<byte[], byte[]> producer;
    private final String topic;

    KafkaLink(Producer<byte[], byte[]> producer, String topic) {
        this.producer = producer;
        this.topic = topic;
    }

    static BrokerException explain(Throwable failure) {
        return BrokerException.of(
                failure,
                AuthenticationException.class,
                AuthorizationException.class,
                UnknownTopicOrPartitionException.class);
    }

    void checkTopic() {
        producer.partitionsFor(topic);
    }

    @Override
    public void send(List<Parcel> parcels) throws BrokerException, InterruptedException {
        List<Future<RecordMetadata>> replies = new ArrayList<>(parcels.size());
        try {
            for (Parcel parcel : parcels) {
                Future<RecordMetadata> reply = producer.send(record(parcel));
                replies.add(reply);
                if (reply.isDone()) { // if it failed for want of metadata, each further one would block as long
                    await(parcel, reply);
                }
            }
        } finally {
            awaitAll(parcels, replies);
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }

    /** One partition may be down while the others confirm, so a failure does not end the wait. */
    private void awaitAll(List<Parcel> parcels, List<Future<RecordMetadata>> replies)
            throws BrokerException, InterruptedException {
        BrokerException outage = null;
        for (int i = 0; i < replies.size(); i++) {
            try {
                await(parcels.get(i), replies.get(i));
            } catch (BrokerException e) {
                outage = e;
            }
        }
        if (outage != null) {
            throw outage;
        }
    }

    private void await(Parcel parcel, Future<RecordMetadata> reply) throws BrokerException, InterruptedException {
        try {
            reply.get();
            parcel.confirm();
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            if (cause instanceof RecordTooLargeException
                    || cause instanceof RecordBatchTooLargeException
                    || cause instanceof InvalidRecordException) {
                parcel.refuse(String.valueOf(cause.getMessage()));
            } else if (cause instanceof ApiException) {
                throw explain(cause);
            } else { // as when it was in a batch with an invalid record
                parcel.defer(String.valueOf(cause.getMessage()));
            }
        }
    }

    private ProducerRecord<byte[], byte[]> record(Parcel parcel) {
        byte[] key = parcel.orderKey().map(text -> text.getBytes(UTF_8)).orElse(null);
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(topic, key, parcel.body().getBytes(UTF_8));
        parcel.headers().forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
        return record;
    }
}
