package dev.rouse.benchmarks.scenario;

import static dev.rouse.benchmarks.report.Figure.DRAINED;
import static dev.rouse.benchmarks.report.Figure.ENQUEUED;

import dev.rouse.benchmarks.agent.Load;
import dev.rouse.benchmarks.agent.Protocol.Produced;
import dev.rouse.benchmarks.contender.Settings;
import dev.rouse.benchmarks.contender.Shape;
import dev.rouse.benchmarks.harness.AgentProcess;
import dev.rouse.benchmarks.harness.RunFailure;
import dev.rouse.benchmarks.harness.Trial;
import dev.rouse.benchmarks.report.Comparison;
import dev.rouse.benchmarks.report.Entry;
import dev.rouse.benchmarks.report.Figure;
import dev.rouse.rig.Programs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A bulk enqueue and a drain, whose jobs and surroundings are all described by settings. */
record WideDrain(String row, String what, int jobs, Map<String, ?> workload, Entry rival) implements WideScenario {
    private static final int BYTES_A_BATCH = 4_000_000;

    /** About what it takes to enqueue a job and settle. If the instant passes sooner, the jobs still share it. */
    private static final Duration LEAD_A_JOB = Duration.ofNanos(9_000);

    @Override
    public String name() {
        return "wide/" + row;
    }

    @Override
    public String description() {
        return String.format(Locale.ROOT, "%,d %s", jobs, what);
    }

    @Override
    public Map<String, ?> workload(Entry entry) {
        return entry.equals(PLAIN_DRAIN) ? Map.of() : workload;
    }

    /** These rows are the closest, and single runs of them differ by more than the contenders do. */
    @Override
    public int runs() {
        return workload.containsKey("textLength") || workload.containsKey("workers") ? 3 : 1;
    }

    @Override
    public boolean onOldServer() {
        return workload.containsKey("oldServer");
    }

    @Override
    public List<String> skipped() {
        return workload.containsKey("pgbouncer") && Programs.find("pgbouncer").isEmpty()
                ? List.of("it, as it needs pgbouncer")
                : List.of();
    }

    @Override
    public List<Entry> entries() {
        return skipped().isEmpty() ? WideScenario.super.entries() : List.of();
    }

    @Override
    public List<Figure> run(Trial trial, Entry entry) throws InterruptedException {
        return run(trial, jobs);
    }

    static List<Figure> run(Trial trial, int jobs) throws InterruptedException {
        Settings settings = trial.settings();
        if (settings.enabled("slowFlush")) {
            trial.slowDownFlushes();
        }
        List<AgentProcess> workers = Stream.generate(trial::start)
                .limit(settings.integer("workers", 1))
                .toList();
        // Longer than the usual warm-up, or the compiler's work would fall on the small pass and hide any growth.
        trial.enqueue(workers.getFirst(), load(trial), trial.scaled(Math.min(jobs, JOBS) / 3));
        trial.drain(workers, Duration.ZERO);
        List<Figure> figures = WideScenario.atBothSizes(trial.scaled(jobs), size -> pass(trial, workers, size));
        if (settings.has("dieEvery")) {
            trial.expectDead(Math.ceilDiv(trial.enqueued(), settings.integer("dieEvery")));
        }
        return figures;
    }

    private static List<Figure> pass(Trial trial, List<AgentProcess> workers, int jobs) throws InterruptedException {
        AgentProcess.together(workers, AgentProcess::stop);
        boolean scheduled = trial.settings().enabled("oneInstant");
        Instant due = Instant.now().plusSeconds(1).plus(LEAD_A_JOB.multipliedBy(jobs));
        Load load = load(trial).withShape(scheduled ? Shape.runAt(due) : Shape.PLAIN);
        Produced produced = trial.enqueue(workers.getFirst(), load, jobs);
        trial.settle();
        double drained = trial.drain(workers, Duration.ofMillis(trial.settings().integer("jobMillis", 0)));
        if (scheduled && AgentProcess.firstStartedAt(workers) / 1_000 < due.toEpochMilli()) {
            throw new RunFailure("A job began before its time");
        }
        return List.of(new Figure(ENQUEUED, produced.perSecond()), new Figure(DRAINED, drained));
    }

    private static Load load(Trial trial) {
        Load usual = trial.bulk();
        int length = trial.settings().integer("textLength", usual.textLength());
        return Load.bulk(usual.threads(), Math.clamp(BYTES_A_BATCH / length, 1, usual.batch()))
                .withTextLength(length);
    }

    @Override
    public List<Comparison> comparisons() {
        return List.of(new Comparison(DRAINED, rival, DRAINED), new Comparison(ENQUEUED, rival, ENQUEUED));
    }
}
