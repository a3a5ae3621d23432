import { expect, onTestFinished, test, vi } from "vitest";
import { startUpkeep } from "../../workers/upkeep.ts";
import { openChat, startInstance } from "../support/instance.ts";

export const patiently = { timeout: 30_000, interval: 50 };

/** What the worker promises, wherever its queue is kept. */
export function testUpkeep(settings: () => Promise<Record<string, string>>) {
  test("two workers that start together recover replies, follow Realm and prune what has expired", async () => {
    const instance = await startInstance({ env: await settings() });
    onTestFinished(instance.close);
    const { db, pool } = instance.wayfolk.platform;
    const chat = await openChat((await instance.signUp("Ilo")).api);
    const { id } = await chat.say("Hello");
    await pool.query(`
      UPDATE messages SET status = 'streaming' WHERE id = '${id}';
      UPDATE workflows SET state = 'RUNNING', "leaseOwner" = 'a process that died', "leaseUntil" = '2999-01-01';
      DELETE FROM agent_snapshots WHERE handle = 'yuki'`);
    instance.clock.advance(91 * 86_400_000);
    const recent = await instance.signUp("Ada");

    for (const worker of await Promise.all([startUpkeep(instance.wayfolk), startUpkeep(instance.wayfolk)])) {
      onTestFinished(worker.close);
    }

    await vi.waitFor(async () => {
      expect((await chat.messages()).at(-1)).toMatchObject({
        text: "Good to see you.",
        failure: { code: "INTERRUPTED" },
      });
      expect(await recent.api.agents.list({ locale: "en" })).toHaveLength(2);
      expect(await db.session.findMany()).toMatchObject([{ userId: recent.account.id }]);
      expect(await db.event.count({ where: { at: { lt: instance.clock.now() } } })).toBe(0);
    }, patiently);
  });
}
