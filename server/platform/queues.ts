import type { Processor } from "bullmq";
import { type Job, jobSchemas, type QueueName } from "#contracts/jobs.ts";
import type { Platform } from "./platform.ts";

export interface RunningQueue<Name extends QueueName> {
  /** Delivers the job now and then at each interval, to one of however many workers there are. */
  repeat(scheduleId: string, everyMs: number, job: Job<Name>): Promise<void>;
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
  return {
    async repeat(scheduleId, every, data) {
      await queue.upsertJobScheduler(
        scheduleId,
        { every },
        { data, opts: { removeOnComplete: true, removeOnFail: 100 } },
      );
    },
    async close() {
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
