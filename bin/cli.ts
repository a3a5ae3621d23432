import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import type { Launched } from "./bootstrap/launch.mjs";
import { registerStartCommand } from "./commands/start.ts";
import { generateClients } from "./prepare/generate-clients.ts";

export async function main(launched: Launched): Promise<void> {
  await generateClients();
  const { registerUserCommands } = await import("./commands/user.ts");
  const { registerTransferCommands } = await import("./commands/transfer.ts");
  const { registerAuditCommands } = await import("./commands/audit.ts");

  const program = new Command("wayfolk").description(manifest.description).version(manifest.version);
  registerStartCommand(program, launched);
  registerUserCommands(program);
  registerTransferCommands(program);
  registerAuditCommands(program);
  await program.parseAsync();
}
