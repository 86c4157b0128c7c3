package dev.rouse.chaos.soak;

import dev.rouse.chaos.testbed.Sql;
import dev.rouse.embedded.EmbeddedServer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One run, on a durable server of its own. */
record SoakRun(int minutes, int rate) {
    Series execute(Consumer<Sample> progress) throws Exception {
        try (EmbeddedServer server = EmbeddedServer.builder()
                        // The default of a minute in a run of twenty, and as many rounds in a shorter one.
                        .setting("autovacuum_naptime", Math.min(60, 3 * minutes) + "s")
                        .start();
                SteadyLoad load = new SteadyLoad(server.url(), rate);
                Sql observer = new Sql(Sampler.observerUrl(server.url()));
                Sql report = new Sql(Sampler.observerUrl(server.url()))) {
            return sample(new Sampler(load, observer), report, progress);
        }
    }

    private Series sample(Sampler sampler, Sql report, Consumer<Sample> progress) throws Exception {
        // A multiple of eight, so that each phase starts at a sample.
        int count = Math.min(240, 40 * minutes);
        long start = System.nanoTime();
        List<Sample> samples = new ArrayList<>();
        for (int i = 1; i <= count; i++) {
            TimeUnit.NANOSECONDS.sleep(start + TimeUnit.MINUTES.toNanos(minutes) / count * i - System.nanoTime());
            Sample sample = sampler.take((double) minutes * i / count);
            samples.add(sample);
            progress.accept(sample);
            if (i == Math.round(count * Phase.SNAPSHOT.start)) {
                report.execute("BEGIN ISOLATION LEVEL REPEATABLE READ");
                // The first query takes the snapshot.
                report.execute("SELECT count(*) FROM pg_class");
            } else if (i == Math.round(count * Phase.SNAPSHOT.end)) {
                report.execute("ROLLBACK");
            }
        }
        return new Series(minutes, samples);
    }
}
