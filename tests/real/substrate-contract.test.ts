import { afterAll } from "vitest";
import { builtInOf, testSubstrateContract } from "../substrates/support/contract.ts";
import { startInstance } from "../support/instance.ts";
import { cachedEmbedder, linkEmbedderCacheInto } from "./support/embedder-cache.ts";

// The built-in substrate with a real embedding model. Hindsight's own files run the same contract.
const instance = await startInstance({ env: { WAYFOLK_EMBEDDER: (await cachedEmbedder()).dir } });
await linkEmbedderCacheInto(instance.config.dataDir);
afterAll(instance.close);

testSubstrateContract(builtInOf(instance));
