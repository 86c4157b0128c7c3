package dev.rouse.engine.claim;

import static java.util.stream.Collectors.toSet;

import dev.rouse.engine.sql.Database;
import dev.rouse.engine.wake.WakeUp.Hint;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** A worker as the database knows it: its row, without which it cannot claim, and the rows of its leases. */
public record Presence(Claimant claimant, Leases leases) {
    private static final String BEAT = """
            SELECT lost_leases, cancelled_jobs, rescue_due
            FROM rouse.heartbeat(
                ?::uuid, ?::text, ?::text[], ?::text[], ?::bigint, ?::bigint[], ?::bigint[], ?::bigint, ?::boolean, ?::int)""";
    private static final String LEAVE =
            "SELECT queue, priority, rouse.micros(run_at) FROM rouse.leave(?::uuid, ?::bigint)";

    /**
     * The reply to a beat.
     *
     * @param openLeases those that the beat asked about
     * @param rescueDue whether another worker is silent
     */
    public record News(Set<Long> openLeases, Set<Long> lostLeases, Set<Long> cancelledJobs, boolean rescueDue) {}

    /** Writes or renews the worker's row, and deletes its closed leases. */
    public News beat(Database database, Duration silenceLimit, boolean listening) {
        long[] open = leases.openIds();
        long[] closed = leases.closedIds();
        News news = database.one(
                BEAT,
                row -> new News(
                        Arrays.stream(open).boxed().collect(toSet()),
                        Set.copyOf(row.int64s(1)),
                        Set.copyOf(row.int64s(2)),
                        row.bool(3)),
                claimant.id(),
                claimant.name(),
                claimant.kinds(),
                claimant.queues(),
                silenceLimit.toMillis(),
                open,
                closed,
                claimant.longestTimeout().toMillis(),
                listening,
                leases.unsavedJobs());
        leases.forget(closed);
        return news;
    }

    /** Removes the rows, and says where the jobs lie that it still held. */
    public List<Hint> leave(Database database, Duration retention) {
        return database.list(LEAVE, Hint::read, claimant.id(), retention.toMillis());
    }
}
