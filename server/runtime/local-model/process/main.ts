import { serveCompletions } from "./completion-server.ts";
import { loadEngine } from "./engine.ts";
import type { LoadOrder, ProcessOrder, ProcessReport } from "./messages.ts";

const report = (message: ProcessReport) => process.send?.(message);
// An orderly exit would wait for a load or a batch to finish.
const die = () => process.kill(process.pid, "SIGKILL");

process.title = "wayfolk-model";
process.on("disconnect", die);
if (!process.connected) die();

process.on("message", (order: ProcessOrder) =>
  order.type === "ping" ? report({ type: "pong" }) : serve(order),
);

async function serve(order: LoadOrder): Promise<void> {
  try {
    const engine = await loadEngine(order);
    const { baseUrl } = await serveCompletions(engine, order.apiKey, (isBusy) =>
      report({ type: "activity", isBusy }),
    );
    report({ type: "ready", baseUrl, gpu: engine.gpu });
  } catch (error) {
    report({ type: "failed", detail: error instanceof Error ? error.message : String(error) });
  }
}
