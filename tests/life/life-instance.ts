import { randomUUID } from "node:crypto";
import { afterEach } from "vitest";
import { compose } from "#compose";
import { startMemoryInstance } from "../memory/memory-instance.ts";

export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
const never = new AbortController().signal;

export const lifeTurn = (acts = "", why = "Why not") => `<life-turn><why>${why}</why>${acts}</life-turn>`;
export const withActs = (acts: string, prose = "I will.") =>
  `${prose}\n<chat-track-sidecar><status emotion="calm"/>${acts}</chat-track-sidecar>`;
export const isLifeTurn = (call) => call.prompt.includes("<life-turn>");

/** An instance whose workers run only when a test says so. Each test leaves nothing due for the next. */
export async function startLifeInstance(options?) {
  const instance = await startMemoryInstance(options);
  const { model, clock, wayfolk, sql, config } = instance;
  const [{ id: agentId }] = await sql("SELECT id FROM agent_snapshots WHERE handle = 'yuki'");
  const atRest = (call) => call.answer(isLifeTurn(call) ? lifeTurn() : "Thinking of you.");
  model.standing = atRest;
  afterEach(async () => {
    model.standing = atRest;
    await sql("DELETE FROM lives; DELETE FROM life_pause");
  });

  /** Runs what is due, and returns the calls that it made. */
  async function work(worker = wayfolk) {
    const before = model.calls.length;
    await worker.runtime.life.runDue(never);
    return model.calls.slice(before);
  }

  /** Sets the clock, either way, with no worker running meanwhile. */
  const jumpTo = (iso: string) => clock.advance(Date.parse(iso) - clock.now().getTime());

  /** Lets time pass with a worker running, from one thing that is due to the next. */
  async function passUntil(iso: string) {
    const calls = [];
    for (;;) {
      calls.push(...(await work()).map((call) => Object.assign(call, { at: clock.now().toISOString() })));
      const [{ next }] = await sql(
        'SELECT least((SELECT min("wakeAt") FROM hooks), (SELECT min("tickAt") FROM lives)) AS next',
      );
      if (!next || next > new Date(iso) || next <= clock.now()) break;
      jumpTo(next.toISOString());
    }
    jumpTo(iso);
    return calls;
  }

  /** A new member, who has just said a word to Yuki. */
  async function meet(
    at: string,
    { cadence = "medium", timeZone = "UTC", memory = false, role = "user" } = {},
  ) {
    jumpTo(at);
    const user = await instance.join(`Ilo ${randomUUID().slice(0, 6)}`, { memory, timeZone, role });
    const chat = await user.open({}, "yuki");
    await chat.tell("Hello there.");
    jumpTo(at);
    const { life } = user.api;
    if (cadence !== "off") await life.configure({ agentId, cadence });

    async function plan(trigger, reason = "Say good morning") {
      const id = randomUUID();
      await life.plan({ id, agentId, trigger, reason });
      return id;
    }
    /** What a reply with these acts in its sidecar leaves under itself. */
    async function promise(acts: string, asked = "I have an interview soon.") {
      const { reply, id } = await chat.tell(asked, withActs(acts));
      return { ...(await life.hooksOf({ messageId: reply.id })), reply, askedId: id };
    }
    const written = async () => (await chat.messages()).filter(({ proactive }) => proactive);
    return {
      ...user,
      chat,
      life,
      plan,
      promise,
      written,
      writtenAt: async () => (await written()).map(({ createdAt }) => createdAt.slice(0, 16)),
      hooks: () => life.hooks({ agentId }),
      journal: async () => (await life.journal({ agentId })).entries,
      overview: async () => (await life.overview({ agentId })).relationship,
      runs: () => sql('SELECT * FROM hooks WHERE "userId" = $1 ORDER BY "dueAt", id', [user.account.id]),
      /** For a test of hooks alone. */
      stopTicks: () => sql(`UPDATE lives SET "tickAt" = '2100-01-01' WHERE "userId" = $1`, [user.account.id]),
    };
  }

  /** Another process on the same database and clock. */
  const secondWorker = (ownClock = clock) => compose(config, ownClock);

  return { ...instance, agentId, work, jumpTo, passUntil, meet, secondWorker };
}
