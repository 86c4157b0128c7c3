-- Times to and from microseconds since 1970 (see Micros.java). Both are exact until the year 2100.
CREATE OR REPLACE FUNCTION rouse.micros(moment timestamptz) RETURNS bigint LANGUAGE sql STABLE
AS $$ SELECT (date_part('epoch', moment) * 1000000)::bigint $$;

CREATE OR REPLACE FUNCTION rouse.moment(micros bigint) RETURNS timestamptz LANGUAGE sql STABLE
AS $$ SELECT timestamptz 'epoch' + micros * interval '1 us' $$;

-- Wakes workers when this transaction commits. Notifying commits queue on one lock for the whole cluster, so of
-- the transactions that began together only the one that wins an advisory lock notifies; the woken workers go on
-- polling and find the others' jobs. The lock's key changes every 100 ms, or one open winner would silence all.
CREATE OR REPLACE FUNCTION rouse.wake_at_commit(queue text, priority int, run_at timestamptz, blocked boolean)
RETURNS void
LANGUAGE plpgsql
AS $$
DECLARE
    began_us bigint := rouse.micros(now());
    -- Eight keys at most for one transaction, however many queues it writes to.
    slot int := (began_us / 100000 % 100000000) * 8 + (hashtext(queue || priority) & 7);
    -- The setting has one name for every schema. Unset, it follows from PREPARE TRANSACTION failing after a NOTIFY.
    wanted boolean := coalesce(
        nullif(current_setting('rouse' || '.notify', true), '')::boolean,
        current_setting('max_prepared_transactions') = '0');
BEGIN
    -- A job that is not due soon is found in time by polling.
    IF wanted AND run_at < clock_timestamp() + interval '2 s' THEN
        IF pg_try_advisory_xact_lock(hashtext('rouse.wake'), slot) THEN
            -- The format of WakeUp.java, with no kind, since it speaks for the losers too. A transaction's
            -- payloads are equal, so PostgreSQL merges them.
            PERFORM pg_notify('rouse.wake', CASE WHEN blocked THEN concat_ws(E'\t', 'sql', 'admission', began_us)
                ELSE concat_ws(E'\t', 'sql', 'jobs', queue, priority, '', CASE WHEN run_at < now() THEN 0 ELSE began_us END, 0)
                END);
        END IF;
    END IF;
END $$;

-- Checks and enqueues jobs that differ only in their args, and returns their ids. A null option takes its default.
CREATE OR REPLACE FUNCTION rouse.enqueue_alike(
    kind text, all_args json[], queue text, run_at timestamptz, priority int, max_attempts int,
    unique_key text, order_key text, tenant text, unique_for interval, metadata jsonb)
RETURNS bigint[]
LANGUAGE plpgsql
AS $$
DECLARE
    moment timestamptz := clock_timestamp();
    sizes int[] := '{}';
    metadata_size int := coalesce(octet_length(metadata::text), 0);
    args json;
    size int;
    any_large boolean := false;
    ids bigint[];
