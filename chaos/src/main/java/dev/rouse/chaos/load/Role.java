package dev.rouse.chaos.load;

import dev.rouse.Limit;
import java.time.Duration;
import java.util.Optional;

/** What ties a job to others. All the jobs of a batch have the same role. */
public enum Role {
    FREE(1, 0),
    /** Has a keep-first unique key, and works long enough for the next batch to find it taken. */
    UNIQUE(10, 500),
    ORDERED(12, 20),
    QUEUE_LIMITED(1, 20),
    /** Shares its queue with the free jobs. */
    KIND_LIMITED(1, 20),
    TENANT_LIMITED(4, 20),
    RATE_LIMITED(1, 0),
    /** In a workflow, where it waits for the success of up to two earlier jobs. */
    WORKFLOW(1, 10),
    /** In a workflow whose last job is the callback of the others. */
    FAN_IN(1, 10);

    /** How many keys or tenants its jobs are spread over. */
    final int groups;

    /** How long its handler works at least. Jobs that took no time could not be caught overlapping. */
    final int workMillis;

    Role(int groups, int workMillis) {
        this.groups = groups;
        this.workMillis = workMillis;
    }

    /** The limit on each group. A batch often exceeds it, yet the average load stays well below it. */
    public Optional<Limit> limit() {
        return switch (this) {
            case QUEUE_LIMITED -> Optional.of(Limit.onQueue(queue()).concurrency(6));
            case KIND_LIMITED ->
                Optional.of(Limit.onKind(Task.LIMITED_TYPE.kind()).concurrency(6));
            case TENANT_LIMITED -> Optional.of(Limit.onEachTenant(queue()).concurrency(2));
            case RATE_LIMITED -> Optional.of(Limit.onQueue(queue()).rate(10, Duration.ofMillis(150)));
            default -> Optional.empty();
        };
    }

    boolean inWorkflow() {
        return this == WORKFLOW || this == FAN_IN;
    }

    String queue() {
        return switch (this) {
            case QUEUE_LIMITED -> "narrow";
            case TENANT_LIMITED -> "tenants";
            case RATE_LIMITED -> "paced";
            default -> "default";
        };
    }

    boolean allows(Behaviour behaviour) {
        return switch (behaviour) {
            // A dead job keeps its order key, and its children wait.
            case DIES -> this != ORDERED && this != WORKFLOW;
            // A job that was blocked is due when it is let in, so it cannot tell whether it has snoozed.
            case SNOOZES_ONCE -> this != ORDERED && !inWorkflow();
            // So many free ones would take up the slots.
            case LINGERS -> this != FREE && !inWorkflow();
            default -> true;
        };
    }
}
