package dev.rouse.chaos;

import dev.rouse.chaos.fault.Fault;
import dev.rouse.chaos.fault.Incident;
import dev.rouse.chaos.fault.Injector;
import dev.rouse.chaos.ledger.Checker;
import dev.rouse.chaos.ledger.Evidence;
import dev.rouse.chaos.ledger.Findings;
import dev.rouse.chaos.load.Application;
import dev.rouse.chaos.load.Probe;
import dev.rouse.chaos.load.Producers;
import dev.rouse.chaos.load.Receipt;
import dev.rouse.chaos.load.WorkerMain;
import dev.rouse.chaos.testbed.Cluster;
import dev.rouse.chaos.testbed.Fleet;
import dev.rouse.chaos.testbed.Processes;
import dev.rouse.chaos.testbed.Sql;
import dev.rouse.rig.Folders;
import dev.rouse.rig.Proxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One run, from an empty database to the findings.
 *
 * @param directory where the ledger and the logs go; it is emptied first
 */
record ChaosRun(long seed, int jobs, List<Fault> faults, Path directory) {
    /** Longer than a rescue takes. A queue that does not shrink for this long is stuck. */
    private static final Duration STALL = Application.RESCUE_AFTER.multipliedBy(4);

    /** A change to the migrated database, made before any worker starts. */
    interface Setup {
        void apply(Sql sql) throws SQLException;
    }

    Findings execute(Setup setup, Consumer<Incident> progress) throws Exception {
        Folders.delete(directory);
        Files.createDirectories(directory);
        try (Processes processes = new Processes();
                Cluster cluster = new Cluster(processes, directory);
                Proxy proxy = new Proxy(cluster.port());
                Application application = Application.connect(cluster.url(proxy.port()))) {
            application.migrate();
            try (Sql sql = cluster.connect()) {
                setup.apply(sql);
            }
            Fleet fleet = new Fleet(processes, WorkerMain.class, cluster.url(proxy.port()), directory);
            Probe probe = new Probe(application.rouse(), cluster);
            probe.awaitWork();
            try (Producers producers = new Producers(application, seed, jobs)) {
                List<Incident> incidents = injectAll(new Injector(cluster, proxy, fleet, probe), producers, progress);
                List<Receipt> receipts = producers.finish();
                try (Sql sql = cluster.connect()) {
                    awaitDrain(sql);
                    fleet.stop();
                    return Checker.check(Evidence.gather(receipts, incidents, sql, directory));
                }
            }
        }
    }

    private List<Incident> injectAll(Injector injector, Producers producers, Consumer<Incident> progress)
            throws IOException, SQLException, InterruptedException {
        List<Incident> incidents = new ArrayList<>();
        // The load outlasts the last fault.
        Duration ahead = faults.stream().map(Fault::usualTime).reduce(Duration.ofSeconds(2), Duration::plus);
        for (Fault fault : faults) {
            producers.spreadOver(ahead);
            Incident incident = injector.inject(fault);
            incidents.add(incident);
            progress.accept(incident);
            ahead = ahead.minus(fault.usualTime());
        }
        producers.spreadOver(ahead);
        return incidents;
    }

    /** Returns when no job is left, or none will finish; the check then names those. */
    private static void awaitDrain(Sql sql) throws SQLException, InterruptedException {
        long fewest = Long.MAX_VALUE;
        Instant deadline = Instant.MAX;
        while (fewest > 0 && Instant.now().isBefore(deadline)) {
            long left = sql.number("SELECT count(*) FROM rouse.jobs WHERE NOT finished");
            if (left < fewest) {
                fewest = left;
                deadline = Instant.now().plus(STALL);
            }
            Thread.sleep(250);
        }
    }
}
