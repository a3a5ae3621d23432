import { hashJson, type Transaction } from "#platform";
import { contextOf } from "../../agents/agents.ts";
import { readSnapshot } from "../../agents/snapshots.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { writeOnceSince } from "../journal.ts";
import { routineStatus } from "../routine-status.ts";
import { findSituation, type Situation } from "../situation.ts";
import { everyMsOf, judgeTick } from "../verdicts.ts";
import { hourMs, plus, wallClockAt } from "../wall-clock.ts";
import { changeLife, type Look, type Waking } from "./waking.ts";

const partsOfDay = ["05:00", "12:00", "18:00"];

/** There is something new to think about when the user has written, or the day has moved on. */
async function stimulusOf(deps: RuntimeDeps, tx: Transaction, situation: Situation): Promise<string> {
  const { life, now, zone, agentStamp } = situation;
  const agent = await readSnapshot(deps, tx, life.agentId, agentStamp);
  const { date, time } = wallClockAt(now, zone);
  const stretch = routineStatus(contextOf(agent, "en"), now, zone);
  const heardAt = life.scope === "relationship" && life.heardAt?.getTime();
  return hashJson([
    heardAt,
    date,
    partsOfDay.findLast((start) => start <= time) ?? "",
    stretch?.start.getTime() ?? 0,
  ]);
}

/** A life's tick: it considers whether to do anything. */
export function wakeLife(deps: RuntimeDeps, { id, userId }: { id: string; userId: string }): Waking {
  const { clock } = deps;
  // What the model was shown, however much has happened by the time it answers.
  let shown: string | undefined;

  async function look(tx: Transaction): Promise<Look | null> {
    const situation = await findSituation(tx, clock.now(), id);
    if (situation?.life.userId !== userId) return null;
    const { life, now, cadence, today } = situation;
    const stimulus = await stimulusOf(deps, tx, situation);
    shown ??= stimulus;
    const nextTick = cadence === "off" ? {} : { tickAt: plus(now, everyMsOf(cadence)) };
    return {
      situation,
      hook: null,
      judge: (means) => judgeTick(situation, means, stimulus),
      stillWanted: life.scope === "world" || situation.conversation !== null,
      async hold(tx, verdict) {
        // An agent that has left its user's library may come back, and then goes on as it was set.
        const tickAt = verdict.type === "wait" ? verdict.until : life.tickAt && plus(now, everyMsOf("low"));
        await changeLife(tx, id, { tickAt });
      },
      begin: (tx, changes) => changeLife(tx, id, { ...changes, ...nextTick }),
      putBack: async () => {},
      async fail(tx, changes, failure) {
        const since = plus(today.start, -12 * hourMs);
        await writeOnceSince(tx, since, now, id, {
          type: "stumbled",
          facts: { failure: { code: failure.code } },
        });
        // A model that answered badly would be paid to do so again.
        const thought = failure.code === "BAD_LIFE_TURN" && !changes.replyScale ? shown : undefined;
        await changeLife(tx, id, { ...changes, ...nextTick, stimulus: thought });
      },
      finish: (tx, changes) => changeLife(tx, id, { ...changes, stimulus: shown }),
    };
  }
  return { userId, look };
}
