package dev.rouse.chaos.load;

import java.util.List;

/** Jobs that are enqueued together: all or none. */
public record Batch(Route route, List<Task> tasks) {
    /** A way into the queue. */
    public enum Route {
        SINGLE(1),
        BULK(200),
        TRANSACTION(20),
        ROLLBACK(10),
        SQL(20);

        final int mostJobs;

        Route(int mostJobs) {
            this.mostJobs = mostJobs;
        }

        /** Whether the transaction is the producer's, which then writes a row of its own in it. */
        public boolean writesOrder() {
            return this != SINGLE && this != BULK;
        }
    }

    /** What the producer was told. */
    public enum Reply {
        COMMITTED,
        ROLLED_BACK,
        UNKNOWN
    }

    public Role role() {
        return tasks.getFirst().role();
    }

    /** The first task's key. */
    public int key() {
        return tasks.getFirst().key();
    }
}
