-- The state of an unfinished job.
CREATE OR REPLACE FUNCTION rouse.state_of(lease bigint, blocked boolean, run_at timestamptz) RETURNS text LANGUAGE sql STABLE
AS $$
    SELECT CASE WHEN lease <> 0 THEN 'running' WHEN blocked THEN 'blocked'
                WHEN run_at > statement_timestamp() THEN 'scheduled' ELSE 'ready' END
$$;

-- Public. Every stored job. A condition on "finished" spares a query the other table.
CREATE OR REPLACE VIEW rouse.jobs AS
SELECT id, kind, queue, rouse.state_of(lease, blocked, run_at) COLLATE "C" AS state,
       coalesce(args, rouse.large_args_of(id))::jsonb AS args,
       attempt, max_attempts, priority, metadata, errors, NULL::jsonb AS result,
       created_at, run_at, started_at, NULL::timestamptz AS finished_at, false AS finished,
       unique_key, order_key, tenant, workflow, size, NULL::text COLLATE "C" AS error_group
FROM rouse.job
UNION ALL
SELECT id, kind, queue, state, coalesce(args, rouse.large_args_of(id))::jsonb,
       attempt, max_attempts, priority, metadata, errors, result,
       created_at, run_at, started_at, finished_at, true, unique_key, order_key, tenant, workflow, size, error_group
FROM rouse.history;

-- Of the jobs that are in the given states, cancels those that wait, and asks the workers of those that run to stop them.
-- Locks: jobs by primary key, in order, waiting.
CREATE OR REPLACE FUNCTION rouse.cancel(
    ids bigint[], states text[], retention_ms bigint, OUT waiting int, OUT running int, OUT awaited boolean)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    waiting_ids bigint[];
BEGIN
    WITH locked AS (
        SELECT id, lease FROM rouse.job WHERE id = ANY (ids) AND rouse.state_of(lease, blocked, run_at) = ANY (states)
        ORDER BY id FOR UPDATE
    ), asked AS (
        INSERT INTO rouse.cancellation (lease, job_id, interrupt)
        SELECT lease, id, true FROM locked WHERE lease <> 0
        ON CONFLICT (lease, job_id) DO UPDATE SET interrupt = true)
    SELECT array_agg(id) FILTER (WHERE lease = 0), count(*) FILTER (WHERE lease = 0),
           count(*) FILTER (WHERE lease <> 0)
    INTO waiting_ids, waiting, running
    FROM locked;
    awaited := rouse.finish(waiting_ids, 0, 'cancelled', retention_ms);
END $$;

-- Moves finished jobs in the given states back, due now and with no attempt used, and returns their ids. One whose
-- unique key another job holds stays where it is, and so does one that would wait for a cancelled parent.
-- Locks: history by primary key, in order, waiting; then keys.
CREATE OR REPLACE FUNCTION rouse.revive(ids bigint[], states text[], OUT revived bigint[])
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    keys text[];
    succeeded bigint[];
    order_keys text[];
    members bigint[];
    lined bigint[];
BEGIN
    SELECT array_agg(id), array_agg(kind || E'\t' || rouse.key_name(kind, queue, unique_key)),
           array_agg(id) FILTER (WHERE state = 'succeeded')
    INTO ids, keys, succeeded
    FROM (SELECT * FROM rouse.history WHERE id = ANY (ids) AND state = ANY (states) ORDER BY id FOR UPDATE) finished
    WHERE workflow IS NULL OR NOT rouse.is_orphan(id);
    IF array_remove(keys, NULL) <> '{}' THEN
        ids := ARRAY(SELECT id FROM unnest(ids, rouse.take_keys(keys, ids, NULL, NULL)) tried (id, holder) WHERE id = holder);
    END IF;

    WITH finished AS (
        DELETE FROM rouse.history
        WHERE id = ANY (ids)
        RETURNING id, created_at, size, priority, queue, kind, args, max_attempts, options, metadata, errors,
                  unique_key, order_key, tenant, workflow
    ), waiting AS (
        INSERT INTO rouse.job (
            id, created_at, size, priority, queue, kind, args, max_attempts, options, metadata, errors,
            unique_key, order_key, tenant, workflow, run_at, blocked, in_line)
        SELECT finished.*, (SELECT clock_timestamp()), order_key IS NOT NULL OR workflow IS NOT NULL, tenant IS NOT NULL
        FROM finished)
    SELECT coalesce(array_agg(id), '{}'), array_agg(rouse.key_name(kind, queue, order_key)) FILTER (WHERE order_key IS NOT NULL),
           array_agg(id) FILTER (WHERE workflow IS NOT NULL), array_agg(id) FILTER (WHERE tenant IS NOT NULL)
    INTO revived, order_keys, members, lined
    FROM finished;

    -- A job that had succeeded starts afresh. Any other resumes after its stored steps.
    DELETE FROM rouse.checkpoint WHERE job_id = ANY (ARRAY(SELECT unnest(succeeded) INTERSECT SELECT unnest(ids)));
    UPDATE rouse.member SET state = NULL, result = NULL WHERE job_id = ANY (members);
    -- As orphans too, since a parent may be cancelled before this commits.
    PERFORM rouse.line_up(lined), rouse.ask_admission(order_keys, members, members);
