import type { Processor } from "bullmq";
import { type Job, jobSchemas, type QueueName } from "#contracts/jobs.ts";
import { sleep } from "./clock.ts";
import type { Platform } from "./platform.ts";

const scheduleCheckMs = 15_000;
const watchMs = 2000;

export interface RunningQueue<Name extends QueueName> {
  /** Delivers the job now and then at each interval, to one of however many workers there are. */
  repeat(scheduleId: string, everyMs: number, job: Job<Name>): Promise<void>;
  /** Delivers the job soon after `isDue` holds. Asking costs far less than a job that finds nothing to do. */
  watch(isDue: () => Promise<boolean>, job: Job<Name>, everyMs?: number): void;
  close(): Promise<void>;
}

/** Starts taking a queue's jobs: from Redis when the instance has one, and otherwise from Postgres. */
export async function processQueue<Name extends QueueName>(
  platform: Platform,
  name: Name,
  concurrency: number,
  handle: (job: Job<Name>) => Promise<void>,
): Promise<RunningQueue<Name>> {
  const processor: Processor<unknown> = (job) => handle(jobSchemas[name].parse(job.data) as Job<Name>);
  const { queue, worker, disconnect } = await connect(platform, name, concurrency, processor);
  const warn = (error: Error) => platform.log.warn({ err: error, queue: name }, "a queue reported an error");
  queue.on("error", warn);
  worker.on("error", warn);
  worker.on("failed", (_job, error) => warn(error));
  await worker.waitUntilReady();
  const closing = new AbortController();

  /** Redis forgets its schedules when it is wiped, or restarts without its data. */
  async function keepScheduled(scheduleId: string, schedule: () => Promise<unknown>) {
    for (;;) {
      await sleep(platform.clock, scheduleCheckMs, closing.signal);
      if (closing.signal.aborted) return;
      await queue
        .getJobScheduler(scheduleId)
        .then((found) => found ?? schedule())
        .catch(warn);
    }
  }

  async function watch(isDue: () => Promise<boolean>, data: Job<Name>, everyMs: number) {
    // A job that waits or runs is not added again. The id is this process's, so that a dead one's job holds up nothing.
    const options = { jobId: platform.processName, removeOnComplete: true, removeOnFail: true };
    for (;;) {
      await sleep(platform.clock, everyMs, closing.signal);
      if (closing.signal.aborted) return;
      try {
        if (await isDue()) await queue.add("due", data, options);
      } catch (error) {
        warn(error as Error);
      }
    }
  }

  return {
    watch: (isDue, data, everyMs = watchMs) => void watch(isDue, data, everyMs),
    async repeat(scheduleId, every, data) {
      const template = { data, opts: { removeOnComplete: true, removeOnFail: 100 } };
      const schedule = () => queue.upsertJobScheduler(scheduleId, { every }, template);
      await schedule();
      void keepScheduled(scheduleId, schedule);
    },
    async close() {
      closing.abort();
      await worker.close();
      await queue.close();
      disconnect();
    },
  };
}

async function connect(
  { config, secrets }: Platform,
  name: string,
  concurrency: number,
  processor: Processor,
) {
  // Loaded here so that only the worker process pays for BullMQ.
  const { Queue, Worker, createPostgresBackend } = await import("bullmq");
  if (config.redisUrl) {
    const { Redis } = await import("ioredis");
    const connection = new Redis(config.redisUrl, { maxRetriesPerRequest: null });
    const options = { connection, prefix: `wayfolk-${secrets.instanceTag}` };
    return {
      queue: new Queue(name, options),
      worker: new Worker(name, processor, { ...options, concurrency }),
      disconnect: () => connection.disconnect(),
    };
  }
  const connection = { connectionString: config.databaseUrl, migrate: true, max: 2 };
  return {
    queue: new Queue(name, { connection }, createPostgresBackend),
    worker: new Worker(name, processor, { connection, concurrency }, createPostgresBackend),
    disconnect: () => {},
  };
}
