-- Sending messages, and what a consumer does with those that it has received. A receipt is the message's id and its
-- lease. A function for an array of receipts returns the stale ones, and its twin for one says whether it was valid.

-- Public. Sends messages in the caller's transaction, and returns their ids.
CREATE OR REPLACE FUNCTION rouse.send_all(
    queue text, bodies jsonb[], headers jsonb DEFAULT NULL, delay interval DEFAULT '0', order_key text DEFAULT NULL,
    max_receives int DEFAULT NULL)
RETURNS SETOF bigint
LANGUAGE sql
AS $$
    SELECT unnest(rouse.enqueue_alike(
        'message', bodies::json[], rouse.checked_name('queue', queue), clock_timestamp() + rouse.checked_time('delay', delay), 0,
        max_receives, NULL, order_key, NULL, NULL, headers))
$$;

-- Public. Sends one message, and returns its id, or for a duplicate that of the message that has its unique key.
CREATE OR REPLACE FUNCTION rouse.send(
    queue text, body jsonb, headers jsonb DEFAULT NULL, delay interval DEFAULT '0', order_key text DEFAULT NULL,
    max_receives int DEFAULT NULL, unique_key text DEFAULT NULL, unique_for interval DEFAULT NULL)
RETURNS bigint
LANGUAGE plpgsql
AS $$
BEGIN
    RETURN (rouse.enqueue_alike(
        'message', ARRAY[body::json], rouse.checked_name('queue', queue), clock_timestamp() + rouse.checked_time('delay', delay),
        0, max_receives, unique_key, order_key, NULL, unique_for, headers))[1];
END $$;

-- The ids in some receipts, by lease. Text that is no receipt is left out, and so counts as stale.
CREATE OR REPLACE FUNCTION rouse.read_receipts(receipts text[])
RETURNS TABLE (lease bigint, ids bigint[])
LANGUAGE plpgsql STABLE
AS $$
BEGIN
    RETURN QUERY
        SELECT given.lease, array_agg(given.id)
        FROM (
            SELECT split_part(receipt, ':', 1)::bigint, split_part(receipt, ':', 2)::bigint FROM unnest(receipts) receipt
            OFFSET 0) given (id, lease)
        WHERE given.lease > 0
        GROUP BY given.lease;
EXCEPTION WHEN data_exception THEN -- matching each beforehand would cost a third of an acknowledgement
    RETURN QUERY
        SELECT * FROM rouse.read_receipts(ARRAY(SELECT r FROM unnest(receipts) r WHERE r ~ '^[0-9]{1,18}:[0-9]{1,18}$'));
END $$;

-- Locks the messages that are still under these receipts, waiting.
CREATE OR REPLACE FUNCTION rouse.lock_received(receipts text[], OUT ids bigint[], OUT leases bigint[], OUT stale text[])
LANGUAGE plpgsql
AS $$
BEGIN
    SELECT array_agg(j.id), array_agg(r.lease) INTO ids, leases
    FROM rouse.read_receipts(receipts) r,
         LATERAL (SELECT id FROM rouse.job WHERE id = ANY (r.ids) AND lease = r.lease ORDER BY id FOR UPDATE) j;
    stale := ARRAY(SELECT unnest(receipts) EXCEPT SELECT unnest(ids) || ':' || unnest(leases));
END $$;

-- Public. Deletes received messages.
CREATE OR REPLACE FUNCTION rouse.ack(receipts text[])
RETURNS text[]
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    batch record;
    deleted_ids bigint[];
    deleted_leases bigint[];
    keys text[];
    members bigint[];
    large_ids bigint[];
BEGIN
    FOR batch IN SELECT * FROM rouse.read_receipts(receipts) LOOP
        WITH deleted AS (
            DELETE FROM rouse.job WHERE id = ANY (batch.ids) AND lease = batch.lease
            RETURNING id, rouse.key_name(kind, queue, order_key) AS key_name, workflow, args IS NULL AS large)
        SELECT deleted_ids || array_agg(id), deleted_leases || array_fill(batch.lease, ARRAY[count(*)::int]),
               keys || array_agg(key_name) FILTER (WHERE key_name IS NOT NULL),
               members || array_agg(id) FILTER (WHERE workflow IS NOT NULL), large_ids || array_agg(id) FILTER (WHERE large)
        INTO deleted_ids, deleted_leases, keys, members, large_ids
        FROM deleted;
    END LOOP;
    PERFORM rouse.delete_large_args(large_ids);
    IF keys IS NOT NULL OR members IS NOT NULL THEN
        PERFORM rouse.pass_on(keys, members, NULL, 'succeeded');
    END IF;
    IF cardinality(deleted_ids) = cardinality(receipts) THEN
        RETURN '{}';
    END IF;
    RETURN ARRAY(SELECT unnest(receipts) EXCEPT SELECT unnest(deleted_ids) || ':' || unnest(deleted_leases));
