import { type Database, inAccount, type Transaction } from "./client.ts";

export type InAccount = <Result>(
  userId: string,
  work: (tx: Transaction) => Promise<Result>,
) => Promise<Result>;

interface Job {
  userId: string;
  work(tx: Transaction): Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

// An account waits for the whole transaction that it is in, so none may take long.
const mostSharing = 24;

class WorkFailed extends Error {}

/**
 * Like `inAccount`, but work for different accounts that is waiting at the same time shares one transaction, in which
 * its statements gather. If any of it fails, all of it is run again apart. It may set no savepoint.
 */
export function shareTransactions(db: Database): InAccount {
  let waiting: Job[] = [];
  let running = false;
  const runAlone = ({ userId, work, resolve, reject }: Job) =>
    void inAccount(db, userId, work).then(resolve, reject);

  async function runTogether(jobs: Job[]): Promise<void> {
    let held = jobs;
    try {
      const results = await db.$transaction(async (tx) => {
        // One account that is busy elsewhere must not hold up the rest.
        const locked = await tx.$queryRaw<{ name: string }[]>`
          SELECT name FROM unnest(${jobs.map(({ userId }) => userId)}::text[]) name
          WHERE pg_try_advisory_xact_lock(hashtextextended(name, 0))`;
        held = jobs.filter(({ userId }) => locked.some(({ name }) => name === userId));
        for (const job of jobs) if (!held.includes(job)) runAlone(job);
        const outcomes = await Promise.allSettled(held.map(({ work }) => work(tx)));
        return outcomes.map((outcome) => {
          if (outcome.status === "rejected") throw new WorkFailed();
          return outcome.value;
        });
      });
      for (const [place, job] of held.entries()) job.resolve(results[place]);
    } catch (error) {
      // After any other failure, nobody knows whether it was committed.
      for (const job of held) error instanceof WorkFailed ? runAlone(job) : job.reject(error);
    }
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const firsts = [...Map.groupBy(waiting, ({ userId }) => userId).values()].flatMap(
        (own) => own[0] ?? [],
      );
      const jobs = firsts.slice(0, mostSharing);
      waiting = waiting.filter((job) => !jobs.includes(job));
      await runTogether(jobs);
    }
    running = false;
  }

  return (userId, work) =>
    new Promise((resolve, reject) => {
      waiting.push({ userId, work, resolve, reject });
      if (!running) setImmediate(drain);
      running = true;
    });
}
