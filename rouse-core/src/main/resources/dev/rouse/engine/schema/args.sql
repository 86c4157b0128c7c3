-- A job's args lie in its row or, if it is large, in rouse.large_args.

-- Beyond this size a job would have a page to itself.
CREATE OR REPLACE FUNCTION rouse.is_large(size int) RETURNS boolean LANGUAGE sql IMMUTABLE
AS $$ SELECT size > 1700 $$;

CREATE OR REPLACE FUNCTION rouse.store_large_args(id bigint, large json) RETURNS json
LANGUAGE plpgsql
AS $$
BEGIN
    INSERT INTO rouse.large_args VALUES (id, large) ON CONFLICT (job_id) DO UPDATE SET args = excluded.args;
    RETURN NULL;
END $$;

-- Returns what belongs in the job's own column, having stored the args apart if that is null. The planner inlines this
-- function, so a small job pays for no call.
CREATE OR REPLACE FUNCTION rouse.store_args(id bigint, args json, size int) RETURNS json LANGUAGE sql
AS $$ SELECT CASE WHEN rouse.is_large(size) THEN rouse.store_large_args(id, args) ELSE args END $$;

-- For a job whose own column is null. As a subquery it would be costed for every job, and rule out parallel scans.
CREATE OR REPLACE FUNCTION rouse.large_args_of(id bigint) RETURNS json
LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1
SET enable_seqscan = off SET jit = off
AS $$
BEGIN
    RETURN (SELECT args FROM rouse.large_args WHERE job_id = id);
END $$;

-- The large args of those of the jobs that are still under the lease. Rows, since an array would be copied many times.
CREATE OR REPLACE FUNCTION rouse.read_large_args(ids bigint[], held_lease bigint) RETURNS SETOF rouse.large_args
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
BEGIN
    -- A worker that froze during the reply would otherwise hold back vacuum with this statement's snapshot.
    PERFORM set_config('tcp_user_timeout', '10 s', true);
    RETURN QUERY
        SELECT * FROM rouse.large_args
        WHERE job_id = ANY (ids) AND held_lease = (SELECT lease FROM rouse.job WHERE id = job_id);
END $$;

-- Takes null for no jobs.
CREATE OR REPLACE FUNCTION rouse.delete_large_args(ids bigint[]) RETURNS void
LANGUAGE plpgsql STRICT
AS $$
BEGIN
    DELETE FROM rouse.large_args WHERE job_id = ANY (ids);
END $$;
