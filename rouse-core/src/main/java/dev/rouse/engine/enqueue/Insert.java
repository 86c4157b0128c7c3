package dev.rouse.engine.enqueue;

import static java.util.Objects.requireNonNull;

import dev.rouse.Enqueued;
import dev.rouse.Enqueued.Status;
import dev.rouse.Job;
import dev.rouse.Workflow;
import dev.rouse.Workflow.Member;
import dev.rouse.engine.enqueue.InsertStatement.Target;
import dev.rouse.engine.sql.Batches;
import dev.rouse.engine.sql.Row;
import dev.rouse.engine.sql.Session;
import dev.rouse.engine.value.Check;
import dev.rouse.engine.wake.Lane;
import dev.rouse.engine.wake.Position;
import dev.rouse.engine.wake.WakeUp;
import dev.rouse.engine.wake.WakeUp.Admission;
import dev.rouse.engine.wake.WakeUp.Hint;
import dev.rouse.engine.wake.WakeUps;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * What an insert of jobs yields.
 *
 * @param hints where the jobs lie, to be sent once they have committed
 * @param transaction the id of the transaction that wrote them
 * @param workflow its id, if they make one
 */
record Insert(List<Enqueued> results, List<WakeUp> hints, String transaction, long workflow) {
    /** Well inside the protocol's 1 GB for a message, whatever the text's encoded size. */
    private static final long MAX_BYTES = 256 << 20;

    // Well inside the time that a call waits for its reply.
    private static final int MAX_JOBS = 1_000_000;
    private static final int MAX_EDGES = 2_000_000;

    /** Inserts the jobs in as many statements as they need, which only a transaction makes atomic. */
    static Insert inBatches(Session session, List<NewJob> jobs) throws SQLException {
        // One statement takes all its unique keys in order, so that two calls cannot deadlock.
        if (jobs.size() == 1 || jobs.stream().anyMatch(NewJob::isUnique)) {
            return atOnce(session, jobs);
        }
        List<Enqueued> results = new ArrayList<>(jobs.size());
        WakeUps hints = new WakeUps();
        String transaction = "";
        for (Queue<NewJob> left = new ArrayDeque<>(jobs); !left.isEmpty(); ) {
            Insert batch = atOnce(session, Batches.take(left, NewJob::size));
            results.addAll(batch.results);
            batch.hints.forEach(hints::add);
            transaction = batch.transaction;
        }
        return new Insert(results, hints.take(), transaction, 0);
    }

    /** Inserts the jobs in one statement. */
    static Insert atOnce(Session session, List<NewJob> jobs) throws SQLException {
        return run(session, targetOf(jobs), jobs);
    }

    /** Inserts a workflow's jobs, given in the order of its members, in one statement. */
    static Insert ofWorkflow(Session session, Workflow workflow, List<NewJob> jobs) throws SQLException {
        List<Member> members = workflow.members();
        Check.that(
                jobs.size() == members.size(),
                "the number of jobs that interceptors pass on",
                "the workflow's " + members.size(),
                jobs.size());
        int edges = members.stream().mapToInt(member -> member.parents().size()).sum();
        Check.that(
                edges <= MAX_EDGES,
                "the number of a workflow's links",
                "at most " + MAX_EDGES,
                edges + "; join its stages through a job between them");

        Map<String, Integer> places = new HashMap<>();
        int[] children = new int[edges];
        int[] parents = new int[edges];
        boolean[] needSuccess = new boolean[edges];
        int edge = 0;
        for (Member member : members) {
            int place = places.size() + 1;
            places.put(member.name(), place);
            for (String parent : member.parents()) {
                children[edge] = place;
                parents[edge] = requireNonNull(places.get(parent));
                needSuccess[edge++] = member.needsSuccess();
            }
        }
        return run(
                session,
                Target.WORKFLOW,
                jobs,
                workflow.name(),
                members.stream().map(Member::name).toArray(String[]::new),
                members.stream().map(member -> !member.parents().isEmpty()).toArray(Boolean[]::new),
                children,
                parents,
                needSuccess);
    }

    private static Target targetOf(List<NewJob> jobs) {
        if (!jobs.stream().allMatch(NewJob::isPlain)) {
            return Target.KEYED;
        }
        if (jobs.stream().anyMatch(NewJob::isLarge)) {
            return Target.LARGE;
        }
        return jobs.size() == 1 ? Target.ONE_PLAIN : Target.PLAIN;
    }

    private static Insert run(Session session, Target target, List<NewJob> jobs, Object... further)
            throws SQLException {
        checkSize(jobs);
        InsertStatement statement = new InsertStatement(target, jobs, further);
        Row.Reader<Insert> reader = row -> new Insert(
                results(row, target, jobs),
                hints(jobs, row.int64(1)),
                row.text(2),
                target == Target.WORKFLOW ? row.int64(5) : 0);
        return session.query(statement.sql(), reader, statement.parameters()).getFirst();
    }

    private static void checkSize(List<NewJob> jobs) {
        long size = NewJob.size(jobs);
        if (jobs.size() > MAX_JOBS || size > MAX_BYTES) {
            throw new IllegalArgumentException(
                    ("A workflow, a list with unique keys, and any list in autocommit mode must be "
                                    + "one statement, of at most %s jobs and %s MB. This one has %s jobs and %s MB; split it.")
                            .formatted(MAX_JOBS, MAX_BYTES >> 20, jobs.size(), size >> 20));
        }
    }

    private static List<Enqueued> results(Row row, Target target, List<NewJob> jobs) throws SQLException {
        List<Long> ids = target == Target.ONE_PLAIN ? List.of(row.int64(3)) : row.int64s(3);
        List<Long> holders = target.isPlain() ? ids : row.int64s(4);
        List<Enqueued> results = new ArrayList<>(ids.size());
        for (int i = 0; i < ids.size(); i++) {
            Status otherwise = jobs.get(i).replaces() ? Status.REPLACED : Status.DUPLICATE;
            results.add(new Enqueued(holders.get(i), holders.get(i).equals(ids.get(i)) ? Status.STORED : otherwise));
        }
        return results;
    }

    private static List<WakeUp> hints(List<NewJob> jobs, long stamp) {
        WakeUps hints = new WakeUps();
        for (NewJob next : jobs) {
            Job<?> job = next.job();
            hints.add(new Hint(
                    new Lane(job.queue(), job.priority()), job.type().kind(), Position.before(next.dueAt(stamp))));
            if (job.orderKey().isPresent()) {
                hints.add(new Admission(stamp));
            }
        }
        return hints.take();
    }
}
