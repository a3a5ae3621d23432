import * as z from "zod";
import type { Account } from "#contracts/account.ts";
import type { NamedWorld } from "#contracts/approval.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { locales } from "#contracts/locale.ts";
import { memoryBanks } from "#contracts/memory.ts";
import { factSchema } from "#contracts/memory-requests.ts";
import { because } from "#contracts/reasons.ts";
import { idSchema } from "#contracts/text.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import { inAccount, type Transaction } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { requireMeeting } from "../../memory/access.ts";
import { hasConsent, type Meeting, settingFor, storedViewOf } from "../../memory/setting.ts";
import { requireShareable, shareWithWorld } from "../../memory/share.ts";
import { defineAction, type Preview } from "../action.ts";

const inputSchema = z
  .strictObject({
    agentId: idSchema,
    bank: z.enum(memoryBanks).default("AGENT_DYADIC"),
    text: factSchema.optional().describe("A new fact."),
    memoryId: idSchema.optional().describe("In place of text: a private fact, for the bank WORLD_SHARED."),
  })
  .refine(
    ({ text, memoryId, bank }) => (memoryId ? !text && bank === "WORLD_SHARED" : text),
    "Give either text, or a memoryId with the bank WORLD_SHARED.",
  );
type Input = z.infer<typeof inputSchema>;

export const memoryPropose = defineAction({
  name: "memory.propose",
  description: "Has an agent remember a fact about its user, or tell one to its world.",
  input: inputSchema,
  output: z.object({ memoryId: idSchema, sharedId: idSchema.nullable() }),
  sensitivity: "medium",

  preview: (deps, tx, account, { memoryId, ...input }) =>
    memoryId ? previewSharing(deps, tx, account, input.agentId, memoryId) : previewFact(tx, account, input),

  commit: (deps, { account, idempotencyKey }, input) =>
    inAccount(deps.db, account.id, async (tx) => {
      const memoryId = input.memoryId ?? idempotencyKey;
      if (!input.memoryId) await writeFact(deps, tx, account, memoryId, input);
      const shared = input.bank === "WORLD_SHARED" ? await shareWithWorld(deps, tx, account, memoryId) : null;
      return { memoryId, sharedId: shared?.id ?? null };
    }),
});

function worldOf(agent: Meeting["agent"]): NamedWorld {
  if (agent.worldSlug === hubWorldSlug) throw new WayfolkError("BAD_INPUT", because("inNoWorld"));
  const names = locales.map((locale) => [locale, storedViewOf(agent, locale).world.name]);
  return { id: agent.worldId, names: Object.fromEntries(names) };
}

async function previewSharing(
  deps: RuntimeDeps,
  tx: Transaction,
  account: Account,
  agentId: string,
  memoryId: string,
): Promise<Preview> {
  const { record, agent } = await requireShareable(deps, tx, account.id, memoryId);
  if (agent.id !== agentId) throw new WayfolkError("NOT_FOUND");
  const { claim } = record;
  const { worldId } = agent;
  const told = await tx.memory.findMany({ where: { circle: { worldId }, claim, userId: account.id } });
  const copies = await deps.cognition.read(
    tx,
    told.map(({ id }) => id),
  );
  if (copies.some(({ awake, candidate }) => awake || candidate)) {
    throw new WayfolkError("BAD_INPUT", because("worldKnows"));
  }
  const card = { type: "shareMemory", world: worldOf(agent) } as const;
  return { agentId, card, sourceIds: [memoryId], effect: { worldId, claim } };
}

/** The fact joins the companion memory of the user's default persona. */
async function requireListener(tx: Transaction, account: Account, agentId: string): Promise<Meeting> {
  const meeting = await requireMeeting(tx, account, { agentId });
  if (!(await hasConsent(tx, account.id))) throw new WayfolkError("MEMORY_OFF");
  return meeting;
}

async function previewFact(tx: Transaction, account: Account, input: Input): Promise<Preview> {
  const { agentId, bank, text = "" } = input;
  const { agent } = await requireListener(tx, account, agentId);
  const world = bank === "WORLD_SHARED" ? worldOf(agent) : null;
  const effect = { agentId, text, worldId: world?.id ?? null };
  return { agentId, card: { type: "addMemory", text, world }, sourceIds: [], effect };
}

async function writeFact(deps: RuntimeDeps, tx: Transaction, account: Account, id: string, input: Input) {
  const { agentId, bank, text = "" } = input;
  const earlier = await tx.memory.findUnique({ where: { id } });
  if (earlier?.userId === account.id && earlier.origin === "outside") return;
  if (earlier) throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
  const setting = settingFor(await requireListener(tx, account, agentId));
  await deps.cognition.write(tx, setting, [
    { id, kind: "semantic", origin: "outside", bank, text, at: deps.clock.now() },
  ]);
}