END $$;

CREATE OR REPLACE FUNCTION rouse.ack(receipt text) RETURNS boolean LANGUAGE sql
AS $$ SELECT rouse.ack(ARRAY[receipt]) = '{}' $$;

-- Public. Moves received messages to the history, where they stay for "retention".
CREATE OR REPLACE FUNCTION rouse.archive(receipts text[], retention interval DEFAULT '7 days')
RETURNS text[]
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    held record := rouse.lock_received(receipts);
BEGIN
    UPDATE rouse.job SET lease = 0 WHERE id = ANY (held.ids);
    PERFORM rouse.finish(held.ids, 0, 'succeeded', (date_part('epoch', rouse.checked_time('retention', retention)) * 1000)::bigint);
    RETURN held.stale;
END $$;

CREATE OR REPLACE FUNCTION rouse.archive(receipt text, retention interval DEFAULT '7 days') RETURNS boolean LANGUAGE sql
AS $$ SELECT rouse.archive(ARRAY[receipt], retention) = '{}' $$;

-- Public. Makes received messages visible again after "delay". The receive still counts.
CREATE OR REPLACE FUNCTION rouse.release(receipts text[], delay interval DEFAULT '0')
RETURNS text[]
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    held record := rouse.lock_received(receipts);
BEGIN
    PERFORM rouse.return_messages(held.ids, rouse.checked_time('delay', delay), 'released');
    RETURN held.stale;
END $$;

CREATE OR REPLACE FUNCTION rouse.release(receipt text, delay interval DEFAULT '0') RETURNS boolean LANGUAGE sql
AS $$ SELECT rouse.release(ARRAY[receipt], delay) = '{}' $$;

-- Public. Keeps received messages hidden for "visibility" from now.
CREATE OR REPLACE FUNCTION rouse.extend(receipts text[], visibility interval)
RETURNS text[]
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    held record := rouse.lock_received(receipts);
    new_deadline timestamptz := clock_timestamp() + rouse.checked_time('visibility', visibility);
BEGIN
    WITH extended AS (UPDATE rouse.job SET deadline = new_deadline WHERE id = ANY (held.ids) RETURNING id, lease, queue)
    INSERT INTO rouse.delivery (lease, deadline, queue, job_ids)
    SELECT lease, new_deadline, queue, array_agg(id) FROM extended GROUP BY lease, queue;
    RETURN held.stale;
END $$;

CREATE OR REPLACE FUNCTION rouse.extend(receipt text, visibility interval) RETURNS boolean LANGUAGE sql
AS $$ SELECT rouse.extend(ARRAY[receipt], visibility) = '{}' $$;

-- Public. Receives and acknowledges in one step.
CREATE OR REPLACE FUNCTION rouse.pop(queue text, max int DEFAULT 1)
RETURNS TABLE (id bigint, receipt text, body json, headers jsonb, receive_count int, order_key text, sent_at timestamptz)
LANGUAGE sql
AS $$
    WITH received AS MATERIALIZED (SELECT * FROM rouse.receive(queue, max))
    SELECT * FROM received WHERE (SELECT rouse.ack(ARRAY(SELECT receipt FROM received))) = '{}'
$$;

-- Public. Deletes a queue's messages, whether waiting, received or dead, and returns how many. Reads all of job.
CREATE OR REPLACE FUNCTION rouse.purge(queue text)
RETURNS bigint
LANGUAGE plpgsql
AS $$
BEGIN
    UPDATE rouse.job j SET lease = 0 WHERE j.queue = purge.queue AND j.kind = 'message' AND j.lease <> 0;
    RETURN (rouse.delete_jobs(ARRAY(
        SELECT id FROM rouse.jobs j
        WHERE j.queue = purge.queue AND j.kind = 'message' AND (NOT j.finished OR j.state = 'dead')), '{scheduled,blocked,ready,dead}')).deleted;
END $$;

-- Public. Makes a queue's dead messages visible again, with no receive counted, and returns how many.
CREATE OR REPLACE FUNCTION rouse.redrive(queue text) RETURNS int LANGUAGE sql
AS $$
    SELECT cardinality(rouse.revive(
        ARRAY(SELECT id FROM rouse.history h WHERE h.state = 'dead' AND h.queue = redrive.queue AND h.kind = 'message'), '{dead}'))
$$;
