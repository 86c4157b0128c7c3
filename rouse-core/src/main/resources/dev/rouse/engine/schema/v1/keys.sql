-- A job on its way in, for rouse.store.
CREATE TYPE rouse.new_job AS (
    args json, kind text, queue text, priority int, size int, run_at timestamptz, max_attempts int, options jsonb,
    metadata jsonb, unique_key text, replaces boolean, window_ms bigint, order_key text, tenant text);

-- What a key is known by. That of a message counts within its queue. No key has a tab of its own.
CREATE FUNCTION rouse.key_name(kind text, queue text, key text) RETURNS text LANGUAGE sql IMMUTABLE
AS $$ SELECT CASE WHEN kind = 'message' THEN queue || E'\t' || key ELSE key END $$;

-- The latest job of each unique key. Only producers write here, so one with an open transaction holds up no worker.
-- A row outlives its job, and means nothing then, apart from its window.
CREATE TABLE rouse.unique_key (
    job_id     bigint NOT NULL,
    window_end timestamptz,
    check_at   timestamptz NOT NULL,         -- when the pruner next looks whether the row is still needed
    key        text COLLATE "C" PRIMARY KEY  -- the kind, a tab and the key's name
) WITH (autovacuum_vacuum_scale_factor = 0.05, vacuum_truncate = false);

CREATE INDEX unique_key_check ON rouse.unique_key (check_at) WITH (deduplicate_items = off);

-- The job that holds an order key comes first, and there can be only one. The blocked ones follow by id.
CREATE UNIQUE INDEX job_order ON rouse.job (rouse.key_name(kind, queue, order_key), (id * blocked::int))
WHERE order_key IS NOT NULL;
CREATE INDEX history_dead_order ON rouse.history (rouse.key_name(kind, queue, order_key))
WHERE order_key IS NOT NULL AND state = 'dead';

-- What rouse.admit has yet to look at. A row commits with the enqueue or the finish that calls for the look.
CREATE TABLE rouse.admission (
    asked_at      timestamptz NOT NULL,
    message_queue text COLLATE "C", -- if it is for one key of its messages
    order_keys    text[],           -- by name
    children      bigint[],         -- jobs whose parents may all have finished
    orphans       bigint[]          -- jobs to cancel, because a parent was
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);

CREATE INDEX admission_next ON rouse.admission (asked_at);
CREATE INDEX admission_messages ON rouse.admission (message_queue, asked_at) WHERE message_queue IS NOT NULL;
