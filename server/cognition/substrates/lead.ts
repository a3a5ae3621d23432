import type pg from "pg";
import type { Platform } from "#platform";

/** Makes one of however many workers the one that does the named work. Postgres frees the lock if that worker dies. */
export function openLead({ pool }: Platform, work: string) {
  let holder: pg.PoolClient | undefined;

  function release(): void {
    // Closing the connection is what unlocks.
    holder?.release(true);
    holder = undefined;
  }

  async function take(): Promise<boolean> {
    if (await holder?.query("SELECT").catch(release)) return true;
    holder = await pool.connect();
    const answer = await holder
      .query<{ taken: boolean }>("SELECT pg_try_advisory_lock(hashtextextended($1, 0)) AS taken", [work])
      .catch(() => undefined);
    if (!answer?.rows[0]?.taken) release();
    return holder !== undefined;
  }

  return { take, release };
}