END $$;

-- Makes those of the jobs due now that are in the given states, finished or scheduled, and returns how many.
-- Locks: jobs by primary key, in order, waiting; then as rouse.revive.
CREATE OR REPLACE FUNCTION rouse.retry(ids bigint[], states text[], OUT retried int)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    moment timestamptz := clock_timestamp();
    hastened bigint[];
    candidates bigint[] := ids;
    revived bigint[];
BEGIN
    WITH due AS (
        UPDATE rouse.job SET run_at = moment
        WHERE id = ANY (ids) AND 'scheduled' = ANY (states) AND lease = 0 AND NOT blocked AND run_at > moment
        RETURNING id, in_line)
    SELECT count(*), array_agg(id) FILTER (WHERE in_line) INTO retried, hastened FROM due;
    PERFORM rouse.line_up(hastened);
    WHILE retried < cardinality(ids) AND candidates <> '{}' LOOP
        revived := rouse.revive(candidates, states);
        retried := retried + cardinality(revived);
        -- Their children were passed over while they were cancelled.
        candidates := ARRAY(SELECT child FROM rouse.dependency WHERE parent + 0 = ANY (revived) INTERSECT SELECT unnest(ids));
    END LOOP;
END $$;

-- Deletes jobs that are not running. To those that wait for them, an unfinished or dead one counts as cancelled.
-- Locks: jobs, then history, by primary key, waiting.
CREATE OR REPLACE FUNCTION rouse.delete_jobs(ids bigint[], states text[], OUT deleted int, OUT awaited boolean)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    order_keys text[];
    members bigint[];
    large_ids bigint[];
    finished int;
BEGIN
    WITH waiting AS (
        DELETE FROM rouse.job WHERE id = ANY (ids) AND lease = 0 AND rouse.state_of(lease, blocked, run_at) = ANY (states)
        RETURNING id, rouse.key_name(kind, queue, order_key) AS order_key, workflow, args IS NULL AS large)
    SELECT count(*), array_agg(order_key) FILTER (WHERE order_key IS NOT NULL),
           array_agg(id) FILTER (WHERE workflow IS NOT NULL), array_agg(id) FILTER (WHERE large)
    INTO deleted, order_keys, members, large_ids
    FROM waiting;

    WITH stored AS (
        DELETE FROM rouse.history WHERE id = ANY (ids) AND state = ANY (states)
        RETURNING id, rouse.key_name(kind, queue, order_key) AS order_key, workflow, args IS NULL AS large, state = 'dead' AS dead)
    SELECT count(*), order_keys || array_agg(order_key) FILTER (WHERE dead AND order_key IS NOT NULL),
           members || array_agg(id) FILTER (WHERE dead AND workflow IS NOT NULL),
           large_ids || array_agg(id) FILTER (WHERE large)
    INTO finished, order_keys, members, large_ids
    FROM stored;

    PERFORM rouse.delete_large_args(large_ids);
    deleted := deleted + finished;
    awaited := order_keys IS NOT NULL OR members IS NOT NULL;
    PERFORM rouse.pass_on(order_keys, members, NULL, 'cancelled');
END $$;

-- Public. One row for each queue that is paused or has an unfinished or dead job. Reads all of job, and history_dead.
CREATE OR REPLACE VIEW rouse.queue_stats AS
SELECT queue,
       bool_or(state = 'paused') AS paused,
       count(*) FILTER (WHERE state = 'scheduled') AS scheduled,
       count(*) FILTER (WHERE state = 'blocked') AS blocked,
       count(*) FILTER (WHERE state = 'ready') AS ready,
       count(*) FILTER (WHERE state = 'running') AS running,
       count(*) FILTER (WHERE state = 'dead') AS dead,
       statement_timestamp() - min(run_at) FILTER (WHERE state = 'ready') AS longest_wait
FROM (
    SELECT queue, state, run_at FROM rouse.jobs WHERE NOT finished
    UNION ALL
    SELECT queue, state, NULL FROM rouse.history WHERE state = 'dead'
    UNION ALL
    SELECT queue, 'paused', NULL FROM rouse.paused_queue) counted
GROUP BY queue;
