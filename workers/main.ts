import { compose } from "#compose";
import { loadInstanceConfig, serveUntilStopped } from "#platform";
import { startGrowth } from "./growth.ts";
import { startLife } from "./life.ts";
import { startMemory } from "./memory.ts";
import { startPush } from "./push.ts";
import { startSummaries } from "./summaries.ts";
import { startUpkeep } from "./upkeep.ts";

const wayfolk = await compose(loadInstanceConfig(process.env));
const queues = [
  await startUpkeep(wayfolk),
  await startPush(wayfolk),
  await startSummaries(wayfolk),
  await startMemory(wayfolk),
  await startGrowth(wayfolk),
  await startLife(wayfolk),
];

serveUntilStopped(wayfolk.platform.log, async () => {
  await Promise.all(queues.map((queue) => queue.close()));
  await wayfolk.close();
});
