package dev.rouse.engine.claim;

import static java.util.stream.Collectors.toMap;

import dev.rouse.engine.claim.ClaimQuery.Found;
import dev.rouse.engine.sql.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the args that a claim leaves out. By then it has committed, so no lock is held while they travel. */
final class LargeArgs {
    /** Stands in for them until then. No JSON is empty. */
    static final String UNREAD = "";

    private static final String SQL = "SELECT job_id, args FROM rouse.read_large_args(?::bigint[], ?::bigint)";

    private LargeArgs() {}

    /** Completes one claim's jobs, and drops any that were rescued in between. */
    static List<Found> read(Database database, List<Found> lanes) {
        long[] ids = lanes.stream()
                .flatMap(found -> found.jobs().stream())
                .filter(job -> job.args().equals(UNREAD))
                .mapToLong(job -> job.claim().id())
                .toArray();
        if (ids.length == 0) {
            return lanes;
        }
        Map<Long, String> args =
                database
                        .list(
                                SQL,
                                row -> Map.entry(row.int64(1), row.text(2)),
                                ids,
                                lanes.getFirst().lease())
                        .stream()
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        return lanes.stream()
                .map(found -> found.withJobs(completed(found.jobs(), args)))
                .toList();
    }

    private static List<ClaimedJob> completed(List<ClaimedJob> jobs, Map<Long, String> largeArgs) {
        List<ClaimedJob> completed = new ArrayList<>(jobs.size());
        for (ClaimedJob job : jobs) {
            String args = largeArgs.get(job.claim().id());
            if (args != null) {
                completed.add(job.withArgs(args));
            } else if (!job.args().equals(UNREAD)) {
                completed.add(job);
            }
        }
        return completed;
    }
}
