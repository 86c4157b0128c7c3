package dev.rouse.benchmarks.scenario;

import static dev.rouse.benchmarks.contender.Contender.CLIENT;
import static dev.rouse.benchmarks.contender.Contender.ROUSE;

import dev.rouse.benchmarks.agent.Load;
import dev.rouse.benchmarks.harness.AgentProcess;
import dev.rouse.benchmarks.harness.BrokerServer;
import dev.rouse.benchmarks.harness.Session;
import dev.rouse.benchmarks.harness.Trial;
import dev.rouse.benchmarks.report.Entry;
import dev.rouse.benchmarks.report.Figure;
import dev.rouse.benchmarks.report.Measure;
import dev.rouse.benchmarks.report.Target;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A relay to each broker, beside the two things that bound it: a plain drain, and the broker's client alone. */
final class Relaying implements FeatureScenario {
    private static final Entry PLAIN = new Entry(ROUSE, "plain drain");

    private final List<Broker> brokers = Broker.all();

    @Override
    public String name() {
        return "relay";
    }

    @Override
    public String description() {
        return "a relay forwards a backlog to Kafka, RabbitMQ, SQS and Redis";
    }

    @Override
    public int runs() {
        return 3;
    }

    @Override
    public List<Entry> entries() {
        Stream<Entry> pairs = brokers.stream()
                .filter(Broker::installed)
                .flatMap(broker -> Stream.of(new Entry(ROUSE, broker.name()), new Entry(CLIENT, broker.name())));
        return Stream.concat(Stream.of(PLAIN), pairs).toList();
    }

    @Override
    public List<String> skipped() {
        return brokers.stream()
                .filter(broker -> !broker.installed())
                .map(broker ->
                        broker.name() + ", which needs " + broker.program().orElseThrow())
                .toList();
    }

    @Override
    public List<Figure> run(Trial trial, Entry entry) throws InterruptedException {
        if (entry.equals(PLAIN)) {
            return new Drain().run(trial, entry);
        }
        Broker broker = brokers.stream()
                .filter(each -> each.name().equals(entry.variant()))
                .findFirst()
                .orElseThrow();
        BrokerServer server = new BrokerServer(broker.starter());
        trial.onClose(server::close);
        AgentProcess agent = trial.start(Map.of("broker", server.createDestination()));
        double rate =
                entry.contender().equals(ROUSE) ? relay(trial, agent, broker) : publishAlone(trial, agent, broker);
        trial.delivered(server.bodies());
        return List.of(Figure.rate(rate));
    }

    /** The best of as many passes as the client has, so that both are equally warm. */
    private static double relay(Trial trial, AgentProcess agent, Broker broker) throws InterruptedException {
        forward(trial, agent, broker.warmUp(trial));
        double best = 0;
        for (int pass = 0; pass < broker.loads().size(); pass++) {
            best = Math.max(best, forward(trial, agent, trial.scaled(broker.jobs())));
        }
        return best;
    }

    /** A relay has no handler to watch, so the time runs from the first start in the history. */
    private static double forward(Trial trial, AgentProcess agent, int jobs) throws InterruptedException {
        trial.enqueue(agent, trial.bulk(), jobs);
        trial.settle();
        try (Session database = trial.connect()) {
            long first = database.query("SELECT min(id) FROM rouse.job", Long.class);
            long last = database.query("SELECT id FROM rouse.job ORDER BY run_at DESC, id DESC LIMIT 1", Long.class);
            agent.work();
            database.awaitNone("SELECT 1 FROM rouse.job WHERE id = " + last);
            long finishedAt = trial.awaitCommitted();
            agent.stop();
            long startedAt = database.query(
                    "SELECT (extract(epoch FROM min(started_at)) * 1e6)::bigint FROM rouse.jobs WHERE id >= " + first,
                    Long.class);
            return jobs * 1e6 / (finishedAt - startedAt);
        }
    }

    /** The best rate of the broker's loads. */
    private static double publishAlone(Trial trial, AgentProcess agent, Broker broker) {
        trial.enqueue(agent, broker.loads().getLast(), broker.warmUp(trial));
        double best = 0;
        for (Load load : broker.loads()) {
            best = Math.max(
                    best,
                    trial.enqueue(agent, load, trial.scaled(broker.jobs())).perSecond());
        }
        return best;
    }

    @Override
    public List<Target> targets() {
        return brokers.stream().map(Broker::name).map(Relaying::target).toList();
    }

    private static Target target(String broker) {
        Measure bound = Measure.rate(PLAIN).min(Measure.rate(new Entry(CLIENT, broker)));
        return Target.atLeast(
                0.7,
                "of the slower of a plain drain and the client alone, to " + broker,
                Measure.rate(new Entry(ROUSE, broker)).over(bound));
    }
}
