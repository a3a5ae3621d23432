import { compose, prepareInstance, type Wayfolk } from "#compose";
import type { InstanceConfig } from "#platform";
import { report } from "./bootstrap/report.mjs";
import { stopSignal } from "./bootstrap/stop-signal.mjs";

/** Brings the database up to date and lends out the composed server. */
export async function withPreparedInstance<T>(
  config: InstanceConfig,
  work: (wayfolk: Wayfolk) => Promise<T>,
): Promise<T> {
  // A stop takes the database away, and what goes wrong after that is not news.
  await prepareInstance(config, (step) => stopSignal.aborted || report(step));
  const wayfolk = await compose(config);
  try {
    stopSignal.throwIfAborted();
    return await work(wayfolk);
  } finally {
    await wayfolk.close();
  }
}
