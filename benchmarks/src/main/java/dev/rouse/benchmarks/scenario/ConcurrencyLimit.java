package dev.rouse.benchmarks.scenario;

import static dev.rouse.benchmarks.contender.Contender.ROUSE;
import static dev.rouse.benchmarks.report.Measure.rate;

import dev.rouse.benchmarks.harness.AgentProcess;
import dev.rouse.benchmarks.harness.Timeline;
import dev.rouse.benchmarks.harness.Trial;
import dev.rouse.benchmarks.report.Entry;
import dev.rouse.benchmarks.report.Figure;
import dev.rouse.benchmarks.report.Measure;
import dev.rouse.benchmarks.report.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Whether a limit is both kept and used. Each worker could fill it alone, and no queue can pass 10,000 jobs/s. */
final class ConcurrencyLimit implements FeatureScenario {
    private static final int WORKERS = 3;
    private static final int LIMIT = 100;
    private static final String PEAK = "at once";

    @Override
    public String name() {
        return "limit";
    }

    @Override
    public String description() {
        return "50,000 jobs of 10 ms drain in three processes, under a limit of 100 at once";
    }

    @Override
    public int runs() {
        return 2;
    }

    @Override
    public List<Figure> run(Trial trial, Entry entry) throws InterruptedException {
        int warmUp = WORKERS * trial.warmUpJobs();
        int jobs = trial.scaled(50_000);
        List<AgentProcess> workers = new ArrayList<>();
        for (int i = 0; i < WORKERS; i++) {
            AgentProcess worker = trial.start(Map.of("limit", LIMIT, "concurrency", LIMIT, "stamped", warmUp + jobs));
            trial.warmUp(worker);
            workers.add(worker);
        }
        trial.enqueue(workers.getFirst(), trial.bulk(), jobs);
        trial.settle();
        workers.forEach(worker -> worker.work(Duration.ofMillis(10)));
        long finishedAt = trial.awaitFinished();
        Timeline timeline = trial.timeline();
        return List.of(
                Figure.rate(
                        jobs * 1e6 / (finishedAt - timeline.startsFrom(warmUp).getMin())),
                new Figure(PEAK, timeline.requirePeakWithin(LIMIT)));
    }

    @Override
    public List<Target> targets() {
        return List.of(
                Target.atLeast(8_000, "jobs/s, of a possible 10,000", rate(ROUSE)),
                Target.atMost(LIMIT, "jobs at once", Measure.of(new Entry(ROUSE), PEAK)));
    }
}
