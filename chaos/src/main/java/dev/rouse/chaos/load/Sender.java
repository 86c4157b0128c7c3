package dev.rouse.chaos.load;

import dev.rouse.Enqueued;
import dev.rouse.Jobs;
import dev.rouse.RouseException;
import dev.rouse.Workflow;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Enqueues a batch by its route. */
final class Sender {
    private static final String ENQUEUE = """
            SELECT rouse.enqueue(
                'task', jsonb_build_object(
                    'key', key, 'behaviour', behaviour, 'madeAt', made_at,
                    'role', 'FREE', 'group', 0, 'parents', '[]'::jsonb),
                run_at => CASE behaviour WHEN 'SNOOZES_ONCE' THEN timestamptz 'epoch' + made_at * interval '1 ms' END)
            FROM unnest(?::int[], ?::text[], ?::bigint[]) AS task (key, behaviour, made_at)""";

    private final Application application;

    Sender(Application application) {
        this.application = application;
    }

    Receipt send(Batch batch) {
        long sent = System.currentTimeMillis();
        Map<Integer, Enqueued> answers = new HashMap<>();
        Batch.Reply reply = Batch.Reply.COMMITTED;
        try {
            if (batch.route().writesOrder()) {
                sendWithOrder(batch, answers);
            } else {
                enqueue(application.rouse(), batch, answers);
            }
        } catch (SQLException | RouseException e) {
            reply = Batch.Reply.UNKNOWN;
        }
        return new Receipt(
                batch,
                batch.route() == Batch.Route.ROLLBACK ? Batch.Reply.ROLLED_BACK : reply,
                sent,
                System.currentTimeMillis(),
                Map.copyOf(answers));
    }

    private void sendWithOrder(Batch batch, Map<Integer, Enqueued> answers) throws SQLException {
        try (Connection connection = application.pool().getConnection()) {
            connection.setAutoCommit(false);
            if (batch.role() == Role.UNIQUE) {
                // A transaction behind a silent socket would keep its keys from the other producers for good.
                try (Statement statement = connection.createStatement()) {
                    statement.execute("SET LOCAL idle_in_transaction_session_timeout = '3 s'");
                }
            }
            Application.insert(connection, "orders", batch.key());
            if (batch.route() == Batch.Route.SQL) {
                enqueueInSql(connection, batch.tasks());
            } else {
                enqueue(application.rouse().on(connection), batch, answers);
            }
            if (batch.route() == Batch.Route.ROLLBACK) {
                connection.rollback();
            } else {
                connection.commit();
            }
        }
    }

    private static void enqueue(Jobs jobs, Batch batch, Map<Integer, Enqueued> answers) {
        List<Task> tasks = batch.tasks();
        if (batch.role().inWorkflow()) {
            jobs.enqueue(workflow(tasks));
        } else if (batch.route() == Batch.Route.SINGLE) {
            jobs.enqueue(tasks.getFirst().job());
        } else {
            List<Enqueued> results =
                    jobs.enqueueAll(tasks.stream().map(Task::job).toList());
            if (batch.role() == Role.UNIQUE) {
                for (int i = 0; i < tasks.size(); i++) {
                    answers.put(tasks.get(i).key(), results.get(i));
                }
            }
        }
    }

    /** Each job is named by its task's key. */
    private static Workflow workflow(List<Task> tasks) {
        Workflow.Builder workflow = Workflow.builder("chaos");
        for (Task task : tasks) {
            if (task.isCallback()) {
                workflow.callback(task.job());
            } else {
                List<String> parents =
                        task.parents().stream().map(String::valueOf).toList();
                workflow.job(String.valueOf(task.key()), task.job(), parents);
            }
        }
        return workflow.build();
    }

    private static void enqueueInSql(Connection connection, List<Task> tasks) throws SQLException {
        try (PreparedStatement enqueue = connection.prepareStatement(ENQUEUE)) {
            enqueue.setObject(1, tasks.stream().mapToInt(Task::key).toArray());
            enqueue.setObject(
                    2, tasks.stream().map(task -> task.behaviour().name()).toArray(String[]::new));
            enqueue.setObject(3, tasks.stream().mapToLong(Task::madeAt).toArray());
            enqueue.execute();
        }
    }
}
