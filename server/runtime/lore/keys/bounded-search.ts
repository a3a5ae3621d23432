import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import PQueue from "p-queue";
import { type Answer, type Batch, mostJobs } from "./regex-process/protocol.ts";

/** With no text, the key is tried on texts that are made to be hard for it. */
export interface Search {
  key: string;
  text?: string;
}
/** Where the match begins, or -1 for none. A search is `skipped` when those before it used up the time. */
export type SearchResult = number | "slow" | "skipped";

const entryFile = fileURLToPath(new URL("regex-process/main.ts", import.meta.url));
const oneAtATime = new PQueue({ concurrency: 1 });
/** Started by the first regex key, and again after each slow one. It ends when this process does. */
let running: ReturnType<typeof startProcess> | undefined;

function startProcess() {
  const child = spawn(process.execPath, [entryFile], {
    stdio: ["pipe", "pipe", "inherit"],
    env: {} as NodeJS.ProcessEnv,
  });
  const output = child.stdout as Socket;
  const lines = createInterface(output)[Symbol.asyncIterator]();
  const forget = () => {
    if (running === started) running = undefined;
  };
  child.on("exit", forget).on("error", forget).unref();
  child.stdin.on("error", forget);

  const started = {
    async ask(batch: Batch): Promise<Answer> {
      output.ref();
      child.stdin.write(`${JSON.stringify(batch)}\n`);
      const { done, value } = await lines.next();
      output.unref();
      const answer: Answer | undefined = done ? undefined : JSON.parse(value);
      if (!answer || answer.slow) forget();
      if (!answer) throw new Error("The process that runs regex keys ended without an answer.");
      return answer;
    },
  };
  return started;
}

function batchOf(searches: Search[], allowanceMs: number): Batch {
  const texts = [...new Set(searches.flatMap(({ text }) => text ?? []))];
  const jobs: Batch["jobs"] = searches.map(({ key, text }) => [
    key,
    text === undefined ? null : texts.indexOf(text),
  ]);
  return { texts, jobs, allowanceMs };
}

/** Makes a runner of regex keys that stops any slow one, and spends about `allowanceMs` on all its calls together. */
export function boundedSearch(allowanceMs: number): (searches: Search[]) => Promise<SearchResult[]> {
  let leftMs = allowanceMs;
  return async (searches) => {
    const results: SearchResult[] = [];
    while (results.length < searches.length && leftMs > 0) {
      const batch = batchOf(searches.slice(results.length, results.length + mostJobs), leftMs);
      const { offsets, spentMs, slow } = await oneAtATime.add(() => {
        running ??= startProcess();
        return running.ask(batch);
      });
      results.push(...offsets);
      if (slow) results.push("slow");
      // Even a batch too short to measure has a price, so that a long chain of entries cannot ask for ever.
      leftMs -= Math.max(spentMs, 0.1);
    }
    return searches.map((_, at) => results[at] ?? "skipped");
  };
}
