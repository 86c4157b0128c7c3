import { Logger, makeWorkerUtils, run } from "graphile-worker";

const TASK = "noop0";

// Graphile Worker's public SQL functions. Unlike addJob and addJobs, these calls are prepared and return no job rows.
const ADD_JOB = { name: "add_job", text: `SELECT 1 FROM graphile_worker.add_job('${TASK}', $1::json)` };
const ADD_JOBS = {
  name: "add_jobs",
  text: `SELECT count(*) FROM graphile_worker.add_jobs(ARRAY(
           SELECT ('${TASK}', payload, NULL, NULL, NULL, NULL, NULL, NULL)::graphile_worker.job_spec
           FROM json_array_elements($1::json) AS payload))`,
};
// Takes the first job's number, and the numbers of tasks and of priorities that the jobs take in turn.
const ADD_MIXED_JOBS = {
  name: "add_mixed_jobs",
  text: `SELECT count(*) FROM graphile_worker.add_jobs(ARRAY(
           SELECT ('noop' || n % $3::int, payload, NULL, $5::timestamptz, $6::int, NULL, n % $4::int,
                   NULL)::graphile_worker.job_spec
           FROM json_array_elements($1::json) WITH ORDINALITY AS job (payload, place),
                CAST($2::int + place - 1 AS int) AS n))`,
};
// A named queue runs by run_at and leaves ties to chance, so each job gets a time of its own.
const ADD_JOBS_IN_ORDER = {
  name: "add_jobs_in_order",
  text: `SELECT count(*) FROM graphile_worker.add_jobs(ARRAY(
           SELECT ('${TASK}', payload, $2::text || n % $3::int, timestamptz '2000-01-01' + n * interval '1 ms',
                   NULL, NULL, NULL, NULL)::graphile_worker.job_spec
           FROM json_array_elements($1::json) AS payload, CAST(payload ->> 'n' AS int) AS n))`,
};

// Otherwise it formats a line for every job that succeeds.
process.env.NO_LOG_SUCCESS = "1";
const logger = new Logger(() => (level, message, meta) => {
  if (level === "error" && !meta?.failure) console.error(message);
});

/** Opens Graphile Worker with the methods of JobQueue.java. */
export async function open(pgPool, settings) {
  const library = await makeWorkerUtils({ pgPool, logger });
  await library.migrate();
  if (settings.compress === "false") {
    await pgPool.query("ALTER TABLE graphile_worker._private_jobs ALTER payload SET STORAGE EXTERNAL");
  }
  // Its named queues run one job at a time, so the nearest thing to a queue of Rouse's is a task.
  const tasks = Number(settings.kinds ?? settings.queues ?? 1);
  const priorities = Number(settings.priorities ?? 1);
  const maxAttempts = settings.dieEvery ? 1 : null;
  const prepared = settings.prepared === "true";
  const query = (client, { name, text }, ...values) => client.query({ name: prepared ? name : undefined, text, values });
  const enqueueIn = (client, payload) => query(client, ADD_JOB, JSON.stringify(payload));
  const enqueueInOrder = (payloads, { prefix, keys }) =>
    query(pgPool, ADD_JOBS_IN_ORDER, JSON.stringify(payloads), prefix, keys);
  const bySql = {
    enqueue: (payload) => enqueueIn(pgPool, payload),
    enqueueAll(payloads, { feature, prefix }) {
      const json = JSON.stringify(payloads);
      const runAt = feature === "RUN_AT" ? new Date(Number(prefix)) : null;
      return tasks > 1 || priorities > 1 || runAt || maxAttempts
        ? query(pgPool, ADD_MIXED_JOBS, json, payloads[0].n, tasks, priorities, runAt, maxAttempts)
        : query(pgPool, ADD_JOBS, json);
    },
  };
  const byLibrary = {
    enqueue: (payload) => library.addJob(TASK, payload),
    enqueueAll: (payloads) => library.addJobs(payloads.map((payload) => ({ identifier: TASK, payload }))),
  };

  async function work(handler) {
    // A runner fetches only when its local queue is empty. With several, one fetches while another works.
    const length = Number(settings.runners);
    const worker = {
      concurrentJobs: Number(settings.concurrency) / length,
      maxPoolSize: Number(settings.pool),
      preparedStatements: prepared,
      pollInterval: Number(settings.pollMillis),
      localQueue: { size: Number(settings.localQueue) },
      completeJobBatchDelay: Number(settings.batchDelay),
      failJobBatchDelay: Number(settings.batchDelay),
    };
    const taskList = Object.fromEntries(Array.from({ length: tasks }, (_, i) => [`noop${i}`, handler]));
    const options = { pgPool, logger, taskList, crontab: "", noHandleSignals: true, preset: { worker } };
    const runners = await Promise.all(Array.from({ length }, () => run({ ...options })));
    return () => Promise.all(runners.map((runner) => runner.stop()));
  }

  return { ...(settings.sql === "true" ? bySql : byLibrary), enqueueIn, enqueueInOrder, work };
}
