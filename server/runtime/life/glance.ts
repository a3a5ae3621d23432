import type { Account } from "#contracts/account.ts";
import type { AgentStatus, LifeGlance } from "#contracts/life.ts";
import type { Locale } from "#contracts/locale.ts";
import type { ConversationAnchor } from "#platform";
import { contextOf } from "../agents/agents.ts";
import { requireAnchor } from "../chat/anchors.ts";
import type { RuntimeDeps } from "../deps.ts";
import { expandMacros } from "../macros/expand-macros.ts";
import { macroContext } from "../macros/macro-context.ts";
import { viewOpenHooks } from "./hooks/views.ts";
import { findLife, isCompanionship } from "./lives.ts";
import { activityIn, type LifeNote, readNotes } from "./notes.ts";
import { readNews } from "./read-journal.ts";
import { routineStatus } from "./routine-status.ts";
import { readSituation } from "./situation.ts";

const mostHooks = 3;

export async function readGlance(
  deps: RuntimeDeps,
  account: Account,
  conversationId: string,
): Promise<LifeGlance> {
  const { db, clock } = deps;
  const anchor = await requireAnchor(db, account.id, conversationId);
  const { agentId, personaId } = anchor;
  const nothing: LifeGlance = { cadence: "off", status: null, emotion: null, hooks: [], news: 0 };
  if (anchor.kind === "story") return nothing;
  const userId = isCompanionship(anchor) ? account.id : null;
  const [life, notes] = await Promise.all([
    userId ? findLife(db, userId, agentId, "relationship") : null,
    readNotes(deps, db, { agentId, userId, personaId, conversationId, remembers: account.memory === "on" }),
  ]);
  const status = await readStatus(deps, account, anchor, notes);
  const mood = notes.find(({ type, at }) => type === "felt" && at > (life?.heardAt ?? anchor.updatedAt));
  const outward = { ...nothing, status, emotion: mood?.facts.emotion ?? null };
  if (!life) return outward;
  const situation = await readSituation(db, clock.now(), life.id);
  const [hooks, news] = await Promise.all([viewOpenHooks(deps, situation), readNews(deps, life)]);
  return { ...outward, cadence: situation.cadence, hooks: hooks.slice(0, mostHooks), news: news.length };
}

async function readStatus(
  { db, clock }: RuntimeDeps,
  account: Account,
  { id, agentId, locale, personaId }: ConversationAnchor,
  notes: LifeNote[],
): Promise<AgentStatus | null> {
  const now = clock.now();
  const own = activityIn(notes, now);
  if (own?.facts.until) return { activity: own.text, until: own.facts.until };
  const context = contextOf(
    await db.agentSnapshot.findUniqueOrThrow({ where: { id: agentId } }),
    locale as Locale,
  );
  const stretch = routineStatus(context, now, account.timeZone ?? "UTC");
  if (!stretch) return null;
  const persona = personaId ? await db.persona.findUnique({ where: { id: personaId } }) : null;
  const macros = macroContext({ account, persona, soul: context.soul, now, pickSeed: id, drawSeed: id });
  return { activity: expandMacros(stretch.activity, macros), until: stretch.end.toISOString() };
}
