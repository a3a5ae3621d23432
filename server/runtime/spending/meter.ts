import { NIL as noAgent } from "uuid";
import type { Usage } from "#contracts/frames.ts";
import type { Platform } from "#platform";
import { countTurnTokens } from "../brain/count-tokens.ts";
import { wallClockAt } from "../life/wall-clock.ts";
import type { ModelFinish, ModelRequest, Prompt, Route } from "../models/model-call.ts";
import { isBelievable, mayBeBilled } from "./billing.ts";
import { capOf, isOnInstanceKey } from "./cap.ts";
import { CapReached } from "./cap-reached.ts";
import { costOf } from "./cost.ts";
import { type Charge, spend } from "./ledger.ts";

export type MeterDeps = Pick<Platform, "db" | "clock" | "log">;

// About right for Chinese, and generous for English.
const bytesPerToken = 3;

/** Runs a call of the Chat track within its payer's cap, and charges it however it ends. */
export async function meter(
  deps: MeterDeps,
  route: Route,
  request: ModelRequest,
  call: (noteOutput: (text: string) => void) => Promise<ModelFinish>,
): Promise<ModelFinish> {
  request.signal.throwIfAborted();
  const { account, agentId } = route.payer;
  const zone = account.timeZone ?? "UTC";
  const startedAt = deps.clock.now();
  const charge: Charge = {
    userId: account.id,
    day: wallClockAt(startedAt, zone).date,
    agentId,
    purse: "chat",
    onInstanceKey: isOnInstanceKey(account, route),
  };
  const reserved = charge.onInstanceKey ? estimateOf(route, request) : 0;
  if (reserved && !(await reserve(deps, charge, route, reserved))) throw new CapReached(startedAt, zone);

  let output = "";
  let usage: Usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };
  try {
    const finish = await call((text) => {
      output += text;
    });
    usage = isBelievable(finish.usage) ? finish.usage : countUsage(request, output);
    return finish;
  } catch (error) {
    const wasRead = output || request.signal.aborted || mayBeBilled(error);
    if (wasRead) usage = countUsage(request, output);
    throw error;
  } finally {
    const owed = usage.inputTokens + usage.outputTokens - reserved;
    const usd = costOf(usage, route.prices) ?? 0;
    // A reply is worth more than its line in the ledger. Whatever was reserved stands.
    if (owed || usd) {
      await spend(deps.db, charge, owed, usd).catch((error: unknown) =>
        deps.log.warn({ err: error }, "a call could not be charged"),
      );
    }
  }
}

const textsOf = ({ system, turns }: Prompt) => [system, ...turns.map(({ text }) => text)];
const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

/** It counts no tokens, because someone is waiting for the first. */
function estimateOf(route: Route, { prompt, promptTokens, maxTokens }: ModelRequest): number {
  const input = promptTokens ?? sum(textsOf(prompt).map((text) => Buffer.byteLength(text))) / bytesPerToken;
  return Math.ceil(input + (maxTokens ?? route.replyTokens));
}

/** A call may begin while anything is left, so of any number at once only the last can pass the cap. */
async function reserve({ db }: MeterDeps, charge: Charge, route: Route, tokens: number): Promise<boolean> {
  const { userId, day, agentId } = charge;
  const written = await db.$executeRaw`
    INSERT INTO spending AS spent ("userId", day, "agentId", purse, "onInstanceKey", tokens, usd)
    SELECT ${userId}::uuid, ${day}, ${agentId ?? noAgent}::uuid, 'chat', true, ${tokens}::bigint, 0
    WHERE coalesce(lock_and_sum_capped_tokens(${userId}::uuid, ${day}) < ${capOf(userId, route)}, true)
    ON CONFLICT ("userId", day, "agentId", purse, "onInstanceKey")
      DO UPDATE SET tokens = spent.tokens + excluded.tokens`;
  return written > 0;
}

function countUsage({ prompt, promptTokens }: ModelRequest, output: string): Usage {
  return {
    inputTokens: promptTokens ?? sum(textsOf(prompt).map(countTurnTokens)),
    outputTokens: output ? countTurnTokens(output) : 0,
    cachedTokens: 0,
  };
}
