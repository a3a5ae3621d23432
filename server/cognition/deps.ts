import type { Platform } from "#platform";
import type { Realm } from "#realm";
import type { Substrate } from "./substrates/substrate.ts";

export interface CognitionDeps extends Platform {
  realm: Realm;
  substrate: Substrate;
}
