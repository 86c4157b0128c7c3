package dev.rouse.engine.claim;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A worker's leases. One is open until the outcomes of all its jobs are saved. It is then closed, and the next
 * heartbeat deletes its row, which keeps that write off the path of jobs.
 */
public final class Leases {
    // Guarded by this.
    private final Map<Long, Integer> unsavedJobs = new HashMap<>();
    private final Set<Long> closed = new HashSet<>();

    synchronized void add(long lease, int jobs) {
        unsavedJobs.merge(lease, jobs, Integer::sum);
    }

    /** Notes that the outcome of one of a lease's jobs is saved. */
    public synchronized void saved(long lease) {
        if (unsavedJobs.merge(lease, -1, Integer::sum) == 0) {
            unsavedJobs.remove(lease);
            closed.add(lease);
        }
    }

    public synchronized int unsavedJobs() {
        return unsavedJobs.values().stream().mapToInt(Integer::intValue).sum();
    }

    synchronized long[] openIds() {
        return unsavedJobs.keySet().stream().mapToLong(Long::longValue).toArray();
    }

    synchronized long[] closedIds() {
        return closed.stream().mapToLong(Long::longValue).toArray();
    }

    /** Notes that the rows of these closed leases are deleted. */
    synchronized void forget(long[] leases) {
        for (long lease : leases) {
            closed.remove(lease);
        }
    }
}
