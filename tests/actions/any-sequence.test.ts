import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { approvalMoves } from "#contracts/approval.ts";
import { outcomeOf } from "../support/outcome.ts";
import { minuteMs, startActionsInstance } from "./actions-instance.ts";

const { join, clock, miraId, settleDue, sql, wayfolk } = await startActionsInstance();

const step = fc.constantFrom("approve", "decline", "wait", "settle", "forget");

test("whatever happens to a request, and at once, it follows the table and commits at most once", async () => {
  const user = await join();
  const app = await user.connectApp();
  const property = fc.asyncProperty(
    fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { maxLength: 4 }),
    async (rounds) => {
      const memoryId = randomUUID();
      await user.api.memory.add({ id: memoryId, agentId: miraId, text: memoryId.replaceAll("-", "") });
      const asked = await app.propose(undefined, { memoryId, bank: "WORLD_SHARED" });
      const steps = {
        approve: () => user.approve(asked),
        decline: () => user.api.inbox.decline(asked),
        wait: async () => clock.advance(8 * minuteMs),
        settle: settleDue,
        forget: () => user.api.memory.forget({ id: memoryId }),
      };
      let answers = 0;
      for (const round of [...rounds, ["wait", "wait"], ["settle"]]) {
        const outcomes = await Promise.all(round.map((name) => outcomeOf(steps[name]())));
        expect(outcomes).not.toContain("INTERNAL");
        answers += round.filter((name, at) => /approve|decline/.test(name) && outcomes[at] === "ok").length;
      }

      let state = "pending";
      for (const next of (await user.lineage(asked)).slice(1).filter((each) => each !== "refused")) {
        expect(Object.values(approvalMoves).find(({ to }) => to === next).from).toContain(state);
        state = next;
      }
      expect((await app.actions.status(asked)).state).toBe(state);
      expect(["pending", "approved"]).not.toContain(state);
      expect(answers).toBe(["expired", "canceled"].includes(state) ? 0 : 1);
      const copies = await sql('SELECT FROM memory_sources WHERE "sourceId" = $1', [memoryId]);
      expect(copies).toHaveLength(state === "committed" ? 1 : 0);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 40 });
  expect(await wayfolk.verifyAudit()).toMatchObject({ intact: true });
});
