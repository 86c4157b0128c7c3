package dev.rouse.benchmarks.scenario;

import static dev.rouse.benchmarks.report.Figure.DRAINED;

import dev.rouse.benchmarks.harness.AgentProcess;
import dev.rouse.benchmarks.harness.RunFailure;
import dev.rouse.benchmarks.harness.Session;
import dev.rouse.benchmarks.harness.Trial;
import dev.rouse.benchmarks.report.Comparison;
import dev.rouse.benchmarks.report.Entry;
import dev.rouse.benchmarks.report.Figure;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The steady state of a busy queue: as many jobs leave the history as enter it. The clock runs until both are done. */
final class Retention implements WideScenario {
    private static final Duration RETENTION = Duration.ofSeconds(1);

    @Override
    public String name() {
        return "wide/retention";
    }

    @Override
    public String description() {
        return "300,000 jobs drain while as many expire from the history";
    }

    @Override
    public List<Figure> run(Trial trial, Entry entry) throws InterruptedException {
        if (entry.equals(PLAIN_DRAIN)) {
            return WideDrain.run(trial, JOBS);
        }
        AgentProcess worker = trial.start();
        AgentProcess forgetful = trial.start(Map.of("retentionMillis", RETENTION.toMillis()));
        trial.warmUp(worker, trial.bulk(), trial.scaled(JOBS / 3));
        try (Session database = trial.connect()) {
            return WideScenario.atBothSizes(trial.scaled(JOBS), jobs -> {
                long before = lastId(database);
                trial.warmUp(forgetful, trial.bulk(), jobs);
                String expired =
                        "SELECT 1 FROM rouse.jobs WHERE id > %s AND id <= %s".formatted(before, lastId(database));
                Thread.sleep(RETENTION);
                trial.enqueue(worker, trial.bulk(), jobs);
                trial.settle();
                if (database.count(expired) < jobs) {
                    throw new RunFailure("Jobs left the history before the timed drain; lower --scale");
                }
                // A worker prunes as soon as it starts.
                worker.work();
                long drainedAt = trial.awaitFinished();
                long doneAt = database.count(expired) == 0 ? drainedAt : database.awaitNone(expired);
                double rate = jobs * 1e6 / (doneAt - AgentProcess.firstStartedAt(List.of(worker)));
                worker.stop();
                trial.expectHistoryChangedBy(-jobs);
                return List.of(new Figure(DRAINED, rate));
            });
        }
    }

    private static long lastId(Session database) {
        return database.query("SELECT max(id) FROM rouse.jobs", Long.class);
    }

    @Override
    public List<Comparison> comparisons() {
        return List.of(new Comparison(DRAINED, PLAIN_DRAIN, DRAINED));
    }
}
