// Prints the figures in docs/built-in-model.md.
import { createLogger } from "#platform";
import { createLocalModels } from "../../../server/runtime/local-model/index.ts";
import { complete, type Params } from "../../local-model/support/complete.ts";
import { cacheDir, cachedRuntime, smallestModel } from "./real-files.ts";

const [model] = await Promise.all([smallestModel(), cachedRuntime()]);
const models = createLocalModels({ dataDir: cacheDir, log: createLogger("warn") });
const loadStart = performance.now();
const endpoint = await models.endpoint(model, 4096);
console.log(`process start and load: ${Math.round(performance.now() - loadStart)} ms`);

const messages: Params["messages"] = [
  { role: "system", content: "You are Mira, who keeps a flower shop by the harbour. ".repeat(75) },
];
const turns = [];
for (const subject of ["a lighthouse", "a storm", "a tulip"]) {
  messages.push({ role: "user", content: `Write a long story about ${subject}.` });
  const start = performance.now();
  let firstTextAt = 0;
  const onText = () => {
    firstTextAt ||= performance.now();
  };
  const reply = await complete(endpoint, { messages, temperature: 0, max_tokens: 100 }, { onText });
  turns.push({
    promptTokens: reply.promptTokens,
    cachedTokens: reply.cachedTokens,
    firstTextMs: Math.round(firstTextAt - start),
    tokensPerSecond: Math.round(((reply.completionTokens - 1) * 1000) / (performance.now() - firstTextAt)),
  });
  messages.push({ role: "assistant", content: reply.text });
}
console.table(turns);
await models.close();
