import { randomUUID } from "node:crypto";
import { afterAll } from "vitest";
import { runSql } from "../support/database.ts";
import { openChat, startInstance } from "../support/instance.ts";

const never = new AbortController().signal;

export const sidecar = (...facts: string[]) =>
  `<chat-track-sidecar><status emotion="joy"/>${facts.map((fact) => `<memory bank="AGENT_CORE">${fact}</memory>`).join("")}</chat-track-sidecar>`;

/** An instance whose members have turned memory on. Call it at the top of a test file. */
export async function startMemoryInstance(options?, whenDone = afterAll) {
  const instance = await startInstance(options);
  whenDone(instance.close);
  const { model, clock, wayfolk } = instance;
  const sql = (text: string, values?: unknown[]) => runSql(instance.config.databaseUrl, text, values);
  const [{ id: miraId }] = await sql("SELECT id FROM agent_snapshots WHERE handle = 'mira'");
  const lastPrompt = () => model.calls.at(-1).prompt;

  async function join(name = "Ilo", { role = "user", memory = true, timeZone = undefined } = {}) {
    const taken = await sql("SELECT FROM users WHERE name = $1", [name]);
    const user = await instance.signUp(taken.length ? `${name} ${randomUUID()}` : name, role, {
      memory,
      timeZone,
    });

    async function open(changes = {}, agentHandle = "mira") {
      const api = await user.freshApi();
      const chat = await openChat(api, agentHandle);
      async function update(changes) {
        const [seen] = (await api.chat.thread({ conversationId: chat.conversationId })).conversations;
        const shown = Object.fromEntries(Object.keys(changes).map((field) => [field, seen[field]]));
        await api.chat.update({ conversationId: chat.conversationId, changes, seen: shown });
      }
      if (Object.keys(changes).length > 0) await update(changes);
      /** Says something, and has the agent answer so. */
      async function tell(text: string, reply = "I see.") {
        clock.advance(1000);
        model.script((call) => call.say(reply).finish());
        const id = randomUUID();
        return { id, reply: await chat.ended(await chat.send(text, id)) };
      }
      async function swipe(messageId: string, reply = "I see.") {
        model.script((call) => call.say(reply).finish());
        return chat.ended((await api.chat.retry({ id: randomUUID(), messageId })).replyId);
      }
      return { ...chat, update, tell, swipe };
    }

    /** The prompt of a new conversation that begins with this, and is then deleted. */
    async function promptFor(text: string, changes = {}, agentHandle = "mira") {
      const chat = await open(changes, agentHandle);
      await chat.tell(text);
      await user.api.chat.delete({ conversationId: chat.conversationId });
      return lastPrompt();
    }

    const list = async (request = {}) =>
      (await user.api.memory.list({ agentId: miraId, ...request })).memories;
    const facts = async (shelf = "facts") => (await list({ shelf })).map(({ text }) => text);
    const find = async (words: string, shelf = "facts") =>
      (await list({ shelf })).find(({ text }) => text?.includes(words));
    return { ...user, open, promptFor, list, facts, find };
  }

  /** Lets the talk end, and has the model answer the consolidation with these notes. */
  async function consolidate(notes: (numberOf: (words: string) => number) => object[]) {
    const before = model.calls.length;
    const { standing } = model;
    let answered = false;
    model.standing = (call) => {
      const lines = call.prompt.split("\n");
      const numberOf = (words) =>
        Number.parseInt(
          lines.find((line) => /^\d+\. /.test(line) && line.includes(words)),
          10,
        );
      const found = answered ? [] : notes(numberOf);
      answered = true;
      call.answer(JSON.stringify({ notes: found.map((note) => ({ type: "fact", ...note })) }));
    };
    clock.advance(11 * 60_000);
    await wayfolk.runtime.memory.consolidateDue(never);
    model.standing = standing;
    return model.calls.slice(before);
  }

  async function eraseDeleted() {
    clock.advance(25 * 3_600_000);
    await wayfolk.runtime.chat.eraseDeleted();
  }

  /** The tables in which these words can be found. */
  async function tablesHolding(words: string) {
    const tables = await sql(
      "SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname IN ('public', 'realm') ORDER BY 1",
    );
    const found = [];
    for (const { name } of tables) {
      if ((await sql(`SELECT FROM ${name} t WHERE t::text ILIKE $1 LIMIT 1`, [`%${words}%`])).length)
        found.push(name);
    }
    return found;
  }

  return {
    ...instance,
    sql,
    miraId,
    join,
    lastPrompt,
    consolidate,
    eraseDeleted,
    tablesHolding,
    replicate: () => wayfolk.runtime.memory.replicateDue(never),
    learn: () => wayfolk.runtime.memory.learnDue(never),
    /** Leaves nothing for a consolidation of another test's to find. */
    settle: () => sql('UPDATE memory_circles SET "consolidateAt" = NULL'),
  };
}
