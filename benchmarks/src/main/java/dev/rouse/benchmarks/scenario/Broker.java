package dev.rouse.benchmarks.scenario;

import dev.rouse.benchmarks.agent.Load;
import dev.rouse.benchmarks.harness.BrokerServer;
import dev.rouse.benchmarks.harness.Trial;
import java.util.List;
import java.util.Optional;

/**
 * A broker for the relay.
 *
 * @param starter the class that starts its {@link BrokerServer}
 * @param program what it needs installed, unless it runs in this JVM
 * @param jobs how many it is sent in a pass, which is fewer for a slow one
 * @param loads the threads and batches that its client tries when it publishes alone
 */
record Broker(String name, String starter, Optional<String> program, int jobs, List<Load> loads) {
    private static final List<Load> PIPELINED = List.of(Load.bulk(2, 10_000), Load.bulk(4, 2_000), Load.bulk(8, 500));
    private static final List<Load> TEN_A_REQUEST = List.of(Load.bulk(8, 10), Load.bulk(24, 10), Load.bulk(48, 10));

    static List<Broker> all() {
        return List.of(
                new Broker("Kafka", "KafkaServer", Optional.empty(), 150_000, PIPELINED),
                new Broker("RabbitMQ", "RabbitServer", Optional.of("rabbitmq-server"), 40_000, PIPELINED),
                new Broker("SQS", "SqsServer", Optional.empty(), 6_000, TEN_A_REQUEST),
                new Broker("Redis", "RedisServer", Optional.of("redis-server"), 100_000, PIPELINED));
    }

    boolean installed() {
        return program.isEmpty() || BrokerServer.isInstalled(starter);
    }

    int warmUp(Trial trial) {
        return Math.min(trial.warmUpJobs(), trial.scaled(2 * jobs));
    }
}
