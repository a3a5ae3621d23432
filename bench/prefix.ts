import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { seededRandom } from "#platform";
import { openPrivatePostgres } from "../bin/postgres/private-postgres.ts";
import { discardDataFolder } from "../tests/support/discard-data-folder.ts";
import { type Instance, startInstance } from "../tests/support/instance.ts";
import { writeChatFile } from "./support/chat-file.ts";
import { importFile, loreKey, worldInfo } from "./support/library.ts";
import { rounded } from "./support/measure.ts";
import { proseWriter } from "./support/prose.ts";

const turns = 200;
const loreEntries = 1000;
/** The share of the user's messages that name a lore entry. */
const mentionChance = 0.5;
/** Long enough that every summary is written. */
const pauseMs = 60_000;

const loreCases = ["none", "imported, late placement", "imported, as written"] as const;

function sharedPrefixLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

async function measure(instance: Instance, chatFile: string, lore: (typeof loreCases)[number]) {
  const { url, model, clock, wayfolk } = instance;
  const { api, cookie } = await instance.signUp(`Reader ${loreCases.indexOf(lore)}`);
  const { id: conversationId } = await importFile(url, cookie, chatFile);
  if (lore !== "none") {
    const { id: bookId } = await importFile(url, cookie, worldInfo(loreEntries), "mira");
    const latePlacement = lore === "imported, late placement";
    await api.lore.edit({ bookId, changes: { latePlacement }, seen: { latePlacement: false } });
  }
  const [write, random] = [proseWriter("prefix"), seededRandom("mentions")];
  let summaries = 0;
  model.standing = (call) => call.answer(`Summary ${++summaries}. ${write.sentences(30, 40)}`);

  const prompts: string[] = [];
  for (let turn = 0; turn <= turns; turn++) {
    const mention = random() < mentionChance ? `${loreKey(Math.floor(random() * loreEntries))} ` : "";
    model.script((call) => {
      prompts.push(call.prompt);
      call.say(write.reply()).finish();
    });
    const text = mention + write.turn();
    const { replyId } = await api.chat.send({
      id: crypto.randomUUID(),
      conversationId,
      parentId: null,
      text,
    });
    await Array.fromAsync(await api.chat.follow({ messageId: replyId }));
    clock.advance(pauseMs);
    await wayfolk.runtime.chat.writeDueSummaries(new AbortController().signal);
  }
  const shares = prompts
    .slice(1)
    .map((prompt, at) => sharedPrefixLength(prompt, prompts[at] ?? "") / prompt.length);
  return {
    "keyed lore": lore,
    "mean prefix %": rounded((100 * shares.reduce((sum, share) => sum + share)) / turns, 1),
    "turns under half": shares.filter((share) => share < 0.5).length,
    summaries,
  };
}

/** Runs the server in this process, on a clock that can skip the pauses between turns. */
export async function run(): Promise<void> {
  const dataDir = mkdtempSync(path.join(tmpdir(), "wayfolk-bench-"));
  process.once("exit", () => discardDataFolder(dataDir));
  const postgres = await openPrivatePostgres(dataDir, { durable: false });
  const instance = await startInstance({
    env: { DATABASE_URL: postgres.url, WAYFOLK_MODEL_CONTEXT: "32768" },
  });
  try {
    const chatFile = path.join(dataDir, "chat.jsonl");
    await writeChatFile(chatFile, { messages: 1000 });
    const rows = await Array.fromAsync(loreCases, (lore) => measure(instance, chatFile, lore));
    console.log(
      `\nHow much of a prompt at a full 32k context begins as the one before it did (${turns} turns)`,
    );
    console.table(rows);
  } finally {
    await instance.close();
    await postgres.release();
  }
}
