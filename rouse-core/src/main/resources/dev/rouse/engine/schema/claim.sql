-- Each lane is a range of the index job_claim, in which jobs lie in order of (run_at, id).
-- The planner settings on the functions of this and the following files hold their plans to the indexes, since
-- the statistics of a queue are nearly always wrong. Their lock timeouts are shorter than a loop's wait for a
-- reply, or each try that it gave up would leave one more server process waiting. Their work_mem keeps a full batch
-- out of temporary files.

-- Null stands for all names.
CREATE OR REPLACE FUNCTION rouse.is_among(name text, names text[]) RETURNS boolean LANGUAGE sql IMMUTABLE
AS $$ SELECT names IS NULL OR name = ANY (names) $$;

-- Locks up to "wanted" of a lane's due jobs from a position on, within a number of bytes unless it is just one.
-- "last_at" and "last_id" are the position of the last, or null if the lane has nothing beyond them.
CREATE OR REPLACE FUNCTION rouse.take_due(
    of_queue text, of_priority int, kinds text[], from_at timestamptz, from_id bigint, wanted int, max_bytes bigint,
    moment timestamptz,
    OUT found_rows tid[], OUT found_ids bigint[], OUT found_bytes bigint, OUT last_at timestamptz, OUT last_id bigint)
LANGUAGE plpgsql
AS $$
BEGIN
    LOOP
        SELECT array_agg(ctid), array_agg(id), coalesce(sum(size), 0), max(run_at)
        INTO found_rows, found_ids, found_bytes, last_at
        FROM (
            SELECT ctid, id, size, run_at
            FROM rouse.job
            WHERE NOT blocked AND NOT in_line AND rouse.lane(queue, priority) = rouse.lane(of_queue, of_priority)
              AND (run_at, id) >= (from_at, from_id) AND run_at <= moment
              AND lease = 0 AND rouse.is_among(kind, kinds) AND queue = of_queue
            ORDER BY run_at, id
            LIMIT wanted
            FOR UPDATE SKIP LOCKED) due;
        EXIT WHEN found_bytes <= max_bytes OR cardinality(found_ids) = 1;
        wanted := greatest(1, cardinality(found_ids) * max_bytes / found_bytes);
    END LOOP;
    last_id := found_ids[wanted];
    last_at := CASE WHEN last_id IS NOT NULL THEN last_at END;
END $$;

-- Locks up to "room" of a lane's jobs, from its index and its lines, as far as limits allow, and charges them.
-- At most "slots" of them are under a limit, and those are in "limited_ids" too.
-- "resume" is the position to go on from now, and "held" one to come back to at "retry_at"; null for none.
CREATE OR REPLACE FUNCTION rouse.take(
    of_queue text, of_priority int, kinds text[], from_at timestamptz, from_id bigint, room int, slots int,
    max_bytes bigint,
    OUT found_rows tid[], OUT found_ids bigint[], OUT found_bytes bigint, OUT limited_ids bigint[],
    OUT moment timestamptz,
    OUT resume_at timestamptz, OUT resume_id bigint, OUT held_at timestamptz, OUT held_id bigint,
    OUT retry_at timestamptz)
LANGUAGE plpgsql
AS $$
DECLARE
    paused boolean;
    limited boolean;
    has_turns boolean;
    queue_limited boolean;
    tenants_limited boolean;
    limited_kinds text[];
    queue_limit record;
    queue_room int;
    wanted int;
    taken record;
