package dev.rouse.engine.manage;

import dev.rouse.JobChange;
import dev.rouse.JobFilter;
import dev.rouse.JobState;
import dev.rouse.engine.sql.Database;
import dev.rouse.engine.value.Check;
import dev.rouse.engine.wake.WakeUp;
import dev.rouse.engine.wake.WakeUp.Admission;
import dev.rouse.engine.wake.WakeUp.Control;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Changes stored jobs and queues. {@link dev.rouse.Jobs} has the contracts. */
public final class JobEditor {
    private final Database database;
    private final Consumer<WakeUp> afterCommit;
    private final Duration retention;

    /** @param afterCommit sends a wake-up once what was just written has committed */
    public JobEditor(Database database, Consumer<WakeUp> afterCommit, Duration retention) {
        this.database = database;
        this.afterCommit = afterCommit;
        this.retention = retention;
    }

    public boolean change(JobChange change, long id) {
        JobState[] states =
                Arrays.stream(JobState.values()).filter(change::appliesTo).toArray(JobState[]::new);
        return change(change, new Long[] {id}, states) > 0;
    }

    /**
     * Changes the matching jobs in one pass over the ids, so it meets no job twice. A workflow's children are cancelled
     * and deleted before their parents could free them, and retried after them.
     */
    public long changeAll(JobChange change, JobFilter filter, LongConsumer progress) {
        JobState[] states = change.statesReached(filter).toArray(JobState[]::new);
        if (states.length == 0) {
            return 0;
        }
        long changed = 0;
        IdWalk walk = new IdWalk(database, filter.state(states), change == JobChange.RETRY);
        for (List<Long> ids = walk.next(); !ids.isEmpty(); ids = walk.next()) {
            changed += change(change, ids.toArray(Long[]::new), states);
            progress.accept(changed);
        }
        return changed;
    }

    public void pause(String queue) {
        database.execute(
                "INSERT INTO rouse.paused_queue (queue) VALUES (?) ON CONFLICT DO NOTHING", Check.name("queue", queue));
    }

    public void resume(String queue) {
        database.execute("DELETE FROM rouse.paused_queue WHERE queue = ?", Check.name("queue", queue));
        afterCommit.accept(Control.LOOK_EVERYWHERE);
    }

    /** The states spare a job that has moved on since it was selected, as a dead one that someone has redriven. */
    private int change(JobChange change, Long[] ids, JobState[] states) {
        String[] names = Arrays.stream(states).map(JobState::toString).toArray(String[]::new);
        return switch (change) {
            case CANCEL -> cancel(ids, names);
            case RETRY -> retry(ids, names);
            case DELETE -> delete(ids, names);
        };
    }

    private int cancel(Long[] ids, String[] states) {
        record Found(int waiting, int running, boolean awaited) {}
        Found found = database.one(
                "SELECT waiting, running, awaited FROM rouse.cancel(?::bigint[], ?::text[], ?::bigint)",
                row -> new Found(row.int32(1), row.int32(2), row.bool(3)),
                ids,
                states,
                retention.toMillis());
        if (found.running() > 0) {
            afterCommit.accept(Control.CANCELLED);
        }
        if (found.awaited()) {
            afterCommit.accept(Admission.RECENT);
        }
        return found.waiting() + found.running();
    }

    private int retry(Long[] ids, String[] states) {
        int retried = database.one("SELECT rouse.retry(?::bigint[], ?::text[])", row -> row.int32(1), ids, states);
        if (retried > 0) {
            afterCommit.accept(Control.LOOK_EVERYWHERE);
        }
        return retried;
    }

    private int delete(Long[] ids, String[] states) {
        record Found(int deleted, boolean awaited) {}
        Found found = database.one(
                "SELECT deleted, awaited FROM rouse.delete_jobs(?::bigint[], ?::text[])",
                row -> new Found(row.int32(1), row.bool(2)),
                ids,
                states);
        if (found.awaited()) {
            afterCommit.accept(Admission.RECENT);
        }
        return found.deleted();
    }
}
