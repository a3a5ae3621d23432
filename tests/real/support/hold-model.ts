// Stands in for the server: loads a model, sends its process id, and waits to be killed.
import { createLogger } from "#platform";
import { createLocalModels } from "../../../server/runtime/local-model/index.ts";

const [dataDir = "", model = ""] = process.argv.slice(2);
const models = createLocalModels({ dataDir, log: createLogger("silent") });
await models.endpoint(model, 512);
process.send?.(String((await models.status()).loaded?.pid));
