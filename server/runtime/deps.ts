import type PQueue from "p-queue";
import type { Cognition } from "#cognition";
import type { Outbound, Platform } from "#platform";
import type { Realm } from "#realm";
import type { SnapshotCache } from "./agents/snapshots.ts";
import type { Generations } from "./generation/generations.ts";
import type { LocalModels } from "./local-model/index.ts";
import type { BookCache } from "./lore/book-cache.ts";
import type { FormatThreads } from "./transfer/format-threads.ts";

export interface RuntimeDeps extends Platform {
  realm: Realm;
  cognition: Cognition;
  outbound: Outbound;
  formatThreads: FormatThreads;
  localModels: LocalModels;
  generations: Generations;
  bookCache: BookCache;
  snapshots: SnapshotCache;
  /** Each holds a connection for as long as it runs, so only a few run at once. */
  chatImports: PQueue;
}
