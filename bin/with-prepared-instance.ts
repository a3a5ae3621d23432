import { compose, prepareInstance, type Wayfolk } from "#compose";
import type { InstanceConfig } from "#platform";
import { report } from "./bootstrap/report.mjs";

/** Brings the database up to date and lends out the composed server. */
export async function withPreparedInstance<T>(
  config: InstanceConfig,
  work: (wayfolk: Wayfolk) => Promise<T>,
): Promise<T> {
  await prepareInstance(config, report);
  const wayfolk = await compose(config);
  try {
    return await work(wayfolk);
  } finally {
    await wayfolk.close();
  }
}
