import { mkdtempSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { audienceOf } from "#cognition";
import { describeFailure } from "#contracts/errors.ts";
import { openPrivatePostgres } from "../../bin/postgres/private-postgres.ts";
import { linkEmbedderCacheInto } from "../../tests/real/support/embedder-cache.ts";
import { discardDataFolder } from "../../tests/support/discard-data-folder.ts";
import { startInstance } from "../../tests/support/instance.ts";
import { importFile } from "./library.ts";

export interface Turn {
  speaker: string;
  at: string;
  text: string;
}

const never = new AbortController().signal;

/** The server in this process, with default settings and a clock that a benchmark can set. */
export async function startMemoryBench() {
  const dataDir = mkdtempSync(path.join(tmpdir(), "wayfolk-bench-"));
  process.once("exit", () => discardDataFolder(dataDir));
  const postgres = await openPrivatePostgres(dataDir, { durable: false });
  const env = { DATABASE_URL: postgres.url, WAYFOLK_EMBEDDER: process.env.WAYFOLK_EMBEDDER ?? "" };
  const instance = await startInstance({ env });
  await linkEmbedderCacheInto(instance.config.dataDir);
  const { runtime, cognition, platform } = instance.wayfolk;
  let members = 0;

  /** A new member imports these turns as a chat with the other speaker, and has memory learn from it. */
  async function remember(turns: Turn[]) {
    const { account, cookie } = await instance.signUp(`Member ${++members}`, "user", { memory: true });
    const file = path.join(dataDir, "chat.jsonl");
    await writeFile(file, chatFileOf(turns));
    const name = turns.find(({ speaker }) => speaker !== turns[0]?.speaker)?.speaker ?? "Listener";
    const card = { spec: "chara_card_v2", spec_version: "2.0", data: { name, description: "A friend." } };
    const { handle } = await importFile(instance.url, cookie, card);
    await importFile(instance.url, cookie, file, handle);
    await runtime.memory.startLearning(account, { facts: false });
    await runtime.memory.learnDue(never);
    const audiences = (await platform.db.memoryCircle.findMany({ where: { userId: account.id } })).map(
      audienceOf,
    );
    return {
      audiences,
      recall: (text: string, limit: number, context = "") =>
        cognition.recall({ audiences, text, context, timeZone: "UTC", limit }),
    };
  }

  /** Does the worker's indexing until none is left, and names the embedder. */
  async function catchUp(): Promise<string> {
    for (;;) {
      await cognition.engine.catchUp(never);
      const { embedder } = await cognition.engine.status();
      if (embedder.state === "ready") return embedder.modelName;
      if (embedder.state === "off") return "none";
      if (embedder.state === "failed") return `none (${describeFailure(embedder.failure)})`;
    }
  }

  async function close(): Promise<void> {
    await instance.close();
    await postgres.release();
  }

  return { instance, remember, catchUp, close };
}

/** Whoever speaks first is the user. */
function chatFileOf(turns: Turn[]): string {
  const lines = turns.map(({ speaker, at, text }) => ({
    name: speaker,
    is_user: speaker === turns[0]?.speaker,
    is_system: false,
    send_date: at,
    mes: text,
  }));
  const header = { user_name: "User", character_name: "Mira", chat_metadata: {} };
  return [header, ...lines].map((line) => JSON.stringify(line)).join("\n");
}
