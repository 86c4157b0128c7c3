package dev.rouse.engine.manage;

import static java.util.stream.Collectors.joining;

import dev.rouse.JobFilter;
import dev.rouse.JobState;
import dev.rouse.engine.value.Payloads;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A filter as a condition on the view {@code rouse.jobs}. Only what is set appears in the text, so that the planner
 * can choose an index and leave out a table. Whatever a user wrote is a parameter.
 */
public final class Where {
    private static final String HELD =
            "id = ANY (ARRAY(SELECT unnest(job_ids) FROM rouse.lease UNION ALL SELECT unnest(job_ids) FROM rouse.delivery))";

    private final List<String> conditions = new ArrayList<>();
    private final List<Object> parameters = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final boolean namesIds;
    private final long before;

    public Where(JobFilter filter) {
        addStates(filter.states());
        addNames("kind = ANY (?::text[])", filter.kinds());
        addNames("queue = ANY (?::text[])", filter.queues());
        filter.ids().ifPresent(ids -> add("id = ANY (?::bigint[])", ids.toArray(Long[]::new)));
        filter.key().ifPresent(key -> add("? IN (unique_key, order_key, tenant)", key));
        filter.args().ifPresent(this::addArgs);
        filter.errorGroup().ifPresent(name -> add("error_group = ?", name));
        filter.workflow()
                .ifPresent(id -> add("id = ANY (ARRAY(SELECT job_id FROM rouse.member WHERE workflow = ?))", id));
        filter.createdFrom().ifPresent(time -> add("created_at >= ?", time));
        filter.createdUntil().ifPresent(time -> add("created_at < ?", time));
        filter.finishedUntil().ifPresent(time -> add("finished_at < ?", time));
        before = filter.before().orElse(Long.MAX_VALUE);
        conditions.add("id < " + before);

        boolean onlyRunning = filter.states().equals(Set.of(JobState.RUNNING));
        if (onlyRunning) {
            conditions.add(HELD);
        }
        namesIds = onlyRunning || filter.ids().isPresent() || filter.workflow().isPresent();
    }

    public String sql() {
        return String.join(" AND ", conditions);
    }

    /**
     * The same for a query with ORDER BY id and LIMIT. The CASE hides how few jobs seem to match, which on stale
     * statistics would have each page read and sort the whole table.
     */
    String sqlForPage() {
        String bound = before == Long.MAX_VALUE ? "" : " AND id < " + before;
        return namesIds ? sql() : partsSql() + bound + " AND CASE WHEN " + sql() + " THEN true END";
    }

    public Object[] parameters() {
        return parameters.toArray();
    }

    /** Where the matching jobs can be. */
    public List<Part> parts() {
        return parts;
    }

    /** A condition for all the jobs that must be looked at. */
    public String partsSql() {
        return parts.stream().map(Part::condition).collect(joining(" OR ", "(", ")"));
    }

    /** Whether it leads to its jobs by id, and so needs no scan. */
    public boolean namesIds() {
        return namesIds;
    }

    private void addStates(Set<JobState> states) {
        List<JobState> finished = states.stream().filter(JobState::isFinished).toList();
        if (states.isEmpty() || finished.size() < states.size()) {
            parts.add(Part.UNFINISHED);
        }
        if (states.isEmpty() || !finished.isEmpty()) {
            parts.add(finished.equals(List.of(JobState.DEAD)) ? Part.DEAD : Part.FINISHED);
        }
        conditions.add(partsSql());
        if (!states.isEmpty()) {
            conditions.add(
                    states.stream().sorted().map(state -> "'" + state + "'").collect(joining(", ", "state IN (", ")")));
        }
    }

    private void addArgs(String search) {
        if (Payloads.isObject(search)) {
            add("args @> ?::jsonb", search);
        } else { // with or without the space that jsonb prints after a key
            add("strpos(replace(lower(args::text), '\": ', '\":'), lower(?)) > 0", search.replace("\": ", "\":"));
        }
    }

    private void addNames(String condition, Set<String> names) {
        if (!names.isEmpty()) {
            add(condition, names);
        }
    }

    private void add(String condition, Object parameter) {
        conditions.add(condition);
        parameters.add(parameter);
    }
}
