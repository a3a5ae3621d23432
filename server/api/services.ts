import type { Cognition } from "#cognition";
import type { Accounts, Platform } from "#platform";
import type { Runtime } from "#runtime";

/** What the API may call. */
export interface Services {
  platform: Platform;
  accounts: Accounts;
  runtime: Runtime;
  /** Memories are reached through Runtime, which knows who is asking. */
  cognition: Pick<Cognition, "engine">;
}
