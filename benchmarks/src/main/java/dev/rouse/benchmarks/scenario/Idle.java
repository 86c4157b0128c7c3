package dev.rouse.benchmarks.scenario;

import static dev.rouse.benchmarks.contender.Contender.GRAPHILE;
import static dev.rouse.benchmarks.contender.Contender.ROUSE;

import dev.rouse.benchmarks.agent.Load;
import dev.rouse.benchmarks.harness.AgentProcess;
import dev.rouse.benchmarks.harness.RunFailure;
import dev.rouse.benchmarks.harness.Session;
import dev.rouse.benchmarks.harness.Trial;
import dev.rouse.benchmarks.report.Entry;
import dev.rouse.benchmarks.report.Figure;
import dev.rouse.benchmarks.report.Measure;
import dev.rouse.benchmarks.report.Target;
import java.time.Duration;
import java.util.List;

/** The load of an idle worker, as the server counts it. BEGIN and COMMIT count; statements inside functions do not. */
final class Idle implements Scenario {
    private static final String STATEMENTS = "statements/s";
    private static final String CALLS = """
        SELECT coalesce(sum(calls), 0)::bigint FROM pg_stat_statements
        WHERE dbid = (SELECT oid FROM pg_database WHERE datname = current_database())
        """;

    @Override
    public String name() {
        return "idle";
    }

    @Override
    public String description() {
        return "the statements that a worker sends while it has nothing to do";
    }

    @Override
    public List<Entry> entries() {
        return Scenario.entriesOf(ROUSE, GRAPHILE);
    }

    @Override
    public int runs() {
        return 1;
    }

    @Override
    public List<Figure> run(Trial trial, Entry entry) throws InterruptedException {
        // Opened before counting is turned on, this connection does not count itself.
        try (Session observer = trial.connect()) {
            observer.execute("CREATE EXTENSION pg_stat_statements");
            trial.setParameter("compute_query_id", "on");
            trial.setParameter("pg_stat_statements.track", "top");
            AgentProcess agent = trial.start();
            agent.work();
            trial.enqueue(agent, Load.single(1), 1);
            trial.awaitFinished();
            Thread.sleep(trial.scaled(Duration.ofSeconds(5)));

            long before = observer.query(CALLS, Long.class);
            Duration window = trial.scaled(Duration.ofSeconds(20));
            Thread.sleep(window);
            long calls = observer.query(CALLS, Long.class) - before;
            if (before == 0) {
                throw new RunFailure("The server counted no statement, although a job ran");
            }
            return List.of(new Figure(STATEMENTS, calls * 1e3 / window.toMillis()));
        }
    }

    @Override
    public List<Target> targets() {
        return List.of(Target.atMost(2, "statements a second", Measure.of(new Entry(ROUSE), STATEMENTS)));
    }
}
