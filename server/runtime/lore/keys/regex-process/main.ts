// Regex keys run in a process of their own because nothing less stops them all: V8 can take for ever merely to
// compile /(?:|)(?:|)…/, and neither a script's timeout nor ending a worker interrupts that.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Worker } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import { hardTexts } from "./hard-texts.ts";
import { answer, type Batch, mostJobs, processorMs, slots, spentMs } from "./protocol.ts";

const shared = new Int32Array(
  new SharedArrayBuffer((slots.offsets + mostJobs) * Int32Array.BYTES_PER_ELEMENT),
);
const compiled = new LRUCache<string, RegExp>({
  max: 20_000,
  memoMethod: (key) => new RegExp(key.slice(1, key.lastIndexOf("/")), key.slice(key.lastIndexOf("/") + 1)),
});

function search(key: string, text: string | undefined): number {
  try {
    const regex = compiled.memo(key);
    if (text !== undefined) return text.search(regex);
    for (const hard of hardTexts(regex)) hard.search(regex);
  } catch {
    // An expression that is too large for V8 matches nothing.
  }
  return -1;
}

function run({ texts, jobs, allowanceMs }: Batch): void {
  Atomics.store(shared, slots.startMs, processorMs());
  Atomics.store(shared, slots.done, 0);
  Atomics.store(shared, slots.busy, 1);
  Atomics.notify(shared, slots.busy);
  for (const [at, [key, text]] of jobs.entries()) {
    const ticket = Atomics.add(shared, slots.ticket, 1) + 1;
    shared[slots.offsets + at] = search(key, text === null ? undefined : texts[text]);
    if (Atomics.compareExchange(shared, slots.ticket, ticket, ticket + 1) !== ticket) return;
    Atomics.store(shared, slots.done, at + 1);
    if (spentMs(shared) >= allowanceMs) break;
  }
  Atomics.store(shared, slots.busy, 0);
  answer(shared, false);
}

const watchdog = new Worker(new URL("watchdog.ts", import.meta.url), { workerData: shared, stdout: true });
await once(watchdog, "message");
for await (const line of createInterface(process.stdin)) run(JSON.parse(line));
process.exit();
