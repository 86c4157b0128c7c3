package dev.rouse;

import static java.util.Objects.requireNonNull;

import dev.rouse.engine.value.Check;
import dev.rouse.engine.value.Words;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A bound on how many jobs run at once, or start in a period, over all processes. It is immutable, so each setting
 * returns a new limit. A job must be within every limit that covers it.
 *
 * <pre>{@code
 * rouse.setLimit(Limit.onQueue("mail").concurrency(50).rate(100, Duration.ofSeconds(1)));
 * }</pre>
 *
 * @param name the kind, or else the queue
 * @param tenant the one tenant that it is for, or null
 */
public record Limit(
        Scope scope,
        String name,
        @Nullable String tenant,
        @Nullable Integer concurrency,
        @Nullable Rate rate) {
    /** What is counted together. */
    public enum Scope {
        QUEUE,
        KIND,
        /** One tenant's jobs in one queue. */
        TENANT
    }

    /** At most this many jobs start in any stretch of time as long as the period. */
    public record Rate(int jobs, Duration period) {
        public Rate {
            Check.positive("a rate's jobs", jobs);
            period = Check.duration("a rate's period", period, Duration.ofMillis(1))
                    .truncatedTo(ChronoUnit.MILLIS);
        }

        /** In English, as in "100 per minute" or "5 per 90 seconds". */
        public String inWords() {
            return String.format(Locale.ROOT, "%,d per %s", jobs, Words.period(period));
        }
    }

    public Limit {
        Check.name(requireNonNull(scope, "scope") == Scope.KIND ? "kind" : "queue", name);
        if (tenant != null) {
            Check.name("tenant", tenant);
            Check.that(scope == Scope.TENANT, "the scope of a tenant's limit", "TENANT", scope);
        }
        if (concurrency != null) {
            Check.positive("concurrency", concurrency);
        }
    }

    /** Starts on a limit for all the jobs of a queue. */
    public static Limit onQueue(String queue) {
        return new Limit(Scope.QUEUE, queue, null, null, null);
    }

    /** Starts on a limit for all the jobs of a kind, in whatever queue. */
    public static Limit onKind(String kind) {
        return new Limit(Scope.KIND, kind, null, null, null);
    }

    /** Starts on a limit that each {@linkplain Job#tenant(String) tenant} of a queue has to itself. */
    public static Limit onEachTenant(String queue) {
        return new Limit(Scope.TENANT, queue, null, null, null);
    }

    /** Starts on a limit for one tenant of a queue, which stands in place of that for each. */
    public static Limit onTenant(String queue, String tenant) {
        return new Limit(Scope.TENANT, queue, requireNonNull(tenant, "tenant"), null, null);
    }

    /** At most this many jobs run at once. */
    public Limit concurrency(int jobs) {
        return new Limit(scope, name, tenant, jobs, rate);
    }

    /** At most this many attempts start in any stretch of time as long as the period. */
    public Limit rate(int jobs, Duration period) {
        return new Limit(scope, name, tenant, concurrency, new Rate(jobs, period));
    }
}
