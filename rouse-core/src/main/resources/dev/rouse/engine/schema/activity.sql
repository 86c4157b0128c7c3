-- How often each process adds its sums.
CREATE OR REPLACE FUNCTION rouse.shortest_step() RETURNS interval LANGUAGE sql IMMUTABLE
AS $$ SELECT interval '5 s' $$;

-- The end of the last whole step of that length, allowing a second for its additions to arrive.
CREATE OR REPLACE FUNCTION rouse.last_step_end(step interval) RETURNS timestamptz LANGUAGE sql STABLE
AS $$ SELECT date_bin(step, now() - interval '1 s', 'epoch') $$;

CREATE OR REPLACE VIEW rouse.activity_step (step, kept) AS
VALUES (rouse.shortest_step(), interval '30 min'), ('1 min', '6 h'), ('30 min', '168 h');

-- Adds the attempts of the shortest step that has just ended, and returns the milliseconds until the next one ends.
-- Locks: one caller at a time, waiting.
CREATE OR REPLACE FUNCTION rouse.record_activity(tallies jsonb)
RETURNS bigint
LANGUAGE plpgsql
SET enable_seqscan = off SET jit = off SET lock_timeout = '2 s'
AS $$
DECLARE
    shortest interval := rouse.shortest_step();
    middle timestamptz := clock_timestamp() - shortest / 2;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('rouse.activity'), 0);
    INSERT INTO rouse.activity AS a
    SELECT s.step, date_bin(s.step, middle, 'epoch'), t.attempts, t.succeeded, t.retried, t.dead,
           t.total_wait, t.longest_wait, t.total_run, t.longest_run, t.queue
    FROM rouse.activity_step s, jsonb_populate_recordset(NULL::rouse.activity, tallies) t
    ON CONFLICT (step, from_at, queue) DO UPDATE SET
        attempts = a.attempts + excluded.attempts,
        succeeded = a.succeeded + excluded.succeeded,
        retried = a.retried + excluded.retried,
        dead = a.dead + excluded.dead,
        total_wait = a.total_wait + excluded.total_wait,
        longest_wait = greatest(a.longest_wait, excluded.longest_wait),
        total_run = a.total_run + excluded.total_run,
        longest_run = greatest(a.longest_run, excluded.longest_run);
    DELETE FROM rouse.activity a USING rouse.activity_step s WHERE a.step = s.step AND a.from_at < now() - s.kept - 2 * s.step;
    RETURN ceil(1000 * date_part('epoch', date_bin(shortest, middle, 'epoch') + 2 * shortest - clock_timestamp()));
END $$;

-- The whole steps of a period, in the finest length that is kept so long. Null stands for all queues.
CREATE OR REPLACE FUNCTION rouse.activity_of(period interval, queues text[])
RETURNS TABLE (
    from_at timestamptz, step interval, succeeded bigint, retried bigint, dead bigint,
    mean_wait float8, longest_wait float8, mean_run float8, longest_run float8)
LANGUAGE sql STABLE
SET enable_seqscan = off SET jit = off
AS $$
    SELECT moment, s.step, sums.*
    FROM (SELECT step FROM rouse.activity_step WHERE kept >= period ORDER BY kept LIMIT 1) s,
         rouse.last_step_end(s.step) last_end,
         generate_series(1, ceil(date_part('epoch', period) / date_part('epoch', s.step))::int) back,
         LATERAL (SELECT last_end - back * s.step) AS steps (moment),
         LATERAL (
             SELECT sum(a.succeeded)::bigint, sum(a.retried)::bigint, sum(a.dead)::bigint,
                    sum(a.total_wait) / sum(a.attempts), max(a.longest_wait),
                    sum(a.total_run) / sum(a.attempts), max(a.longest_run)
             FROM rouse.activity a
             WHERE a.step = s.step AND a.from_at = moment AND rouse.is_among(a.queue, queues)) sums
    ORDER BY moment
$$;
