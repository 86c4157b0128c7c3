-- What errors have in common that differ only in their numbers, addresses and quoted text. The exception's class stays.
CREATE OR REPLACE FUNCTION rouse.error_group(message text) RETURNS text LANGUAGE sql IMMUTABLE
AS $$
    SELECT regexp_replace(
        left(split_part(coalesce(message, ''), E'\n', 1), 200),
        $r$"[^"]*"|(?<!\w)'[^']*'|(?<=[\s=(\[/#])[^\s=(\[/#,]*[\d@](?:[^\s,;)\]/]*\w)?$r$, '…', 'g')
$$;

-- Moves those of the jobs that are under the given lease, or under none for 0, into the history. With no retention
-- only dead jobs are kept. Says whether other jobs may have waited for them. Locks: jobs by primary key, waiting.
CREATE OR REPLACE FUNCTION rouse.finish(ids bigint[], held_lease bigint, final_state text, retention_ms bigint)
RETURNS boolean
LANGUAGE plpgsql
AS $$
DECLARE
    moment timestamptz := clock_timestamp();
    kept boolean := final_state = 'dead' OR retention_ms > 0;
    any_finished boolean;
    order_keys text[];
    members bigint[];
    results jsonb;
    large_ids bigint[];
BEGIN
    WITH finished AS (
        DELETE FROM rouse.job
        WHERE id = ANY (ids) AND lease = held_lease
        RETURNING order_key, workflow, args, id, run_at, created_at, started_at, attempt, size, priority, queue, kind,
                  max_attempts, options, metadata, errors, result, unique_key, tenant
    ), archived AS (
        INSERT INTO rouse.history (
            order_key, workflow, args, id, run_at, created_at, started_at, attempt, size, priority, queue, kind,
            max_attempts, options, metadata, errors, result, unique_key, tenant, state, finished_at, error_group)
        SELECT finished.*, final_state, moment,
               CASE WHEN final_state = 'dead' THEN rouse.error_group(errors -> -1 ->> 'message') END
        FROM finished
        WHERE kept)
    SELECT EXISTS (SELECT FROM finished), array_agg(id) FILTER (WHERE args IS NULL),
           array_agg(rouse.key_name(kind, queue, order_key)) FILTER (WHERE order_key IS NOT NULL),
           array_agg(id) FILTER (WHERE workflow IS NOT NULL),
           jsonb_object_agg(id, result) FILTER (WHERE workflow IS NOT NULL AND result IS NOT NULL)
    INTO any_finished, large_ids, order_keys, members, results
    FROM finished
    WHERE args IS NULL OR order_key IS NOT NULL OR workflow IS NOT NULL;

    IF NOT kept THEN
        PERFORM rouse.delete_large_args(large_ids);
    ELSIF any_finished AND final_state <> 'dead' THEN
        INSERT INTO rouse.expiry (expires_at, finished_at, job_ids)
        VALUES (moment + retention_ms * interval '1 ms', moment, ids);
    END IF;
    IF order_keys IS NULL AND members IS NULL THEN
        RETURN false;
    END IF;
    PERFORM rouse.pass_on(order_keys, members, results, final_state);
    RETURN true;
END $$;

-- Saves successes that have no result, which is nearly every outcome, with one write to each job. The ids come in
-- runs that share a lease and a retention. If another transaction has one of the rows locked, it saves none and
-- returns false, and the caller turns to rouse.settle.
CREATE OR REPLACE FUNCTION rouse.succeed(ids bigint[], run_lengths int[], leases bigint[], retentions_ms bigint[])
RETURNS boolean
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
SET lock_timeout = '20 ms' SET work_mem = '32 MB'
AS $$
DECLARE
    done int := 0;
BEGIN
    FOR i IN 1 .. cardinality(leases) LOOP
        PERFORM rouse.finish(ids[done + 1 : done + run_lengths[i]], leases[i], 'succeeded', retentions_ms[i]);
        done := done + run_lengths[i];
    END LOOP;
    RETURN true;
EXCEPTION WHEN lock_not_available THEN
    RETURN false;
END $$;

-- Saves outcomes of any ending (see Ending.java) from parallel arrays. A job that would wait again is cancelled
-- instead if that was asked for while it ran. Returns the ids that another transaction has locked.
-- Locks: jobs by primary key, skipping.
CREATE OR REPLACE FUNCTION rouse.settle(
    ids bigint[], leases bigint[], endings text[], retentions_ms bigint[], delays_ms bigint[],
    messages text[], traces text[], results text[])
RETURNS SETOF bigint
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
SET lock_timeout = '2 s' SET work_mem = '32 MB'
AS $$
DECLARE
    moment timestamptz := clock_timestamp();
    held tid[];
    finished record;
