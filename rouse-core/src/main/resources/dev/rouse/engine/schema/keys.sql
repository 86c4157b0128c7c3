-- Takes unique keys for the jobs with these ids, and returns the id of each one's holder: its own, if it is to be
-- stored. A null key is no key. Of jobs with one key, the first that replaces speaks for all, or else the first.
-- Locks: keys, in order, waiting; then the jobs to be replaced, in order, waiting.
CREATE OR REPLACE FUNCTION rouse.take_keys(keys text[], ids bigint[], replacing boolean[], windows_ms bigint[])
RETURNS bigint[]
LANGUAGE plpgsql
AS $$
DECLARE
    moment timestamptz := clock_timestamp();
    taken int;
BEGIN
    -- On a conflict this locks the row, and so waits for an open transaction that has the key.
    INSERT INTO rouse.unique_key AS k (key, job_id, window_end, check_at)
    SELECT DISTINCT ON (key COLLATE "C") key, id, moment + window_ms * interval '1 ms', moment + interval '1 min'
    FROM unnest(keys, ids, replacing, windows_ms) new (key, id, replaces, window_ms)
    WHERE key IS NOT NULL
    ORDER BY key COLLATE "C", replaces IS NOT TRUE, id
    ON CONFLICT (key) DO UPDATE SET job_id = k.job_id WHERE false;
    GET DIAGNOSTICS taken = ROW_COUNT;
    IF taken = cardinality(array_remove(keys, NULL)) THEN
        RETURN ids;
    END IF;

    -- The statements below have snapshots of their own, which see the jobs of whoever was waited for.
    IF true = ANY (replacing) THEN
        -- A holder that runs cannot be replaced. It gives up the key, and gets no further attempt.
        WITH locked AS (
            SELECT id, lease FROM rouse.job
            WHERE id = ANY (ARRAY(
                SELECT (SELECT job_id FROM rouse.unique_key k WHERE k.key = new.key)
                FROM unnest(keys, replacing) new (key, replaces)
                WHERE replaces))
            ORDER BY id
            FOR UPDATE)
        INSERT INTO rouse.cancellation (lease, job_id, interrupt)
        SELECT lease, id, false FROM locked WHERE lease <> 0
        ON CONFLICT DO NOTHING;
    END IF;

    INSERT INTO rouse.unique_key AS k (key, job_id, window_end, check_at)
    SELECT key, id, clock_timestamp() + window_ms * interval '1 ms', moment
    FROM (
        SELECT DISTINCT ON (key COLLATE "C") *
        FROM unnest(keys, ids, replacing, windows_ms) new (key, id, replaces, window_ms)
        WHERE key IS NOT NULL
        ORDER BY key COLLATE "C", replaces IS NOT TRUE, id) new
    WHERE (
        SELECT held.job_id <> new.id AND CASE
            WHEN window_ms IS NOT NULL THEN (held.window_end > clock_timestamp()) IS NOT TRUE
            ELSE (SELECT lease = 0 OR replaces IS NOT TRUE FROM rouse.job j WHERE j.id = held.job_id) IS NOT TRUE
            END
        FROM rouse.unique_key held
        WHERE held.key = new.key)
    ON CONFLICT (key) DO UPDATE SET job_id = excluded.job_id, window_end = greatest(k.window_end, excluded.window_end);

    RETURN ARRAY(
        SELECT coalesce((SELECT job_id FROM rouse.unique_key k WHERE k.key = new.key), id)
        FROM unnest(keys, ids) new (key, id));
END $$;

-- Stores jobs that have keys, tenants, large args or a workflow. Returns the id that each was offered and that of its
-- holder, which is the same if it was stored. A workflow is stored whole or, for a duplicate, not at all.
CREATE OR REPLACE FUNCTION rouse.store(
    jobs rouse.new_job[], workflow_id bigint DEFAULT NULL, have_parents boolean[] DEFAULT NULL,
    OUT ids bigint[], OUT holders bigint[])
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
SET work_mem = '32 MB'
AS $$
DECLARE
    keys text[];
    replacing boolean[];
    windows_ms bigint[];
    order_keys text[];
    any_tenant boolean;
    replaced_ids bigint[];
    small_ids bigint[];
