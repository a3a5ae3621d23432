import { parentPort, workerData } from "node:worker_threads";
import { answer, processorMs, slots } from "./protocol.ts";

const longestJobMs = 80;
const lookEveryMs = 5;

const shared: Int32Array = workerData;
parentPort?.postMessage("watching");

for (let watched = { ticket: 0, sinceMs: 0 }; ; ) {
  Atomics.wait(shared, slots.busy, 0);
  Atomics.wait(shared, slots.busy, 1, lookEveryMs);
  const ticket = Atomics.load(shared, slots.ticket);
  if (ticket !== watched.ticket) watched = { ticket, sinceMs: processorMs() };
  const isOverdue = ticket % 2 !== 0 && processorMs() - watched.sinceMs > longestJobMs;
  // Whoever ends the ticket first answers, in case the job finishes at this very moment.
  if (isOverdue && Atomics.compareExchange(shared, slots.ticket, ticket, ticket + 1) === ticket) {
    try {
      answer(shared, true);
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  }
}
