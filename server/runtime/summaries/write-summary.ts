import { v7 as newId } from "uuid";
import type { Locale } from "#contracts/locale.ts";
import { inAccount, toAccount } from "#platform";
import { contextOf } from "../agents/agents.ts";
import { disarmApml } from "../brain/apml/sidecar.ts";
import { countTurnTokens } from "../brain/count-tokens.ts";
import type { Line, StoredSummary } from "../brain/prompt/history.ts";
import { startOf } from "../brain/prompt/shorten.ts";
import { readStandIns } from "../chat/read-history.ts";
import type { RuntimeDeps } from "../deps.ts";
import { askInBackground } from "../generation/ask-in-background.ts";
import { withoutAsides } from "../macros/without-asides.ts";
import type { Prompt } from "../models/model-call.ts";
import { resolveBrain } from "../models/resolve-brain.ts";
import { awake } from "./dormancy.ts";
import { readUnsummarized } from "./read-unsummarized.ts";

// After each turn. Reading more would be bulk work, which nobody has agreed to pay for.
const mostTokensRead = 24_000;
const mostWords = 400;
const fewestWords = 20;
const tokensInWord = 2;

/** Folds the messages up to a depth into the summary before them, as many at a time as the model can read. */
export async function writeSummary(
  deps: RuntimeDeps,
  conversationId: string,
  throughDepth: number,
  signal: AbortSignal,
): Promise<void> {
  const { db } = deps;
  const [anchor, slot, { summaries }] = await Promise.all([
    db.conversationAnchor.findUnique({
      where: { id: conversationId },
      include: { user: true, agent: true, persona: true },
    }),
    db.threadSlot.findFirst({ where: { conversationId, depth: throughDepth } }),
    readStandIns(deps, conversationId, throughDepth),
  ]);
  let summary = summaries.at(-1);
  if (!anchor || !slot || summary?.throughDepth === throughDepth) return;
  const { user, agent, persona } = anchor;
  const route = await resolveBrain(deps, toAccount(user), agent.id, anchor.routeId, "background");
  const { soul } = contextOf(agent, anchor.locale as Locale);
  const names = { user: persona?.name ?? user.name, agent: soul.nickname || soul.name };
  const summaryTokens = Math.min(anchor.summaryTokens, route.contextTokens / 5);
  const words = Math.min(mostWords, Math.floor(summaryTokens / tokensInWord));
  if (words < fewestWords) return;
  const stretchTokens = Math.floor(route.contextTokens * 0.4);

  const mostTokens = Math.min(mostTokensRead, 4 * stretchTokens);
  const ahead = await readUnsummarized(deps, { conversationId, last: slot, earlier: summary, mostTokens });
  for (const stretch of stretchesOf(ahead.lines, stretchTokens)) {
    const transcript = stretch
      .map(
        (line) =>
          `${line.speakerName ?? names[line.speaker]}: ${withoutAsides(startOf(line, stretchTokens))}`,
      )
      .join("\n\n");
    const answer = await askInBackground(
      deps,
      { request: "summary", userId: user.id, agentId: agent.id },
      route,
      {
        prompt: summaryPrompt(summary?.text, transcript, words),
        signal,
      },
    );
    const text = startOf({ text: answer, tokens: countTurnTokens(answer) }, summaryTokens);
    const isLast = stretch.at(-1) === ahead.lines.at(-1);
    const fresh = {
      id: newId(),
      text,
      throughDepth: isLast ? ahead.throughDepth : (stretch.at(-1)?.depth ?? 0),
    };
    if (!(await saveIfUnchanged(deps, anchor, fresh, summary, stretch))) return;
    summary = fresh;
  }
}

function stretchesOf(lines: Line[], mostTokens: number): Line[][] {
  const stretches: Line[][] = [];
  let left = 0;
  for (const line of lines) {
    if (line.tokens > left) {
      stretches.push([]);
      left = mostTokens;
    }
    stretches.at(-1)?.push(line);
    left -= line.tokens;
  }
  return stretches;
}

function summaryPrompt(earlier: string | undefined, transcript: string, words: number): Prompt {
  const request =
    `Rewrite the summary so that it also covers these messages, in at most ${words} words, in the language they are in. ` +
    "Keep names, facts, promises, how people stand with each other, and where things are now. Answer with the summary alone.";
  const text = `# Summary so far\n${earlier ?? "(none)"}\n\n# Messages since\n${transcript}\n\n# Task\n${request}`;
  return {
    system:
      "You keep the running summary of a long conversation. You record what happened and take no part in it.",
    turns: [{ speaker: "user", text: disarmApml(text) }],
  };
}

/** Words that were edited, hidden or deleted while the model was reading them must not come back in a summary. */
function saveIfUnchanged(
  { db, clock }: RuntimeDeps,
  { id: conversationId, userId }: { id: string; userId: string },
  fresh: StoredSummary,
  base: StoredSummary | undefined,
  read: Line[],
): Promise<boolean> {
  const fromDepth = read[0]?.depth ?? 0;
  return inAccount(db, userId, async (tx) => {
    const present = await tx.$queryRaw<{ id: string; serial: number; spoken: boolean }[]>`
      SELECT m.id, m.serial::float8, NOT m.hidden AND NOT m.forgotten AND m."deletedAt" IS NULL AND m.text <> '' AS spoken
      FROM thread_slots s JOIN messages m ON m.id = s."messageId"
      WHERE s."conversationId" = ${conversationId}::uuid AND s.depth BETWEEN ${fromDepth} AND ${fresh.throughDepth}
      ORDER BY s.depth`;
    const serialsOf = (lines: { serial?: number }[]) => lines.map(({ serial }) => serial).join();
    const throughId = present.at(-1)?.id;
    const baseStands = !base || (await tx.summary.count({ where: { id: base.id, ...awake } }));
    if (!throughId || !baseStands || serialsOf(present.filter((row) => row.spoken)) !== serialsOf(read))
      return false;
    await tx.summary.createMany({
      data: [{ ...fresh, conversationId, fromDepth, throughId, createdAt: clock.now() }],
    });
    return true;
  });
}
