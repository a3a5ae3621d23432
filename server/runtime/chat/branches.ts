import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import type { RuntimeDeps } from "../deps.ts";
import { requireLivingMessage, requireMessage } from "./anchors.ts";
import { changeThread } from "./change-thread.ts";
import { bringIntoView, takeOver } from "./versions.ts";

/** Brings a message into view, with whatever led to it and whatever followed it. */
export function selectBranch(deps: RuntimeDeps, userId: string, messageId: string) {
  return changeThread(deps, userId, {
    find: (tx) => requireMessage(tx, userId, messageId),
    apply(tx, target) {
      if (target.message.vanished) throw new WayfolkError("NOT_FOUND", because("messageDeleted"));
      return bringIntoView(tx, target);
    },
  });
}

/** Ends the thread at a message, so that the next one forks there. The later messages stay. */
export function branchFrom(deps: RuntimeDeps, userId: string, messageId: string) {
  return changeThread(deps, userId, {
    find: (tx) => requireLivingMessage(tx, userId, messageId),
    apply: async (tx, target) => ({ ...(await takeOver(tx, target)), leafId: messageId }),
  });
}
