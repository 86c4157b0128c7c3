package dev.rouse.engine.claim;

import static dev.rouse.engine.sql.Batches.column;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.rouse.engine.claim.Cursors.Scan;
import dev.rouse.engine.claim.Holds.Hold;
import dev.rouse.engine.loop.Deadline;
import dev.rouse.engine.sql.Database;
import dev.rouse.engine.sql.Row;
import dev.rouse.engine.value.Micros;
import dev.rouse.engine.wake.Lane;
import dev.rouse.engine.wake.Position;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One call of {@code rouse.claim}. */
final class ClaimQuery {
    private static final String SQL = """
            SELECT lane, lease, resume_at, resume_id, held_at, held_id, retry_in, limited_ids, ids, run_ats, job_kinds,
                   args, attempts, losses, max_attempts, options, metadata, order_keys, tenants, workflows, claimed_at
            FROM rouse.claim(
                ?::uuid, ?::bigint, ?::text[], ?::int, ?::bigint,
                ?::text[], ?::int[], ?::int[], ?::int[], ?::bigint[], ?::bigint[], ?::boolean)""";
    private static final Comparator<ClaimedJob> BY_POSITION =
            comparing(job -> job.claim().position());

    private ClaimQuery() {}

    /**
     * What the claim found in one lane.
     *
     * @param resumeAt where the next claim should begin, or null if the lane has nothing more for now
     * @param hold where a limit has held jobs back, if it has
     */
    record Found(
            Lane lane,
            long lease,
            @Nullable Position resumeAt,
            @Nullable Hold hold,
            List<ClaimedJob> jobs) {
        Found withJobs(List<ClaimedJob> others) {
            return new Found(lane, lease, resumeAt, hold, others);
        }
    }

    /**
     * Returns the lanes that the claim reached before it was full, each with its jobs in order.
     *
     * @param large whether it is expected to find so many that it should not run beside other workers' claims
     */
    static List<Found> run(
            Database database,
            Claimant claimant,
            long epoch,
            List<Scan> scans,
            ToIntFunction<String> limitSlots,
            long maxBytes,
            boolean large) {
        List<Found> lanes = database.list(
                SQL,
                row -> found(row, scans.get(row.int32(1) - 1).lane()),
                claimant.id(),
                epoch,
                claimant.kinds(),
                Cursors.MAX_JOBS,
                maxBytes,
                column(scans, scan -> scan.lane().queue(), String[]::new),
                column(scans, scan -> scan.lane().priority(), Integer[]::new),
                column(scans, Scan::room, Integer[]::new),
                column(scans, scan -> limitSlots.applyAsInt(scan.lane().queue()), Integer[]::new),
                column(scans, scan -> scan.from().runAt(), Long[]::new),
                column(scans, scan -> scan.from().id(), Long[]::new),
                large);
        return LargeArgs.read(database, lanes);
    }

    private static Found found(Row row, Lane lane) throws SQLException {
        long lease = row.int64(2);
        Position heldAt = position(row, 5);
        Hold hold = heldAt == null ? null : new Hold(heldAt, Deadline.in(Duration.ofNanos(row.int64(7) * 1_000)));
        return new Found(lane, lease, position(row, 3), hold, row.isNull(9) ? List.of() : jobs(row, lane, lease));
    }

    private static @Nullable Position position(Row row, int column) throws SQLException {
        return row.isNull(column) ? null : new Position(row.int64(column), row.int64(column + 1));
    }

    private static List<ClaimedJob> jobs(Row row, Lane lane, long lease) throws SQLException {
        Set<Long> limited = row.isNull(8) ? Set.of() : Set.copyOf(row.int64s(8));
        Long[] ids = row.array(9, Long[].class);
        byte[] times = row.bytes(10);
        String[] kinds = row.array(11, String[].class);
        @Nullable String[] smallArgs = row.array(12, String[].class);
        Integer[] attempts = row.array(13, Integer[].class);
        Integer[] losses = row.arrayOr(14, new Integer[ids.length]);
        Integer[] maxAttempts = row.arrayOr(15, new Integer[ids.length]);
        String[] options = row.arrayOr(16, new String[ids.length]);
        String[] metadata = row.arrayOr(17, new String[ids.length]);
        String[] orderKeys = row.arrayOr(18, new String[ids.length]);
        String[] tenants = row.arrayOr(19, new String[ids.length]);
        Long[] workflows = row.arrayOr(20, new Long[ids.length]);

        long nanoOffset = System.nanoTime() - row.int64(21) * 1_000; // from the database's clock to ours

        List<ClaimedJob> jobs = new ArrayList<>(ids.length);
        for (int i = 0; i < ids.length; i++) {
            String args = requireNonNullElse(smallArgs[i], LargeArgs.UNREAD);
            int size = args.length() + (metadata[i] == null ? 0 : metadata[i].length());
            Position position = new Position(Micros.ofBinary(times, i), ids[i]);
            Claim claim = new Claim(lane, position, lease, size, orderKeys[i] != null || workflows[i] != null);
            jobs.add(new ClaimedJob(
                    claim,
                    kinds[i],
                    args,
                    attempts[i],
                    requireNonNullElse(losses[i], 0),
                    maxAttempts[i],
                    options[i],
                    metadata[i],
                    orderKeys[i],
                    tenants[i],
                    workflows[i],
                    limited.contains(ids[i]),
                    nanoOffset + position.runAt() * 1_000));
        }
        jobs.sort(BY_POSITION); // an UPDATE returns rows in the order of their pages
        return jobs;
    }
}
