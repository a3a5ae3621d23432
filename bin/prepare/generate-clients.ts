import { inCheckout } from "../bootstrap/paths.mjs";
import { runStep } from "../bootstrap/run.mjs";
import { refreshOutput } from "./refresh-output.ts";
import { toolCommand } from "./tool-command.ts";

const clients = { app: "server/platform/generated", realm: "server/realm/generated" };

/** Server code imports these, so it can be loaded only afterwards. */
export async function generateClients(): Promise<void> {
  for (const [schema, outputDir] of Object.entries(clients)) {
    const name = `${schema} database client`;
    await refreshOutput({
      name,
      inputs: [`prisma/${schema}/**/*.prisma`, "node_modules/prisma/package.json"],
      outputDir: inCheckout(outputDir),
      make: () =>
        runStep(`Generating the ${name}`, toolCommand("prisma", "generate", "--schema", `prisma/${schema}`)),
    });
  }
}