BEGIN
    SELECT array_agg(j.ctid ORDER BY place) INTO held
    FROM unnest(ids, leases) WITH ORDINALITY AS claim (job_id, held_lease, place)
    LEFT JOIN LATERAL (SELECT ctid FROM rouse.job WHERE id = job_id AND lease = held_lease FOR UPDATE SKIP LOCKED) j ON true;

    -- A statement of its own, so that it sees every cancellation that committed before the locks were taken.
    FOR finished IN
        WITH settled AS (
            UPDATE rouse.job j SET
                lease = 0,
                run_at = coalesce(moment + o.delay_ms * interval '1 ms', j.run_at),
                attempt = j.attempt - (o.ending IN ('snoozed', 'returned', 'lost'))::int,
                losses = CASE o.ending WHEN 'lost' THEN j.losses + 1 WHEN 'returned' THEN j.losses ELSE 0 END,
                result = o.result::jsonb,
                errors = CASE WHEN o.message IS NULL THEN j.errors ELSE
                    coalesce(j.errors - -100, '[]') -- drops the oldest of a hundred
                    || jsonb_build_object('attempt', j.attempt, 'at', moment, 'message', o.message, 'trace', o.trace)
                    END
            -- Not subscripts, since each one into an array of text walks it from the start.
            FROM unnest(held, leases, endings, retentions_ms, delays_ms, messages, traces, results)
                AS o (job_row, lease, ending, retention_ms, delay_ms, message, trace, result)
            WHERE j.ctid = o.job_row
            RETURNING j.id, j.in_line, o.retention_ms, CASE
                WHEN o.ending IN ('succeeded', 'cancelled', 'dead') THEN o.ending
                ELSE (SELECT 'cancelled' FROM rouse.cancellation c WHERE c.lease = o.lease AND c.job_id = j.id)
                END AS state)
        SELECT array_agg(id) AS ids, state, retention_ms
        FROM settled
        WHERE state IS NOT NULL OR in_line
        GROUP BY state, retention_ms
    LOOP
        IF finished.state IS NULL THEN
            PERFORM rouse.line_up(finished.ids);
        ELSE
            PERFORM rouse.finish(finished.ids, 0, finished.state, finished.retention_ms);
        END IF;
    END LOOP;

    IF array_position(held, NULL) IS NOT NULL THEN
        RETURN QUERY
            SELECT ids[i]
            FROM generate_subscripts(ids, 1) i
            WHERE leases[i] = (SELECT lease FROM rouse.job WHERE id = ids[i]);
    END IF;
END $$;

-- Completes one job inside its handler's transaction. Under a stale lease it raises an error, so that the
-- handler's writes cannot commit. Locks: the job by primary key, waiting.
CREATE OR REPLACE FUNCTION rouse.complete(
    job_id bigint, held_lease bigint, job_result text, retention_ms bigint, idle_limit_ms bigint)
RETURNS void
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
BEGIN
    -- A worker that froze before its COMMIT would otherwise keep the row from rescue.
    PERFORM set_config('idle_in_transaction_session_timeout', idle_limit_ms::text, true);
    UPDATE rouse.job SET result = job_result::jsonb WHERE id = job_id AND lease = held_lease;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'job % is no longer held by this attempt, so its transaction must roll back', job_id;
    END IF;
    PERFORM rouse.finish(ARRAY[job_id], held_lease, 'succeeded', retention_ms);
END $$;

-- When to look again at a row that is needed while some job is stored: after as long again as it has lasted.
CREATE OR REPLACE FUNCTION rouse.next_check(since timestamptz) RETURNS timestamptz LANGUAGE sql STABLE
AS $$ SELECT now() + least(greatest(now() - since, interval '1 min'), interval '1 day') $$;

-- Deletes history that expired after "since", for a tenth of a second at most, and says how far it came.
-- Locks: one pruner at a time; history by primary key, skipping.
CREATE OR REPLACE FUNCTION rouse.prune(since timestamptz, OUT reached timestamptz)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
SET plan_cache_mode = force_generic_plan
SET lock_timeout = '2 s'
AS $$
DECLARE
    due rouse.expiry;
    deleted int;
    large_ids bigint[];
BEGIN
    IF NOT pg_try_advisory_xact_lock(hashtext('rouse.prune'), 0) THEN
        RETURN;
    END IF;
    FOR due IN SELECT * FROM rouse.expiry WHERE expires_at > since AND expires_at <= now() ORDER BY expires_at LOOP
        WITH expired AS (
            DELETE FROM rouse.history
            WHERE ctid = ANY (ARRAY(
                SELECT ctid FROM rouse.history
                WHERE id = ANY (due.job_ids) AND finished_at = due.finished_at
                FOR UPDATE SKIP LOCKED))
            RETURNING id, args IS NULL AS large)
        SELECT count(*), array_agg(id) FILTER (WHERE large) INTO deleted, large_ids FROM expired;
        PERFORM rouse.delete_large_args(large_ids);
        DELETE FROM rouse.expiry
        WHERE expires_at = due.expires_at AND id = due.id AND (deleted = cardinality(due.job_ids) OR NOT EXISTS (
            SELECT FROM rouse.history WHERE id = ANY (due.job_ids) AND finished_at = due.finished_at));
        reached := due.expires_at;
        EXIT WHEN clock_timestamp() > now() + interval '100 ms';
    END LOOP;
END $$;
