-- A message is a job of the kind "message". A consumer takes it as a worker would, but under a deadline in place of
-- a heartbeat. These functions may run in the consumer's own long transaction, so they read the clock and not now(),
-- and hold no lock that anything beyond their queue needs.

-- Makes received messages visible again, after "delay", or dead if that was their last receive.
-- The caller has locked them.
CREATE OR REPLACE FUNCTION rouse.return_messages(ids bigint[], delay interval, reason text)
RETURNS void
LANGUAGE plpgsql
AS $$
BEGIN
    PERFORM (
        SELECT count(*) FROM rouse.settle(
            batch.ids, batch.leases, batch.endings, batch.zeros, batch.delays_ms, batch.messages, NULL, NULL))
    FROM (
        SELECT array_agg(id) AS ids, array_agg(lease) AS leases, array_agg(0::bigint) AS zeros,
               array_agg(CASE WHEN last THEN 'dead' ELSE 'failed' END) AS endings,
               array_agg((date_part('epoch', delay) * 1000)::bigint) AS delays_ms,
               array_agg(CASE WHEN last THEN format('Received %s times, and then %s', attempt, reason) END) AS messages
        FROM rouse.job, LATERAL (SELECT attempt >= coalesce(max_attempts, 20)) used (last)
        WHERE id = ANY (return_messages.ids)) batch
    WHERE batch.ids IS NOT NULL;
END $$;

-- Returns the messages of a queue whose deadline has passed, for 20 ms at most. Gives the earliest time among them,
-- and says whether it has stopped early. Locks: deliveries, then their messages, skipping.
CREATE OR REPLACE FUNCTION rouse.redeliver(of_queue text, OUT first_at timestamptz, OUT more boolean)
LANGUAGE plpgsql
AS $$
DECLARE
    moment timestamptz := clock_timestamp();
    due record;
    late int;
    locked bigint[];
BEGIN
    more := false;
    FOR due IN
        SELECT ctid, lease, job_ids FROM rouse.delivery
        WHERE queue = of_queue AND deadline <= moment
        ORDER BY deadline
        FOR UPDATE SKIP LOCKED
    LOOP
        SELECT count(*), least(first_at, min(run_at)) INTO late, first_at
        FROM rouse.job
        WHERE id = ANY (due.job_ids) AND lease = due.lease AND deadline <= moment;
        locked := '{}';
        IF late > 0 THEN
            locked := ARRAY(
                SELECT id FROM rouse.job
                WHERE id = ANY (due.job_ids) AND lease = due.lease AND deadline <= moment
                FOR UPDATE SKIP LOCKED);
            PERFORM rouse.return_messages(locked, NULL, 'not acknowledged in time');
        END IF;
        WITH asked AS (
            DELETE FROM rouse.cancellation c
            WHERE c.lease = due.lease AND c.lease IS DISTINCT FROM (SELECT j.lease FROM rouse.job j WHERE j.id = c.job_id))
        DELETE FROM rouse.delivery WHERE ctid = due.ctid AND cardinality(locked) = late;
        more := clock_timestamp() > moment + interval '20 ms';
        EXIT WHEN more;
    END LOOP;
END $$;

-- Does for queues whose consumers have gone what a receive would. Says whether there is more.
CREATE OR REPLACE FUNCTION rouse.redeliver_all()
RETURNS boolean
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
SET enable_sort = off SET lock_timeout = '2 s'
AS $$
DECLARE
    this_queue text := '';
    more boolean := false;
BEGIN
    LOOP
        SELECT queue INTO this_queue FROM rouse.delivery WHERE queue > this_queue ORDER BY queue LIMIT 1;
        EXIT WHEN NOT FOUND;
        more := (rouse.redeliver(this_queue)).more OR more;
    END LOOP;
    RETURN more;
END $$;

-- Admits the next messages of up to "max" order keys, and gives the time to go on from.
CREATE OR REPLACE FUNCTION rouse.admit_messages(of_queue text, max int, INOUT since timestamptz)
LANGUAGE plpgsql
AS $$
DECLARE
    go_on boolean := true;
BEGIN
    WHILE go_on LOOP -- past requests for keys that are held
        SELECT max(run_at) FILTER (WHERE queue IS NULL), count(queue) = 0 AND max(priority) = 1 INTO since, go_on
        FROM rouse.admit(since, 0, of_queue, least(max, 500));
    END LOOP;
END $$;

-- Brings back what is overdue, and gives a cursor at the queue's first message and first request for admission.
-- Looking from the head is slow under an old snapshot, so it is held to a twentieth of the time.
CREATE OR REPLACE FUNCTION rouse.rewind(of_queue text, OUT mark rouse.delivery)
LANGUAGE plpgsql
AS $$
DECLARE
    moment timestamptz := clock_timestamp();
    overdue boolean;
    
    returned record;
