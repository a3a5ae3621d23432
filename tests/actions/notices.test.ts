import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { startActionsInstance } from "./actions-instance.ts";

const { join, miraId } = await startActionsInstance();

test("a notice is its user's alone, and counts until they have seen it", async () => {
  const [ana, admin] = [await join("Ana"), await join("Odile", { role: "admin" })];
  const id = randomUUID();
  await ana.api.memory.add({ id, agentId: miraId, text: "The harbour master takes bribes." });
  const shared = await ana.api.memory.share({ id });
  await admin.api.governance.invalidate({ ids: [shared.id], reason: "It is not true." });

  const { notices } = await ana.api.inbox.notices({});
  expect(notices).toMatchObject([
    { moderatorName: "Odile", reason: "It is not true.", memoryIds: [shared.id], seen: false },
  ]);
  const ids = [notices[0].id];
  expect((await admin.api.inbox.notices({})).notices).toEqual([]);
  await admin.api.inbox.markSeen({ ids });
  expect(await ana.api.inbox.count()).toMatchObject({ notices: 1 });
  await ana.api.inbox.markSeen({ ids });
  expect(await ana.api.inbox.count()).toMatchObject({ notices: 0 });
});
