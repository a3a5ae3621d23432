import { compose } from "#compose";
import { loadInstanceConfig, serveUntilStopped } from "#platform";
import { startUpkeep } from "./upkeep.ts";

const wayfolk = await compose(loadInstanceConfig(process.env));
const upkeep = await startUpkeep(wayfolk);

serveUntilStopped(wayfolk.platform.log, async () => {
  await upkeep.close();
  await wayfolk.close();
});
