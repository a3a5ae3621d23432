import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { moveWorkflow } from "../../server/runtime/workflows/workflows.ts";
import { startInstance } from "../support/instance.ts";

const instance = await startInstance();
afterAll(instance.close);
const { db } = instance.wayfolk.platform;

// Written out again, so that a slip in the product's table is caught.
const ends = { fail: "FAILED", cancel: "CANCELED" };
const legal = {
  ACCEPTED: { queue: "QUEUED", ...ends },
  QUEUED: { start: "RUNNING", ...ends },
  RUNNING: { complete: "COMPLETED", ...ends },
  COMPLETED: {},
  FAILED: {},
  CANCELED: {},
};
const states = fc.constantFrom(...Object.keys(legal));
const moves = fc.constantFrom("queue", "start", "complete", "fail", "cancel");

async function workflowIn(state) {
  const id = randomUUID();
  await db.workflow.create({ data: { id, userId: id, agentId: id, state, createdAt: instance.clock.now() } });
  return {
    state: async () => (await db.workflow.findUniqueOrThrow({ where: { id } })).state,
    accepts: (move) =>
      moveWorkflow(db, id, move).then(
        () => true,
        (error) => (error.code === "ILLEGAL_TRANSITION" ? false : Promise.reject(error)),
      ),
  };
}

/** What happens when the moves are made one after another. */
function predict(start: string, sequence: string[]) {
  let state = start;
  const accepted = sequence.map((move) => {
    const next = legal[state][move];
    state = next ?? state;
    return Boolean(next);
  });
  return { accepted, state };
}

test("no illegal transition is accepted, and every legal one is", async () => {
  const everyMoveFromEveryState = Object.keys(legal).flatMap((state) =>
    ["queue", "start", "complete", "fail", "cancel"].map((move) => [state, [move]]),
  );
  await fc.assert(
    fc.asyncProperty(states, fc.array(moves, { maxLength: 5 }), async (start, sequence) => {
      const workflow = await workflowIn(start);
      const accepted = [];
      for (const move of sequence) accepted.push(await workflow.accepts(move));
      expect({ accepted, state: await workflow.state() }).toEqual(predict(start, sequence));
    }),
    { seed: 6, numRuns: 100, examples: everyMoveFromEveryState },
  );
});

test("two moves at once act as if one came first", async () => {
  await fc.assert(
    fc.asyncProperty(states, moves, moves, async (start, one, other) => {
      const workflow = await workflowIn(start);
      const accepted = await Promise.all([workflow.accepts(one), workflow.accepts(other)]);
      const reversed = predict(start, [other, one]);
      expect([
        predict(start, [one, other]),
        { ...reversed, accepted: reversed.accepted.toReversed() },
      ]).toContainEqual({
        accepted,
        state: await workflow.state(),
      });
    }),
    { seed: 7, numRuns: 100 },
  );
});