BEGIN
    kind := rouse.checked_name('kind', kind);
    queue := rouse.checked_name('queue', coalesce(queue, 'default'));
    run_at := coalesce(run_at, moment);
    priority := coalesce(priority, 0);
    IF priority NOT BETWEEN -5 AND 5 THEN
        PERFORM rouse.refuse('priority', 'from -5 to 5', priority::text);
    ELSIF max_attempts < 1 THEN
        PERFORM rouse.refuse('max_attempts', 'at least 1', max_attempts::text);
    ELSIF run_at < '1970-01-01Z' OR run_at >= '10000-01-01Z' THEN
        PERFORM rouse.refuse('run_at', 'in the years 1970 to 9999', run_at::text);
    ELSIF unique_for NOT BETWEEN '1 ms' AND '100 years' OR (unique_for IS NOT NULL AND unique_key IS NULL) THEN
        PERFORM rouse.refuse('unique_for', 'from 1 ms to 100 years, and have a unique_key', unique_for::text);
    ELSIF jsonb_typeof(metadata) <> 'object' OR metadata @? 'strict $.* ? (@.type() != "string")' OR metadata_size > 65536 THEN
        PERFORM rouse.refuse(CASE kind WHEN 'message' THEN 'headers' ELSE 'metadata' END,
            'an object of strings, of at most 65536 bytes', left(metadata::text, 200));
    END IF;
    FOREACH args IN ARRAY coalesce(all_args, '{}') LOOP
        size := octet_length(args::text);
        IF (size <= 4194304) IS NOT TRUE THEN
            PERFORM rouse.refuse(CASE kind WHEN 'message' THEN 'body' ELSE 'args' END, 'at most 4194304 bytes of JSON',
                size || '; store the data elsewhere and pass its key');
        END IF;
        sizes := sizes || (size + metadata_size);
        any_large := any_large OR rouse.is_large(size);
    END LOOP;

    IF num_nonnulls(unique_key, order_key, tenant) = 0 AND NOT any_large THEN
        WITH inserted AS (
            INSERT INTO rouse.job (kind, queue, priority, args, size, created_at, run_at, max_attempts, metadata)
            SELECT kind, queue, priority, unnest(all_args), unnest(sizes), moment, run_at, max_attempts, metadata
            RETURNING id)
        SELECT array_agg(id) INTO ids FROM inserted;
    ELSE
        unique_key := rouse.checked_key('unique_key', unique_key);
        order_key := rouse.checked_key('order_key', order_key);
        tenant := CASE WHEN tenant IS NOT NULL THEN rouse.checked_name('tenant', tenant) END;
        SELECT holders INTO ids FROM rouse.store(ARRAY(
            SELECT ROW(one_args, kind, queue, priority, one_size, run_at, max_attempts, NULL, metadata,
                       unique_key, NULL, date_part('epoch', unique_for) * 1000, order_key, tenant)::rouse.new_job
            FROM unnest(all_args, sizes) new (one_args, one_size)));
    END IF;
    PERFORM rouse.wake_at_commit(queue, priority, run_at, order_key IS NOT NULL);
    RETURN ids;
END $$;

-- Public. Enqueues one job in the caller's transaction and returns its id, or for a duplicate that of the job that
-- has its unique key.
CREATE OR REPLACE FUNCTION rouse.enqueue(
    kind text, args jsonb DEFAULT '{}', queue text DEFAULT 'default', run_at timestamptz DEFAULT NULL,
    priority int DEFAULT 0, max_attempts int DEFAULT NULL, unique_key text DEFAULT NULL, order_key text DEFAULT NULL,
    tenant text DEFAULT NULL, unique_for interval DEFAULT NULL, metadata jsonb DEFAULT NULL)
RETURNS bigint
LANGUAGE plpgsql
AS $$
BEGIN
    RETURN (rouse.enqueue_alike(
        kind, ARRAY[coalesce(args, '{}')::json], queue, run_at, priority, max_attempts,
        unique_key, order_key, tenant, unique_for, metadata))[1];
END $$;

-- Public. Enqueues a job for each of the args, at a fraction of the cost of a call each, and returns their ids in order.
CREATE OR REPLACE FUNCTION rouse.enqueue_all(
    kind text, args jsonb[], queue text DEFAULT 'default', run_at timestamptz DEFAULT NULL, priority int DEFAULT 0,
    max_attempts int DEFAULT NULL, order_key text DEFAULT NULL, tenant text DEFAULT NULL, metadata jsonb DEFAULT NULL)
RETURNS SETOF bigint
LANGUAGE sql
AS $$
    SELECT unnest(rouse.enqueue_alike(
        kind, args::json[], queue, run_at, priority, max_attempts, NULL, order_key, tenant, NULL, metadata))
$$;
