package dev.rouse.relay;

import dev.rouse.Backoff;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.slf4j.Logger;

/** Remembers how a broker has behaved, decides how long to wait for it, and logs each spell of trouble once. */
final class Health {
    /** So many deferrals with no confirm among them are the broker's trouble, and not that of single jobs. */
    static final int DEFERRALS_OF_AN_OUTAGE = 1_000;

    private static final Backoff PAUSES = Backoff.exponential(Duration.ofMillis(200), Duration.ofSeconds(10));
    private static final long SHORTEST_DEFERRAL = Duration.ofSeconds(1).toNanos();
    private static final long LONGEST_DEFERRAL = Duration.ofSeconds(30).toNanos();

    /** A spell of deferrals is over when no job has come back to be deferred again. */
    private static final long END_OF_SPELL = 2 * LONGEST_DEFERRAL;

    private final Logger log;
    private final String name;
    private final LongSupplier nanoTime;

    // Guarded by this.
    private int failures; // since the last confirm
    private boolean toldOfWrongUrl;
    private int deferrals; // since the last confirm or failure
    private long spellBegan;
    private long lastDeferral;

    Health(Logger log, String name, LongSupplier nanoTime) {
        this.log = log;
        this.name = name;
        this.nanoTime = nanoTime;
        this.lastDeferral = nanoTime.getAsLong() - END_OF_SPELL;
    }

    /** Only a confirm ends an outage, since a broker that is full still takes connections. */
    synchronized void confirmed() {
        if (failures > 0) {
            log.info("{} is forwarding again", name);
        }
        failures = 0;
        deferrals = 0;
        toldOfWrongUrl = false;
    }

    /** Returns how long the jobs should stay away: as long as the spell has lasted, which doubles the wait. */
    synchronized Duration deferred(int jobs, String reason) {
        long now = nanoTime.getAsLong();
        if (now - lastDeferral >= END_OF_SPELL) {
            spellBegan = now;
            log.warn("{} puts off jobs that the broker does not take, with no attempt used: {}", name, reason);
        }
        lastDeferral = now;
        deferrals += jobs;
        return Duration.ofNanos(Math.clamp(now - spellBegan, SHORTEST_DEFERRAL, LONGEST_DEFERRAL));
    }

    synchronized boolean defersEverything() {
        return deferrals >= DEFERRALS_OF_AN_OUTAGE;
    }

    /** Returns how long to pause. It logs again only if the outage turns into something that a person must mend. */
    synchronized Duration failed(BrokerException failure) {
        if (failures == 0 || (failure.isWrongUrl() && !toldOfWrongUrl)) {
            log.warn("{} pauses and keeps trying; its jobs wait, with no attempt used: {}", name, failure.getMessage());
        }
        toldOfWrongUrl |= failure.isWrongUrl();
        deferrals = 0;
        return PAUSES.after(++failures, failure);
    }
}
