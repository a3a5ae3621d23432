import { WayfolkError } from "#contracts/errors.ts";
import type { AgentDefinition } from "#contracts/soul.ts";
import type { WorldDefinition } from "#contracts/world.ts";
import { createAgent } from "./agents.ts";
import { instanceActor, type RealmDeps } from "./deps.ts";
import { createWorld } from "./worlds.ts";

export interface StarterContent {
  worlds: WorldDefinition[];
  agents: AgentDefinition[];
}

/** Adds each item once in an instance's life. What people then make of it is theirs, and is never reset. */
export async function addStarterContent(deps: RealmDeps, { worlds, agents }: StarterContent): Promise<void> {
  const commands = await deps.db.command.findMany({ where: { key: { startsWith: "instance:starter/" } } });
  const pending = (name: string) =>
    commands.some(({ key }) => key === `instance:starter/${name}`)
      ? undefined
      : { actor: instanceActor, idempotencyKey: `starter/${name}` };
  for (const world of worlds) {
    const command = pending(`worlds/${world.slug}`);
    if (command) await createWorld(deps, command, world).catch(yieldToExisting);
  }
  for (const agent of agents) {
    const command = pending(`agents/${agent.handle}`);
    if (command) await createAgent(deps, command, agent).catch(yieldToExisting);
  }
}

/** An item that a later version brings gives way when someone has taken its name or changed its home. */
function yieldToExisting(error: unknown): void {
  if (!(error instanceof WayfolkError)) throw error;
}
