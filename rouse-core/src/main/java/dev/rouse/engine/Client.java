package dev.rouse.engine;

import dev.rouse.Enqueued;
import dev.rouse.EnqueuedWorkflow;
import dev.rouse.Job;
import dev.rouse.JobChange;
import dev.rouse.JobFilter;
import dev.rouse.Jobs;
import dev.rouse.MessageQueue;
import dev.rouse.QueueStats;
import dev.rouse.Schedules;
import dev.rouse.StoredJob;
import dev.rouse.StoredWorkflow;
import dev.rouse.Topics;
import dev.rouse.Workflow;
import dev.rouse.engine.manage.JobEditor;
import dev.rouse.engine.manage.JobReader;
import dev.rouse.engine.manage.WorkflowReader;
import dev.rouse.engine.message.Router;
import dev.rouse.engine.message.StoredQueue;
import dev.rouse.engine.schedule.ScheduleEditor;
import dev.rouse.engine.sql.Caller;
import dev.rouse.engine.sql.Scope;
import dev.rouse.engine.wake.WakeUp;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@link Jobs} on the pool, or on a caller's connection. */
class Client implements Jobs {
    private final Parts parts;
    private final Scope scope;
    private final JobReader reader;
    private final JobEditor editor;

    Client(Parts parts, Supplier<@Nullable Caller> callers) {
        this.parts = parts;
        scope = new Scope(parts.pool(), callers);
        reader = new JobReader(scope);
        editor = new JobEditor(scope, this::sendAfterCommit, parts.settings().retention());
    }

    @Override
    public List<Enqueued> enqueueAll(List<? extends Job<?>> jobs) {
        return parts.enqueuer().enqueue(jobs, scope.caller());
    }

    @Override
    public EnqueuedWorkflow enqueue(Workflow workflow) {
        return parts.enqueuer().enqueue(workflow, scope.caller());
    }

    @Override
    public Optional<StoredWorkflow> findWorkflow(long id) {
        return new WorkflowReader(scope).find(id);
    }

    @Override
    public Optional<StoredJob> find(long id) {
        return reader.find(id);
    }

    @Override
    public List<StoredJob> list(JobFilter filter, int limit) {
        return reader.list(filter, limit);
    }

    @Override
    public long count(JobFilter filter) {
        return reader.count(filter);
    }

    @Override
    public List<QueueStats> queueStats() {
        return reader.queueStats();
    }

    @Override
    public boolean cancel(long id) {
        return editor.change(JobChange.CANCEL, id);
    }

    @Override
    public long cancelAll(JobFilter filter, LongConsumer progress) {
        return editor.changeAll(JobChange.CANCEL, filter, progress);
    }

    @Override
    public boolean retry(long id) {
        return editor.change(JobChange.RETRY, id);
    }

    @Override
    public long retryAll(JobFilter filter, LongConsumer progress) {
        return editor.changeAll(JobChange.RETRY, filter, progress);
    }

    @Override
    public boolean delete(long id) {
        return editor.change(JobChange.DELETE, id);
    }

    @Override
    public long deleteAll(JobFilter filter, LongConsumer progress) {
        return editor.changeAll(JobChange.DELETE, filter, progress);
    }

    @Override
    public MessageQueue messages(String queue) {
        return new StoredQueue(
                queue,
                new StoredQueue.Access(
                        this,
                        scope,
                        parts.payloads(),
                        this::sendAfterCommit,
                        parts.settings().retention()));
    }

    @Override
    public Topics topics() {
        return new Router(this, scope);
    }

    @Override
    public void pause(String queue) {
        editor.pause(queue);
    }

    @Override
    public void resume(String queue) {
        editor.resume(queue);
    }

    @Override
    public Schedules schedules() {
        return new ScheduleEditor(scope, parts.payloads(), parts.enqueuer(), this::sendAfterCommit);
    }

    private void sendAfterCommit(WakeUp wakeUp) {
        Caller caller = scope.caller();
        if (caller == null) {
            parts.notifier().send(List.of(wakeUp));
        } else {
            parts.commits().sendAfter(caller, List.of(wakeUp));
        }
    }
}
