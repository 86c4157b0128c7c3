package dev.rouse.engine.claim;

import static java.util.Comparator.comparingInt;

import dev.rouse.engine.claim.ClaimQuery.Found;
import dev.rouse.engine.claim.Cursors.Scan;
import dev.rouse.engine.claim.Surveyor.Sighting;
import dev.rouse.engine.sql.Database;
import dev.rouse.engine.wake.Lane;
import dev.rouse.engine.wake.Position;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Surveys and claims when told to, for a manual worker. It looks from the head each time, so it needs no hints. */
public final class InlineClaimer {
    private static final String UNTIL_DUE = """
            SELECT rouse.micros(least(
                (SELECT min(run_at) FROM rouse.lane_entry
                 WHERE in_lane AND lease = 0 AND run_at > now()
                   AND rouse.is_among(kind, ?::text[]) AND rouse.is_among(queue, ?::text[])),
                (SELECT min(expiry) FROM rouse.usage, unnest(start_expiry) expiry WHERE expiry > now())))
                - rouse.micros(now())""";

    /** The first entry of a lane, which is due. */
    public record Head(Lane lane, Position position) {
        public static final Comparator<Head> MOST_URGENT_FIRST =
                comparingInt((Head head) -> -head.lane().priority()).thenComparing(Head::position);
    }

    private final Database database;
    private final Presence presence;
    private final Duration silenceLimit;
    private boolean joined;

    public InlineClaimer(Database database, Claimant claimant, Leases leases, Duration silenceLimit) {
        this.database = database;
        this.presence = new Presence(claimant, leases);
        this.silenceLimit = silenceLimit;
    }

    /** How long until a job of these kinds and queues is due, or a rate makes room. */
    public static Optional<Duration> untilDue(
            Database database, @Nullable Set<String> kinds, @Nullable Set<String> queues) {
        return database.one(UNTIL_DUE, row -> Optional.ofNullable(row.int64OrNull(1)), kinds, queues)
                .map(micros -> Duration.of(micros, ChronoUnit.MICROS));
    }

    public List<Head> survey() {
        Claimant claimant = presence.claimant();
        List<Head> heads = new ArrayList<>();
        for (Sighting seen :
                database.list(Surveyor.SQL, Sighting::read, claimant.kinds(), claimant.queues(), null, null, null)) {
            if (seen.lane() != null
                    && seen.firstJob() != null
                    && seen.firstJob().runAt() <= seen.now()) {
                heads.add(new Head(seen.lane(), seen.firstJob()));
            }
        }
        return heads;
    }

    /** Claims up to {@code room} jobs of a lane, or none if limits hold them all back. */
    public List<ClaimedJob> claim(Head head, int room) {
        join();
        Position from = head.position();
        while (from != null) {
            List<Scan> scans = List.of(new Scan(head.lane(), from, room));
            Found found = ClaimQuery.run(
                            database, presence.claimant(), 0, scans, queue -> room, Capacity.MAX_BYTES, false)
                    .getFirst();
            if (!found.jobs().isEmpty()) {
                presence.leases().add(found.lease(), found.jobs().size());
                return found.jobs();
            }
            from = found.resumeAt();
        }
        return List.of();
    }

    /** Removes the worker's row and its leases. */
    public void leave(Duration retention) {
        if (joined) {
            presence.leave(database, retention);
        }
    }

    private void join() {
        if (!joined) {
            presence.beat(database, silenceLimit, false);
            joined = true;
        }
    }
}
