import { WayfolkError } from "#contracts/errors.ts";
import type { Trigger } from "#contracts/hook.ts";
import { because } from "#contracts/reasons.ts";
import { type Hook, Prisma, type Transaction } from "#platform";
import {
  cancelSchema,
  hookSchema,
  moveSchema,
  type ProposedTrigger,
  triggerInstructions,
} from "../../../brain/apml/hook-elements.ts";
import type { RuntimeDeps } from "../../../deps.ts";
import {
  type Acting,
  noteInJournal,
  type Offer,
  repeatsUnrecorded,
  sourcesFor,
} from "../../../life/acting.ts";
import { admitHook, type HookRequest, hookFor, keepRejected } from "../../../life/hooks/admit-hook.ts";
import { entryAbout, undoHook } from "../../../life/hooks/lifecycle.ts";
import { readHooks } from "../../../life/hooks/read-hooks.ts";
import { waitsOnSilence } from "../../../life/hooks/triggers.ts";
import { hooksIn } from "../../../life/notes.ts";
import { joinSources, noSources, type Sources } from "../../../life/sources.ts";
import { isIgnored } from "../../../life/verdicts.ts";
import { addDays, wallClockAt } from "../../../life/wall-clock.ts";
import { defineLifeAction, shortText } from "../../life-action.ts";

const namesTime =
  /\d|[一二两三四五六七八九十半]个?(点|分钟|小时)|中午|\b((at|by|around|past) (one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)|o.clock|noon|midnight|dawn|hours?|minutes?)\b/i;

const placeOf = ({ track }: Acting) => (track === "chat" ? { inChat: true } : {});

const undoingIn = ({ workflowId, track, replyId }: Acting) => ({
  causeId: workflowId,
  replyId: track === "chat" ? replyId : null,
});

const userLines = ({ window }: Acting) => window.filter(({ speaker }) => speaker === "user");

/** A model's word that the user asked for this time counts only in a chat where they have just named one. */
const wasAsked = (acting: Acting, claimed: boolean) =>
  claimed &&
  acting.track === "chat" &&
  userLines(acting)
    .slice(-2)
    .some(({ text }) => namesTime.test(text));

function lastAsked(acting: Acting): Sources {
  const id = acting.track === "chat" ? userLines(acting).at(-1)?.id : undefined;
  return id ? { ...noSources, messageIds: [id] } : noSources;
}

function settled(trigger: ProposedTrigger, { situation: { now, zone, life } }: Offer): Trigger {
  if (trigger.type !== "next") {
    if (life.scope === "world" && waitsOnSilence(trigger))
      throw new WayfolkError("BAD_INPUT", because("needsUser"));
    return trigger;
  }
  const { date, time } = wallClockAt(now, zone);
  return { type: "once", time: trigger.time, date: trigger.time > time ? date : addDays(date, 1) };
}

/** A few times to choose from, for a model that cannot reckon one. */
function timesToCome({ situation: { now, zone } }: Offer) {
  const { date, time } = wallClockAt(now, zone);
  const times = [date, addDays(date, 1)].flatMap((day) =>
    ["08:00", "13:00", "19:00"].map((at) => `${day}T${at}`),
  );
  return { type: "string", enum: times.filter((at) => at > `${date}T${time}`) };
}

/** A small model picks almost at random, so it may change only what nobody was promised. */
function ownPlans({ notes }: Offer) {
  const numbers = hooksIn(notes).flatMap(({ facts }, index) =>
    facts.origin === "life" ? `${index + 1}` : [],
  );
  return numbers.length > 0 ? { plan: { type: "string", enum: numbers } } : null;
}

async function propose(
  deps: RuntimeDeps,
  tx: Transaction,
  acting: Acting,
  proposed: Omit<HookRequest, "replyId">,
) {
  const { situation, workflowId: causeId, why, names, replyId } = acting;
  const promised = replyId ? { ...noSources, messageIds: [replyId] } : noSources;
  // It goes with its reply, so that a swipe takes the promise along.
  const request = { ...proposed, replyId, sources: joinSources([proposed.sources, promised]) };
  if (repeatsUnrecorded(acting, request.reason)) {
    return keepRejected(deps, tx, hookFor(situation, { ...request, reason: "" }), "offTheRecord", causeId);
  }
  const intent = { ...undoingIn(acting), why, names, facts: placeOf(acting) };
  const { hook, refusal } = await admitHook(deps, tx, situation, request, intent);
  if (refusal) await keepRejected(deps, tx, hook, refusal, causeId);
}