BEGIN
    SELECT first.run_at, first.id,
           EXISTS (SELECT FROM rouse.delivery WHERE queue = of_queue AND deadline <= moment),
           (SELECT asked_at FROM rouse.admission WHERE message_queue = of_queue ORDER BY asked_at LIMIT 1)
    INTO mark.resume_at, mark.resume_id, overdue, mark.asked_at
    FROM (SELECT) one LEFT JOIN (
        SELECT run_at, id FROM rouse.job
        WHERE NOT blocked AND NOT in_line AND rouse.lane(queue, priority) = rouse.lane(of_queue, 0)
          AND run_at <= moment AND lease = 0 AND kind = 'message'
        ORDER BY run_at, id LIMIT 1) first ON true;
    mark.resume_at := coalesce(mark.resume_at, moment);
    mark.resume_id := coalesce(mark.resume_id, 0);
    mark.asked_at := coalesce(mark.asked_at, moment);
    mark.head_cost := clock_timestamp() - moment;
    mark.upkeep_at := moment + least(greatest(mark.head_cost * 20, interval '10 ms'), interval '10 s');

    IF overdue THEN
        returned := rouse.redeliver(of_queue);
        IF returned.first_at <= mark.resume_at THEN
            mark.resume_at := returned.first_at;
            mark.resume_id := 0;
        END IF;
        mark.upkeep_at := CASE WHEN returned.more THEN moment ELSE mark.upkeep_at END;
    END IF;
END $$;

-- Public. Takes up to "max" messages, oldest first, and hides them from other consumers for "visibility".
-- Locks: messages, skipping.
CREATE OR REPLACE FUNCTION rouse.receive(queue text, max int DEFAULT 1, visibility interval DEFAULT '30 s')
RETURNS TABLE (id bigint, receipt text, body json, headers jsonb, receive_count int, order_key text, sent_at timestamptz)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
SET enable_sort = off
AS $$
DECLARE
    slow CONSTANT interval := '20 ms';
    moment timestamptz := clock_timestamp();
    mark rouse.delivery;
    rewound boolean := false;
    second_try boolean := false;
    paused boolean;
    taken record;
BEGIN
    IF (max BETWEEN 1 AND 10000) IS NOT TRUE THEN
        PERFORM rouse.refuse('max', 'from 1 to 10000', max::text);
    END IF;
    visibility := rouse.checked_time('visibility', visibility);
    SELECT d.resume_at, d.resume_id, d.upkeep_at, d.asked_at, d.head_cost,
           EXISTS (SELECT FROM rouse.paused_queue p WHERE p.queue = receive.queue)
    INTO mark.resume_at, mark.resume_id, mark.upkeep_at, mark.asked_at, mark.head_cost, paused
    FROM (SELECT) one LEFT JOIN (
        SELECT * FROM rouse.delivery d
        WHERE d.queue = receive.queue AND d.resume_at IS NOT NULL
        ORDER BY d.lease DESC LIMIT 1) d ON true;
    IF paused THEN
        RETURN;
    END IF;

    LOOP
        IF (mark.upkeep_at > moment) IS NOT TRUE THEN
            mark := rouse.rewind(rouse.checked_name('queue', queue));
            rewound := true;
        END IF;
        IF rewound OR second_try THEN
            mark.asked_at := rouse.admit_messages(queue, max, mark.asked_at);
            moment := clock_timestamp();
        END IF;
        taken := rouse.take_due(queue, 0, '{message}', mark.resume_at, mark.resume_id, max, 16 << 20, moment);
        EXIT WHEN taken.last_id IS NOT NULL OR rewound OR second_try;
        -- While looking from the head is cheap, a short answer means that there is no more.
        second_try := true;
        mark.upkeep_at := CASE WHEN mark.head_cost > slow THEN mark.upkeep_at END;
    END LOOP;
    IF taken.found_ids IS NULL AND NOT (rewound AND mark.head_cost > slow) THEN
        RETURN;
    END IF;

    INSERT INTO rouse.delivery (lease, deadline, resume_at, resume_id, upkeep_at, asked_at, head_cost, queue, job_ids)
    VALUES (nextval('rouse.lease_id'), moment + greatest(visibility, CASE WHEN taken.found_ids IS NULL THEN interval '10 s' END),
            coalesce(taken.last_at, greatest(mark.resume_at, moment - interval '100 ms')), coalesce(taken.last_id + 1, 0),
            mark.upkeep_at, mark.asked_at, mark.head_cost, queue, coalesce(taken.found_ids, '{}'))
    RETURNING delivery.lease INTO mark.lease;
    RETURN QUERY
        WITH received AS (
            UPDATE rouse.job j
            SET lease = mark.lease, attempt = j.attempt + 1, started_at = moment, deadline = moment + visibility
            WHERE j.ctid = ANY (taken.found_rows)
            RETURNING j.id, j.args, j.metadata, j.attempt, j.order_key, j.created_at, j.run_at)
        SELECT r.id, r.id || ':' || mark.lease, coalesce(r.args, rouse.large_args_of(r.id)),
               r.metadata, r.attempt, r.order_key, r.created_at
        FROM received r
        ORDER BY r.run_at, r.id;
END $$;
