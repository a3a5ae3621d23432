import type { Command } from "commander";
import type { Launched } from "../bootstrap/launch.mjs";

export function registerStartCommand(program: Command, { node }: Launched): void {
  program
    .command("start")
    .description("run the database, the web process and a worker until stopped")
    .option("--dev", "reload pages and server code as they change")
    .action(async ({ dev = false }: { dev?: boolean }) => {
      const { startInstance } = await import("../start/start-instance.ts");
      await startInstance({ dev, node });
    });
}