async function requireListed(
  deps: RuntimeDeps,
  tx: Transaction,
  { notes }: Acting,
  plan: number,
): Promise<Hook> {
  const id = hooksIn(notes)[plan - 1]?.id ?? null;
  const [hook] = await readHooks(deps, tx, Prisma.sql`h.id = ${id}::uuid AND h.state = 'pending'`);
  if (!hook || hook.undone) throw new WayfolkError("HOOK_ENDED");
  return hook;
}

/** What the user asked for is theirs to change, in a chat or on its page. */
function refuseOverruling({ track, heldToSchema }: Acting, hook: Hook): Hook {
  if (track === "life" && (hook.asked || (heldToSchema && hook.origin !== "life")))
    throw new WayfolkError("FORBIDDEN");
  return hook;
}

export const hookSet = defineLifeAction({
  name: "hook.set",
  description: "Plan to come back to something at a set time.",
  element: "hook",
  input: hookSchema,
  sensitivity: "low",
  isOffered: ({ situation, track }) => track === "chat" || !isIgnored(situation),
  example({ situation: { now, zone, life } }) {
    const element = `<hook at="${addDays(wallClockAt(now, zone).date, 1)}T08:00" reason="…"/>`;
    return life.scope === "world" ? element : `${element} You then write to them. ${triggerInstructions}`;
  },
  plainFields: (offer) => ({ reason: shortText(120), at: timesToCome(offer) }),

  perform(deps, tx, acting, { trigger, reason, asked }) {
    const { track: origin, situation } = acting;
    return propose(deps, tx, acting, {
      trigger: settled(trigger, acting),
      reason,
      origin,
      asked: wasAsked(acting, asked),
      conversationId: situation.conversation?.id ?? null,
      personaId: situation.conversation?.personaId ?? null,
      sources: joinSources([sourcesFor(acting, reason), lastAsked(acting)]),
    });
  },
});

export const hookMove = defineLifeAction({
  name: "hook.move",
  description: "Move one of your plans.",
  element: "move",
  input: moveSchema,
  sensitivity: "low",
  isOffered: ({ notes }) => hooksIn(notes).length > 0,
  example: () => '<move plan="1" at="…"/>',
  plainFields: (offer) => ownPlans(offer) && { ...ownPlans(offer), at: timesToCome(offer) },

  async perform(deps, tx, acting, { plan, trigger, asked }) {
    const hook = refuseOverruling(acting, await requireListed(deps, tx, acting, plan));
    await propose(deps, tx, acting, {
      ...hook,
      id: undefined,
      trigger: settled(trigger, acting),
      asked: wasAsked(acting, asked || hook.asked),
      sources: joinSources([hook, sourcesFor(acting, "")]),
      replaces: hook,
    });
  },
});

export const hookCancel = defineLifeAction({
  name: "hook.cancel",
  description: "Drop a plan that no longer makes sense.",
  element: "cancel",
  input: cancelSchema,
  sensitivity: "low",
  isOffered: ({ notes }) => hooksIn(notes).length > 0,
  example: () => '<cancel plan="1"/>',
  plainFields: ownPlans,

  async perform(deps, tx, acting, { plan }) {
    const hook = refuseOverruling(acting, await requireListed(deps, tx, acting, plan));
    const undoing = undoingIn(acting);
    await undoHook(tx, deps.clock, hook, "byAgent", undoing);
    const sources = joinSources([
      hook,
      { ...noSources, messageIds: undoing.replyId ? [undoing.replyId] : [] },
    ]);
    await noteInJournal(tx, acting, { ...entryAbout(hook, "canceled", placeOf(acting)), sources });
  },
});