BEGIN
    moment := clock_timestamp();
    found_bytes := 0;
    SELECT EXISTS (SELECT FROM rouse.paused_queue WHERE queue = of_queue),
           EXISTS (
               SELECT FROM rouse.turn
               WHERE rouse.lane(queue, priority) = rouse.lane(of_queue, of_priority)
                 AND due_at BETWEEN take.from_at AND moment),
           EXISTS (SELECT FROM rouse.job_limit WHERE scope = 'queue' AND name = of_queue),
           EXISTS (SELECT FROM rouse.job_limit WHERE scope = 'tenant' AND name = of_queue),
           ARRAY(SELECT name FROM rouse.job_limit WHERE scope = 'kind' AND rouse.is_among(name, kinds))
    INTO paused, has_turns, queue_limited, tenants_limited, limited_kinds;
    limited := queue_limited OR (has_turns AND (tenants_limited OR limited_kinds <> '{}'));
    IF paused THEN
        RETURN;
    END IF;

    IF limited THEN
        PERFORM pg_advisory_xact_lock(hashtext('rouse.limits'), 1);
        moment := clock_timestamp();
    END IF;
    IF queue_limited THEN
        queue_limit := rouse.allowance('queue', of_queue, NULL, NULL, moment);
        queue_room := greatest(least(queue_limit.jobs, slots), 0);
        room := least(room, queue_room);
    END IF;

    -- Lines get half the room, with a coin for the odd place, and whatever the index leaves.
    wanted := CASE WHEN has_turns THEN (room + (random() < 0.5)::int) / 2 ELSE room END;
    resume_at := from_at;
    resume_id := from_id;
    IF wanted > 0 THEN
        taken := rouse.take_due(of_queue, of_priority, kinds, from_at, from_id, wanted, max_bytes, moment);
        found_rows := taken.found_rows;
        found_ids := taken.found_ids;
        found_bytes := taken.found_bytes;
        resume_at := taken.last_at;
        resume_id := taken.last_id + 1;
        IF limited_kinds <> '{}' AND found_rows IS NOT NULL THEN
            found_rows := rouse.move_to_lines(of_queue, of_priority, limited_kinds, found_rows, taken.last_at, taken.last_id);
            IF cardinality(found_rows) < cardinality(found_ids) THEN
                found_ids := ARRAY(SELECT id FROM rouse.job WHERE ctid = ANY (found_rows));
                resume_at := from_at; -- where their turns may lie
                resume_id := from_id;
            END IF;
        END IF;
    END IF;

    IF has_turns AND room > 0 THEN
        wanted := coalesce(cardinality(found_ids), 0);
        taken := rouse.take_turns(
            of_queue, of_priority, kinds, from_at, room - wanted, slots, max_bytes - found_bytes,
            limited, moment);
        found_rows := found_rows || taken.found_rows;
        found_ids := found_ids || taken.found_ids;
        found_bytes := found_bytes + taken.found_bytes;
        limited_ids := taken.limited_ids;
        IF taken.resume_at <= coalesce(resume_at, 'infinity') THEN
            resume_at := taken.resume_at;
            resume_id := 0;
        END IF;
        held_at := taken.held_at;
        held_id := 0;
        retry_at := taken.retry_at;
    END IF;

    IF queue_limited THEN
        limited_ids := found_ids;
        IF found_ids <> '{}' THEN
            PERFORM rouse.charge(queue_limit.used, queue_limit.rule, found_ids, moment);
        END IF;
        -- A claim that has used up a rate goes on, so that the next one learns when to come back.
        IF coalesce(cardinality(found_ids), 0) = queue_room AND resume_at IS NOT NULL
            AND (queue_room = 0 OR (queue_limit.rule).rate IS NULL) THEN
            held_id := CASE WHEN held_at IS NULL THEN resume_id ELSE 0 END;
            held_at := least(held_at, resume_at);
            retry_at := least(retry_at, rouse.retry_time(queue_limit.free_at));
            resume_at := NULL;
        END IF;
    END IF;
END $$;

-- Lets the large claims of workers with the same kinds and queues go one after another. Side by side, each would step
-- over the other's rows one lock at a time, and would keep locks on those that commit meanwhile, which holds up their
-- finish. Nothing but speed rests on this, so a claim that has waited long goes ahead.
CREATE OR REPLACE FUNCTION rouse.await_large_claims(claimant uuid) RETURNS void
LANGUAGE plpgsql
SET lock_timeout = '250 ms'
AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('rouse.claim'), hashtext(ARRAY(SELECT unnest(kinds || queues) ORDER BY 1)::text))
    FROM rouse.worker
    WHERE id = claimant;
EXCEPTION WHEN lock_not_available THEN
    RETURN;
END $$;

-- Claims due jobs from the given lanes under one new lease. Each lane is scanned from its own position, and the
-- lanes of a queue, which come together and highest first, share that queue's room. Returns a row for each lane that
-- it has reached, with what rouse.take says of it and an array for each column of its jobs, which costs far less
-- than a row for each job. An array is null if no job has a value. Large args are null, and are read after the commit.
-- Positions and "retry_in" are in microseconds.
-- Locks: if "large", other such claims; limits; turns and jobs, skipping; then the worker's row, against rouse.disown
-- and the removal of the row.
CREATE OR REPLACE FUNCTION rouse.claim(
    claimant uuid, claimant_epoch bigint, kinds text[], max_jobs int, max_bytes bigint,
    queues text[], priorities int[], rooms int[], limit_slots int[], from_times bigint[], from_ids bigint[],
    large boolean DEFAULT false)
