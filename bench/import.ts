import { stat } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { inCheckout } from "../bin/bootstrap/paths.mjs";
import { familyOf } from "../tests/launcher/processes.ts";
import {
  type ProductUser,
  type RunningProduct,
  startProduct,
  withoutInstanceSettings,
} from "../tests/support/running-product.ts";
import { type ChatShape, rareWords, writeChatFile } from "./support/chat-file.ts";
import { importFile } from "./support/library.ts";
import { percentile, rounded, timed } from "./support/measure.ts";

const sampleMs = 100;
const searchRounds = 15;

/** Takes samples for as long as the work runs. */
async function sampleDuring(work: Promise<unknown>, sample: () => Promise<number>): Promise<number[]> {
  const ended = work.then(() => true);
  const samples: number[] = [];
  do samples.push(await sample());
  while (!(await Promise.race([ended, sleep(sampleMs, false)])));
  return samples;
}

async function residentMb(pid: number | undefined): Promise<number> {
  const { stdout } = await execa("ps", ["-o", "rss=", "-p", String(pid)], { reject: false });
  return Number(stdout) / 1024;
}

interface Importing {
  /** The process that does the work. */
  pid: number | undefined;
  done: Promise<{ id: string; messages: number }>;
}

const doors = {
  "command line"({ dataDir }: RunningProduct, user: ProductUser, file: string): Importing {
    const env = { ...withoutInstanceSettings(process.env), WAYFOLK_DATA: dataDir };
    const command = execa(
      process.execPath,
      [inCheckout("bin/wayfolk.mjs"), "import", file, "--user", user.name],
      { env, extendEnv: false },
    );
    return { pid: command.pid, done: command.then(({ stdout }) => JSON.parse(stdout)) };
  },
  HTTP({ url, pid }: RunningProduct, { cookie }: ProductUser, file: string): Importing {
    return {
      pid: familyOf(pid).find(({ command }) => command.includes("server/web.ts"))?.pid,
      done: importFile(url, cookie, file),
    };
  },
};

async function measureImport(product: RunningProduct, door: keyof typeof doors, shape: ChatShape) {
  const user = await product.addUser();
  const file = path.join(product.dataDir, "chat.jsonl");
  await writeChatFile(file, shape);
  const conversationId = crypto.randomUUID();
  await user.api.chat.start.mutate({ id: conversationId, agentHandle: "mira" });

  const { pid, done } = doors[door](product, user, file);
  const [ms, memory, waits] = await Promise.all([
    timed(() => done),
    sampleDuring(done, () => residentMb(pid)),
    // A write by the same user, which needs that account's lock.
    sampleDuring(done, () => timed(() => user.api.chat.markRead.mutate({ conversationId }))),
  ]);
  const { id, messages } = await done;
  if (messages !== shape.messages) throw new Error(`${messages} of ${shape.messages} messages came in`);
  const row = {
    by: door,
    language: shape.language,
    messages,
    "file MB": rounded((await stat(file)).size / 1e6),
    seconds: rounded(ms / 1000, 1),
    "µs a message": rounded((ms * 1000) / messages),
    "peak MB": rounded(Math.max(...memory)),
    "meanwhile p50 ms": percentile(waits, 0.5),
    "meanwhile worst ms": percentile(waits, 1),
  };
  return { user, id, row };
}

async function measureSearch({ api }: ProductUser, kind: string, query: string, expected: number) {
  const times: number[] = [];
  for (let round = 0; round < searchRounds; round++) {
    const start = performance.now();
    const { messages } = await api.search.conversations.query({ query });
    times.push(performance.now() - start);
    if (messages.length !== expected) throw new Error(`"${query}" found ${messages.length}, not ${expected}`);
  }
  return { kind, query, "p50 ms": percentile(times, 0.5), "worst ms": percentile(times, 1) };
}

export async function run(): Promise<void> {
  const product = await startProduct();
  try {
    const imports = [
      await measureImport(product, "command line", { messages: 10_000, language: "en" }),
      await measureImport(product, "command line", { messages: 100_000, language: "en" }),
      await measureImport(product, "HTTP", { messages: 10_000, language: "en" }),
    ];
    const english = await measureImport(product, "HTTP", { messages: 100_000, language: "en" });
    const chinese = await measureImport(product, "HTTP", { messages: 100_000, language: "zh" });
    console.log("\nImporting a chat. The command line's time includes its start.");
    console.table([...imports, english, chinese].map(({ row }) => row));

    console.log("\nSearching one user's 100,000 messages, over HTTP");
    console.table([
      await measureSearch(english.user, "in every message", "the ", 20),
      await measureSearch(english.user, "three words", "kettle ferry restless", 20),
      await measureSearch(english.user, "first letter", "t", 20),
      await measureSearch(english.user, "in one message", rareWords.en, 1),
      await measureSearch(english.user, "rare and common", `${rareWords.en} t`, 1),
      await measureSearch(english.user, "in none", "zeppelin", 0),
      await measureSearch(chinese.user, "in every message", "的", 20),
      await measureSearch(chinese.user, "a phrase", "灯塔的秘密", 20),
      await measureSearch(chinese.user, "in one message", rareWords.zh, 1),
    ]);
  } finally {
    await product.close();
  }
}
