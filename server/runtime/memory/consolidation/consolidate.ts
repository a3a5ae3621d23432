import { audienceOf, type MemoryRecord, oneOfEachClaim } from "#cognition";
import { toFailure } from "#contracts/errors.ts";
import { inAccount, type MemoryCircle, recordAudit, toAccount } from "#platform";
import { countTurnTokens } from "../../brain/count-tokens.ts";
import { startOf } from "../../brain/prompt/shorten.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { askInBackground } from "../../generation/ask-in-background.ts";
import { resolveBrain } from "../../models/resolve-brain.ts";
import { hasConsent, meetingAgent, storedViewOf } from "../setting.ts";
import { applyFindings } from "./apply-findings.ts";
import { findingsJsonSchema, readFindings } from "./findings.ts";
import { consolidationPrompt } from "./prompt.ts";

const mostKnown = 40;
// Shares of the model's context.
const shares = { episodes: 0.3, known: 0.2, answer: 0.3 };
const mostEpisodeTokens = 8000;
const mostAnswerTokens = 2000;

/** Has the user's model read some messages beside what is known, and keeps what it finds. */
export async function consolidate(
  deps: RuntimeDeps,
  circle: MemoryCircle,
  unread: MemoryRecord[],
  signal: AbortSignal,
) {
  const { db, cognition, clock } = deps;
  const [first] = unread;
  if (!first) return;
  const { userId, agentId, conversationId } = first;
  const [user, agent, persona, anchor] = await Promise.all([
    db.user.findUniqueOrThrow({ where: { id: userId } }),
    db.agentSnapshot.findUniqueOrThrow({ where: { id: agentId }, select: meetingAgent }),
    circle.personaId ? db.persona.findUnique({ where: { id: circle.personaId } }) : null,
    conversationId ? db.conversationAnchor.findUnique({ where: { id: conversationId } }) : null,
  ]);
  const account = toAccount(user);
  const route = await resolveBrain(deps, account, agentId, anchor?.routeId, "background");
  const timeZone = account.timeZone ?? "UTC";
  const occasion = { audience: audienceOf(circle), userId, agentId, worldId: agent.worldId, timeZone };
  const names = { user: persona?.name ?? user.name, agent: storedViewOf(agent, account.locale ?? "en").name };
  const episodes = within(unread, Math.min(mostEpisodeTokens, route.contextTokens * shares.episodes));
  const known = within(await readKnown(deps, circle, episodes, timeZone), route.contextTokens * shares.known);

  const ask = (jsonSchema?: object) =>
    askInBackground(deps, { request: "consolidation", userId, agentId }, route, {
      prompt: consolidationPrompt({ names, known, episodes, timeZone: circle.storyId ? null : timeZone }),
      maxTokens: Math.min(mostAnswerTokens, Math.floor(route.contextTokens * shares.answer)),
      sampler: {},
      jsonSchema,
      signal,
    });
  const answer = await ask(findingsJsonSchema)
    // Some servers refuse a schema.
    .catch((error: unknown) =>
      toFailure(error).code === "MODEL_BAD_REQUEST" ? ask() : Promise.reject(error),
    )
    // Asking again would only be paid for again.
    .catch((error: unknown) => (endsForGood.includes(toFailure(error).code) ? "" : Promise.reject(error)));
  const findings = readFindings(answer);

  await inAccount(db, userId, async (tx) => {
    if (!(await hasConsent(tx, userId))) return;
    const read = [...known, ...episodes];
    const present = await cognition.read(
      tx,
      read.map(({ id }) => id),
    );
    // Words that went while the model was reading them may be anywhere in its answer. It reads what is left again.
    if (present.some(({ awake, version }, index) => !awake || version !== read[index]?.version)) return;
    const memoryIds = await applyFindings(
      deps,
      tx,
      { account, occasion, names, known, episodes },
      findings ?? [],
    );
    await cognition.markReviewed(tx, episodes);
    await recordAudit(tx, clock, userId, {
      category: "memory",
      type: findings ? "memory.consolidated" : "memory.consolidation-rejected",
      causeId: circle.id,
      payload: { read: episodes.map(({ id }) => id), memoryIds },
    });
  });
}

const endsForGood = ["MODEL_EMPTY_REPLY", "MODEL_REFUSED", "MODEL_CONTEXT_FULL"];

/** The facts that these messages might repeat or outdate: those that recall finds for them, then the newest. */
async function readKnown(
  { cognition }: RuntimeDeps,
  circle: MemoryCircle,
  episodes: MemoryRecord[],
  timeZone: string,
) {
  const newest = await cognition.readConclusions([circle.id], mostKnown);
  if (newest.length < mostKnown) return newest;
  const related: MemoryRecord[] = [];
  for (const { text } of episodes.filter(({ speaker }) => speaker === "user")) {
    const found = await cognition.recall({ audiences: [audienceOf(circle)], text, timeZone, limit: 10 });
    related.push(...found.filter(({ kind, successorId }) => kind !== "episodic" && !successorId).slice(0, 2));
  }
  const ordered = [...newest.slice(0, 10), ...related, ...newest];
  return oneOfEachClaim(ordered).slice(0, mostKnown);
}

/** The first records that fit, and always one, cut short if need be. */
function within(records: MemoryRecord[], budgetTokens: number): MemoryRecord[] {
  const fitted: MemoryRecord[] = [];
  let left = budgetTokens;
  for (const record of records) {
    const tokens = countTurnTokens(record.text) + 10;
    if (tokens > left && fitted.length > 0) break;
    fitted.push({ ...record, text: startOf({ text: record.text, tokens }, left) });
    left -= tokens;
  }
  return fitted;
}
