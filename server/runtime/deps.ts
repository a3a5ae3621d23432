import type { Outbound, Platform } from "#platform";
import type { Realm } from "#realm";
import type { Generations } from "./generation/generations.ts";
import type { LocalModels } from "./local-model/index.ts";

export interface RuntimeDeps extends Platform {
  realm: Realm;
  outbound: Outbound;
  localModels: LocalModels;
  generations: Generations;
}