RETURNS TABLE (
    lane int, lease bigint, resume_at bigint, resume_id bigint, held_at bigint, held_id bigint, retry_in bigint,
    limited_ids bigint[], ids bigint[], run_ats bytea, job_kinds text[], args text[], attempts int[], losses int[],
    max_attempts int[], options text[], metadata text[], order_keys text[], tenants text[], workflows bigint[],
    claimed_at bigint)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
SET plan_cache_mode = force_generic_plan SET lock_timeout = '2 s' SET work_mem = '32 MB'
AS $$
DECLARE
    new_lease bigint := nextval('rouse.lease_id');
    leased_ids bigint[] := '{}';
    leased_bytes bigint := 0;
    this_queue text;
    used int;
    used_slots int;
    taken record;
BEGIN
    IF large THEN
        PERFORM rouse.await_large_claims(claimant);
    END IF;
    PERFORM pg_advisory_xact_lock_shared(hashtext('rouse.limits'), 0);
    FOR i IN 1 .. cardinality(queues) LOOP
        EXIT WHEN cardinality(leased_ids) >= max_jobs OR leased_bytes >= max_bytes;
        IF queues[i] IS DISTINCT FROM this_queue THEN
            this_queue := queues[i];
            used := 0;
            used_slots := 0;
        END IF;
        CONTINUE WHEN used = rooms[i];

        taken := rouse.take(
            this_queue, priorities[i], kinds, rouse.moment(from_times[i]), from_ids[i],
            least(rooms[i] - used, max_jobs - cardinality(leased_ids)), limit_slots[i] - used_slots,
            max_bytes - leased_bytes);
        -- A statement of its own, so that its snapshot sees every row version that was locked above.
        RETURN QUERY
            WITH claimed AS (
                UPDATE rouse.job j SET lease = new_lease, attempt = j.attempt + 1, started_at = taken.moment
                WHERE j.ctid = ANY (taken.found_rows)
                RETURNING j.id, j.run_at, j.attempt, j.losses, j.kind, j.args, j.max_attempts, j.options, j.metadata,
                          j.order_key, j.tenant, j.workflow)
            SELECT i, new_lease, rouse.micros(taken.resume_at), taken.resume_id, rouse.micros(taken.held_at), taken.held_id,
                   rouse.micros(taken.retry_at) - rouse.micros(clock_timestamp()), taken.limited_ids,
                   array_agg(c.id), string_agg(timestamptz_send(c.run_at), ''), array_agg(c.kind), array_agg(c.args::text),
                   array_agg(c.attempt),
                   CASE WHEN max(c.losses) > 0 THEN ARRAY(SELECT x.losses::int FROM claimed x) END,
                   CASE WHEN count(c.max_attempts) > 0 THEN ARRAY(SELECT x.max_attempts FROM claimed x) END,
                   CASE WHEN count(c.options) > 0 THEN ARRAY(SELECT x.options::text FROM claimed x) END,
                   CASE WHEN count(c.metadata) > 0 THEN ARRAY(SELECT x.metadata::text FROM claimed x) END,
                   CASE WHEN count(c.order_key) > 0 THEN ARRAY(SELECT x.order_key FROM claimed x) END,
                   CASE WHEN count(c.tenant) > 0 THEN ARRAY(SELECT x.tenant FROM claimed x) END,
                   CASE WHEN count(c.workflow) > 0 THEN ARRAY(SELECT x.workflow FROM claimed x) END,
                   rouse.micros(clock_timestamp())
            FROM claimed c;
        IF taken.found_ids <> '{}' THEN
            leased_ids := leased_ids || taken.found_ids;
            leased_bytes := leased_bytes + taken.found_bytes;
            used := used + cardinality(taken.found_ids);
            used_slots := used_slots + coalesce(cardinality(taken.limited_ids), 0);
        END IF;
    END LOOP;

    IF leased_ids <> '{}' THEN
        INSERT INTO rouse.lease (id, worker, job_ids)
        SELECT new_lease, w.id, leased_ids
        FROM rouse.worker w
        WHERE w.id = claimant AND w.epoch <= claimant_epoch
        FOR KEY SHARE;
        IF NOT FOUND THEN
            RAISE EXCEPTION 'worker % was given up for lost, and claims again after its next heartbeat', claimant;
        END IF;
        -- The commit follows the sending of the rows, which a frozen worker could hold up if they overflow the
        -- socket's buffers. The jobs would stay locked under a lease that no rescuer can see.
        IF leased_bytes + 100 * cardinality(leased_ids) > 16000 THEN
            PERFORM set_config('tcp_user_timeout', '10 s', true);
        END IF;
    END IF;
END $$;