BEGIN
    SELECT array_agg(nextval('rouse.job_id_seq')), array_agg(kind || E'\t' || rouse.key_name(kind, queue, unique_key)),
           array_agg(replaces), array_agg(window_ms),
           array_agg(rouse.key_name(kind, queue, order_key)) FILTER (WHERE order_key IS NOT NULL), count(tenant) > 0
    INTO ids, keys, replacing, windows_ms, order_keys, any_tenant
    FROM unnest(jobs);

    holders := ids;
    IF array_remove(keys, NULL) <> '{}' THEN
        holders := rouse.take_keys(keys, ids, replacing, windows_ms);
    END IF;
    IF workflow_id IS NOT NULL AND holders <> ids THEN
        RETURN;
    END IF;

    INSERT INTO rouse.job (
        id, args, kind, queue, priority, size, created_at, run_at, max_attempts, options, metadata,
        unique_key, order_key, tenant, workflow, blocked, in_line)
    SELECT id, rouse.store_args(id, args, size), kind, queue, priority, size, statement_timestamp(), run_at,
           max_attempts, options, metadata, unique_key, order_key, tenant, workflow_id,
           has_parents IS TRUE OR order_key IS NOT NULL, tenant IS NOT NULL
    FROM unnest(ids, holders, have_parents, jobs) new (id, holder, has_parents)
    WHERE id = holder;

    IF true = ANY (replacing) AND holders <> ids THEN
        WITH replaced AS (
            UPDATE rouse.job j SET
                args = rouse.store_args(j.id, (job).args, (job).size), size = (job).size,
                queue = (job).queue, priority = (job).priority,
                run_at = (job).run_at, max_attempts = (job).max_attempts, options = (job).options,
                metadata = (job).metadata, tenant = (job).tenant, in_line = (job).tenant IS NOT NULL,
                attempt = 0, losses = 0
            FROM (
                SELECT DISTINCT ON (holder) job, (SELECT ctid FROM rouse.job WHERE id = holder) AS job_row
                FROM (SELECT unnest(jobs) AS job, unnest(ids) AS offered, unnest(holders) AS holder) new
                WHERE (job).replaces AND offered <> holder
                ORDER BY holder, offered DESC) latest
            WHERE j.ctid = job_row
            RETURNING j.id, j.args IS NOT NULL AS small)
        SELECT array_agg(id), array_agg(id) FILTER (WHERE small) INTO replaced_ids, small_ids FROM replaced;
        DELETE FROM rouse.checkpoint WHERE job_id = ANY (replaced_ids);
        PERFORM rouse.delete_large_args(small_ids);
    END IF;

    IF any_tenant THEN
        PERFORM rouse.line_up(holders);
    END IF;
    IF order_keys IS NOT NULL THEN
        PERFORM rouse.ask_admission(order_keys, NULL, NULL);
    END IF;
END $$;

-- Deletes some of the keys whose job and window are over, like rouse.prune. Locks: keys, skipping.
CREATE OR REPLACE FUNCTION rouse.prune_keys(since timestamptz, OUT reached timestamptz)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    due tid[];
BEGIN
    SELECT array_agg(ctid), max(check_at) INTO due, reached
    FROM (
        SELECT ctid, check_at FROM rouse.unique_key
        WHERE check_at BETWEEN since AND now()
        ORDER BY check_at LIMIT 4000
        FOR UPDATE SKIP LOCKED) k;

    WITH needed AS (
        SELECT ctid AS key_row, greatest(window_end, (
            SELECT greatest(run_at, rouse.next_check(created_at)) FROM rouse.job j WHERE j.id = k.job_id)) AS until
        FROM rouse.unique_key k
        WHERE ctid = ANY (due)
    ), kept AS (
        UPDATE rouse.unique_key k SET check_at = until FROM needed WHERE k.ctid = key_row AND until > now())
    DELETE FROM rouse.unique_key WHERE ctid = ANY (ARRAY(SELECT key_row FROM needed WHERE (until > now()) IS NOT TRUE));
END $$;
