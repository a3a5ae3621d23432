import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { replicationMoves } from "#contracts/memory.ts";
import { createDatabase, runSql } from "../support/database.ts";
import { relayTo } from "../support/database-relay.ts";
import { outcomeOf } from "../support/outcome.ts";
import { sidecar, startMemoryInstance } from "./memory-instance.ts";

const instance = await startMemoryInstance();
const { join, replicate, sql, miraId, wayfolk, clock } = instance;

async function addFact(text: string) {
  const user = await join();
  const id = randomUUID();
  await user.api.memory.add({ id, agentId: miraId, text });
  const view = async () => (await user.api.memory.describe({ id })).memory;
  return {
    user,
    id,
    view,
    correct: async (text) => user.api.memory.correct({ id, text, version: (await view()).version }),
    replica: async () => (await sql("SELECT * FROM realm.memory_replicas WHERE id = $1", [id]))[0],
    /** As a later version that this database, restored from a backup, no longer knows of. */
    diverge: (text) =>
      sql("UPDATE realm.memory_replicas SET text = $2, stamp = $3 WHERE id = $1", [id, text, randomUUID()]),
  };
}

test("a record goes from pending to synced, and so does each correction, and at last to invalidated", async () => {
  const { user, id, view, correct, replica } = await addFact("Likes tea.");
  expect((await view()).replication).toBe("pending");

  await replicate();
  expect((await view()).replication).toBe("synced");
  expect(await replica()).toMatchObject({
    text: "Likes tea.",
    audience: { userId: user.account.id },
    writes: 1,
  });

  await correct("Likes coffee.");
  expect((await view()).replication).toBe("pending");
  await replicate();
  expect(await replica()).toMatchObject({ text: "Likes coffee.", writes: 2 });

  await user.api.memory.forget({ id });
  await replicate();
  expect((await view()).replication).toBe("invalidated");
  expect(await replica()).toMatchObject({ text: "", invalidation: expect.any(Number) });
});

test("with Realm stopped, chat, recall and forgetting go on, and then everything syncs exactly once", async () => {
  const realmUrl = await createDatabase();
  const relay = await relayTo(realmUrl);
  const apart = await startMemoryInstance({ env: { REALM_DATABASE_URL: relay.url } }, onTestFinished);
  const user = await apart.join();
  relay.become("stopped");

  await (await user.open()).tell(
    "My bicycle is teal.",
    `Ah.${sidecar("Ilo's bicycle is teal.", "Ilo fears geese.")}`,
  );
  await user.api.memory.forget({ id: (await user.find("geese")).id });
  await apart.replicate();
  expect(await user.promptFor("What colour is my bicycle?")).toContain("teal");
  expect((await user.find("teal")).replication).toBe("pending");

  relay.become("up");
  await Promise.all([apart.replicate(), apart.replicate(), apart.replicate()]);
  await apart.replicate();

  const records = await apart.sql(`SELECT id, 1 AS writes, replication = 'invalidated' AS gone FROM memories
    WHERE replication IN ('synced', 'invalidated') ORDER BY id`);
  expect(records).toHaveLength(6);
  expect(
    await runSql(
      realmUrl,
      "SELECT id, writes, invalidation IS NOT NULL AS gone FROM realm.memory_replicas ORDER BY id",
    ),
  ).toEqual(records);
});

function loseNextAnswer() {
  const { storeReplicas } = wayfolk.realm;
  vi.spyOn(wayfolk.realm, "storeReplicas").mockImplementationOnce(async (replicas) => {
    vi.restoreAllMocks();
    await storeReplicas(replicas);
    throw new Error("the answer was lost");
  });
  return replicate()
    .catch(() => {})
    .finally(() => vi.restoreAllMocks());
}

test("a version whose answer was lost is neither written twice nor taken for a conflict", async () => {
  const { view, correct, replica } = await addFact("Plays chess.");
  await loseNextAnswer();
  await replicate();
  expect(await replica()).toMatchObject({ writes: 1 });

  await correct("Plays go.");
  await loseNextAnswer();
  await correct("Plays shogi.");
  await replicate();

  expect((await view()).replication).toBe("synced");
  expect(await replica()).toMatchObject({ text: "Plays shogi.", writes: 3 });
});

test.for([
  ["ours", "Drives a van."],
  ["theirs", "Drives a bus."],
])("a conflict overwrites nothing until its user keeps %s", async ([keep, text]) => {
  const { user, id, view, correct, replica, diverge } = await addFact("Drives a car.");
  await replicate();
  await diverge("Drives a tram.");
  await correct("Drives a van.");

  await replicate();
  expect(await view()).toMatchObject({ replication: "conflict", text: "Drives a van." });
  const shown = await user.api.memory.conflict({ id });
  expect(shown).toMatchObject({ ours: "Drives a van.", theirs: "Drives a tram." });

  await diverge("Drives a bus.");
  expect(await outcomeOf(user.api.memory.resolveConflict({ id, keep, stamp: shown.stamp }))).toBe(
    "EDIT_CONFLICT",
  );
  await user.api.memory.resolveConflict({ id, keep, stamp: (await user.api.memory.conflict({ id })).stamp });
  await replicate();
  expect(await view()).toMatchObject({ replication: "synced", text });
  expect(await replica()).toMatchObject({ text });
});

test("what Realm has invalidated is no longer served, and its user is told", async () => {
  const { user, id, view } = await addFact("Owes the ferryman a crown.");
  await replicate();

  await sql("UPDATE realm.memory_replicas SET text = '', invalidation = 1000 WHERE id = $1", [id]);
  await replicate();

  expect(await view()).toMatchObject({ replication: "invalidated", text: null });
  expect(await user.promptFor("What do I owe the ferryman?")).not.toContain("crown");
  expect(await sql('SELECT content FROM notices WHERE "userId" = $1', [user.account.id])).toMatchObject([
    { content: { type: "memory.invalidated", memoryIds: [id] } },
  ]);
});

test("under any sequence of events a record makes only listed moves, and ends as Realm has it", async () => {
  const steps = fc.array(
    fc.constantFrom("correct", "correct", "replicate", "replicate", "lose", "diverge", "resolve", "forget"),
    {
      minLength: 4,
      maxLength: 10,
    },
  );
  const isListed = (from, to) =>
    from === to || Object.values(replicationMoves).some((move) => move.to === to && move.from.includes(from));
  await fc.assert(
    fc.asyncProperty(steps, async (sequence) => {
      const { user, id, view, correct, replica, diverge } = await addFact("First.");
      const resolve = async () =>
        user.api.memory.resolveConflict({
          id,
          keep: "ours",
          stamp: (await user.api.memory.conflict({ id })).stamp,
        });
      let diverged = false;
      for (const [index, step] of sequence.entries()) {
        const from = (await view()).replication;
        clock.advance(1000);
        if (step === "correct" && from !== "invalidated") await correct(`Version ${index}.`);
        if (step === "replicate") await replicate();
        if (step === "lose") await loseNextAnswer();
        if (step === "resolve" && from === "conflict") await resolve();
        if (step === "forget") await user.api.memory.forget({ id });
        if (step === "diverge" && from === "pending" && (await replica())) {
          await diverge("Theirs.");
          diverged = true;
        }
        const to = (await view()).replication;
        expect(isListed(from, to), `${from} to ${to}`).toBe(true);
        if (!diverged) expect(to).not.toBe("conflict");
      }
      await replicate();
      if ((await view()).replication === "conflict") await resolve().then(replicate);
      expect((await replica()).text).toBe((await view()).text ?? "");
    }),
    { seed: 4, numRuns: 12 },
  );
}, 120_000);
