package dev.rouse.chaos.load;

import dev.rouse.Job;
import dev.rouse.JobType;
import dev.rouse.Rouse;
import dev.rouse.chaos.testbed.Cluster;
import dev.rouse.chaos.testbed.Fleet;
import dev.rouse.chaos.testbed.Sql;
import dev.rouse.chaos.testbed.Wait;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds out when work has resumed: a job for each worker, which no other can take, has been enqueued by the
 * producers' Rouse and has succeeded. These jobs go ahead of any backlog, but need a free slot like the rest.
 */
public final class Probe {
    private final Rouse rouse;
    private final Cluster cluster;

    public Probe(Rouse rouse, Cluster cluster) {
        this.rouse = rouse;
        this.cluster = cluster;
    }

    static JobType<Integer> type(int seat) {
        return JobType.of("probe_" + seat, Integer.class).priority(5);
    }

    /** Returns the time by which every worker had done its job. */
    public Instant awaitWork() throws IOException, SQLException, InterruptedException {
        List<String> ids = new ArrayList<>();
        for (int seat = 0; seat < Fleet.SEATS; seat++) {
            Job<Integer> job = type(seat).job(seat);
            Wait.until(
                    "an enqueue succeeds",
                    () -> ids.add(String.valueOf(rouse.enqueue(job).id())));
        }
        String done = "SELECT count(*) FROM rouse.jobs WHERE state = 'succeeded' AND id IN (%s)"
                .formatted(String.join(", ", ids));
        try (Sql sql = cluster.connect()) {
            Wait.until("every worker has run its probe, of the jobs " + ids, () -> sql.number(done) == Fleet.SEATS);
        }
        return Instant.now();
    }
}
