-- Figures for operators, at a cost that does not grow with the number of jobs. None of this takes a lock.

-- About 10,000 ids at most that stand for the 'unfinished', the 'finished' or the 'dead' jobs, each for "weight" of
-- them. The weight is 1 if they are all there. An index gives up to 30,000, and beyond that it reads 2,000 pages.
CREATE OR REPLACE FUNCTION rouse.sample(part text, OUT ids bigint[], OUT weight float8)
LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
AS $$
DECLARE
    source text := CASE part WHEN 'unfinished' THEN 'rouse.job' ELSE 'rouse.history' END;
    condition text := CASE part WHEN 'dead' THEN $c$state = 'dead'$c$ ELSE 'true' END;
    share float8;
BEGIN
    weight := 1;
    EXECUTE format('SELECT ARRAY(SELECT id FROM %s WHERE %s ORDER BY id DESC LIMIT 30001)', source, condition) INTO ids;
    IF cardinality(ids) > 30000 THEN
        weight := greatest(1, pg_relation_size(source::regclass) / current_setting('block_size')::float8 / 2000);
        EXECUTE format('SELECT ARRAY(SELECT id FROM %s TABLESAMPLE SYSTEM ($1) REPEATABLE (0) WHERE %s)', source, condition)
        INTO ids USING 100 / weight;
    END IF;
    IF cardinality(ids) > 10000 THEN
        share := 10000.0 / cardinality(ids);
        weight := weight / share;
        ids := ARRAY(SELECT id FROM (SELECT unnest(ids)) found (id) WHERE (hashint8(id) & 65535) < share * 65536);
    END IF;
END $$;

-- The first jobs of every lane, and of the first lines in it. A sample would miss a short queue beside a long one,
-- and the running and the oldest jobs of any.
CREATE OR REPLACE FUNCTION rouse.heads()
RETURNS bigint[]
LANGUAGE sql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
AS $$
    SELECT ARRAY(
        SELECT head.id
        FROM (SELECT lane, 10 + 10000 / count(*) OVER () AS share FROM rouse.lane_head) known, LATERAL (
            (SELECT j.id FROM rouse.job j
             WHERE NOT j.blocked AND NOT j.in_line AND rouse.lane(j.queue, j.priority) = known.lane
             ORDER BY j.run_at, j.id LIMIT share)
            UNION ALL
            (SELECT line.id FROM rouse.turn t, LATERAL (
                SELECT j.id FROM rouse.job j
                WHERE j.in_line AND NOT j.blocked
                  AND rouse.line(j.queue, j.priority, j.kind, j.tenant) = rouse.line(t.queue, t.priority, t.kind, t.tenant)
                ORDER BY j.run_at, j.id LIMIT 100) line
             WHERE rouse.lane(t.queue, t.priority) = known.lane
             LIMIT share)) head)
$$;

-- The first dead jobs of every queue, for the same reason as rouse.heads.
CREATE OR REPLACE FUNCTION rouse.dead_heads()
RETURNS bigint[]
LANGUAGE sql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
AS $$
    WITH RECURSIVE known (queue) AS (
        SELECT min(queue) FROM rouse.history WHERE state = 'dead'
        UNION ALL
        SELECT (SELECT min(queue) FROM rouse.history WHERE state = 'dead' AND queue > known.queue)
        FROM known
        WHERE queue IS NOT NULL)
    SELECT ARRAY(
        SELECT head.id
        FROM known, LATERAL (
            SELECT id FROM rouse.history WHERE state = 'dead' AND queue = known.queue ORDER BY queue, id LIMIT 20) head)
$$;

-- The heads of the 'unfinished' or the 'dead' jobs, which stand for themselves, and a sample of the rest.
CREATE OR REPLACE FUNCTION rouse.heads_and_sample(part text)
RETURNS TABLE (ids bigint[], weight float8)
LANGUAGE plpgsql ROWS 2
AS $$
DECLARE
    sample record := rouse.sample(part);
    heads bigint[] := CASE WHEN sample.weight = 1 THEN NULL WHEN part = 'dead' THEN rouse.dead_heads() ELSE rouse.heads() END;
BEGIN
    RETURN QUERY VALUES (heads, 1::float8), (ARRAY(SELECT unnest(sample.ids) EXCEPT SELECT unnest(heads)), sample.weight);
END $$;

-- Unfinished jobs that each stand for "weight" of them.
CREATE OR REPLACE FUNCTION rouse.unfinished_sample()
RETURNS TABLE (id bigint, queue text, kind text, state text, run_at timestamptz, created_at timestamptz, weight float8)
LANGUAGE sql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
AS $$
    SELECT j.id, j.queue, j.kind, j.state, j.run_at, j.created_at, part.weight
    FROM rouse.heads_and_sample('unfinished') part,
         LATERAL (SELECT * FROM rouse.jobs WHERE NOT finished AND id = ANY (part.ids) OFFSET 0) j
$$;

-- Like the view rouse.queue_stats, from the heads and a sample of the rest.
CREATE OR REPLACE FUNCTION rouse.queue_summaries()
RETURNS TABLE (
    queue text, paused boolean, scheduled bigint, blocked bigint, ready bigint, running bigint, dead bigint,
    longest_wait interval, estimated boolean, has_messages boolean, per_second float8, oldest_job bigint)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
#variable_conflict use_column
DECLARE
    minute_end timestamptz := rouse.last_step_end(rouse.shortest_step());
BEGIN
    RETURN QUERY
        SELECT queue, bool_or(state = 'paused'),
               coalesce(sum(weight) FILTER (WHERE state = 'scheduled'), 0)::bigint,
               coalesce(sum(weight) FILTER (WHERE state = 'blocked'), 0)::bigint,
               coalesce(sum(weight) FILTER (WHERE state = 'ready'), 0)::bigint,
               coalesce(sum(weight) FILTER (WHERE state = 'running'), 0)::bigint,
               coalesce(sum(weight) FILTER (WHERE state = 'dead'), 0)::bigint,
               statement_timestamp() - min(run_at) FILTER (WHERE state = 'ready'),
               bool_or(bool_or(weight > 1 AND state <> 'finishing')) OVER (),
               bool_or(kind = 'message') IS TRUE,
               coalesce(sum(weight) FILTER (WHERE state = 'finishing')
                   / date_part('epoch', minute_end - min(run_at) FILTER (WHERE state = 'finishing')), 0),
               (min(ARRAY[(state = 'blocked')::int, rouse.micros(run_at), id]) FILTER (WHERE state IN ('ready', 'blocked')))[3]
        FROM (
            SELECT queue, state, weight, kind, run_at, id FROM rouse.unfinished_sample()
            UNION ALL
            SELECT queue, state, weight, kind, NULL, id
            FROM rouse.heads_and_sample('dead') part, LATERAL (SELECT * FROM rouse.history WHERE id = ANY (part.ids) OFFSET 0) h
            UNION ALL
            SELECT queue, 'finishing', succeeded + dead, NULL, from_at, NULL FROM rouse.activity
            WHERE step = rouse.shortest_step() AND from_at >= minute_end - interval '1 min' AND from_at < minute_end
            UNION ALL
            SELECT queue, 'known', 0, NULL, NULL, NULL FROM rouse.activity
            WHERE step = '30 min' AND from_at > now() - interval '24 h'
            UNION ALL
            SELECT name, 'known', 0, NULL, NULL, NULL FROM rouse.job_limit WHERE scope <> 'kind'
            UNION ALL
            SELECT queue, 'paused', 0, NULL, NULL, NULL FROM rouse.paused_queue) seen
        GROUP BY queue
        ORDER BY queue COLLATE "C";
END $$;
