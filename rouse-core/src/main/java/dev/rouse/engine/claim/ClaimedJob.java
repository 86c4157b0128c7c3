package dev.rouse.engine.claim;

import org.jspecify.annotations.Nullable;

/**
 * A claimed job as the database gave it. Its JSON is read on the thread that runs it.
 *
 * @param losses how many workers in a row were lost while they held it
 * @param limited whether it counts against a limit
 * @param dueSince when it became due, by {@link System#nanoTime}
 */
public record ClaimedJob(
        Claim claim,
        String kind,
        String args,
        int attempt,
        int losses,
        @Nullable Integer maxAttempts,
        @Nullable String options,
        @Nullable String metadata,
        @Nullable String orderKey,
        @Nullable String tenant,
        @Nullable Long workflow,
        boolean limited,
        long dueSince) {
    /** Whether a limit or an order key counts on it not running once its claim is void. */
    public boolean isExclusive() {
        return limited || orderKey != null;
    }

    ClaimedJob withArgs(String large) {
        Claim sized = new Claim(
                claim.lane(), claim.position(), claim.lease(), claim.size() + large.length(), claim.awaited());
        return new ClaimedJob(
                sized,
                kind,
                large,
                attempt,
                losses,
                maxAttempts,
                options,
                metadata,
                orderKey,
                tenant,
                workflow,
                limited,
                dueSince);
    }
}
