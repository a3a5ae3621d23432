import { isPushDue, sendDuePushes } from "./send-due-pushes.ts";
import { readPushStatus, subscribe, unsubscribe } from "./subscriptions.ts";

export const pushUseCases = {
  readStatus: readPushStatus,
  subscribe,
  unsubscribe,
  isDue: isPushDue,
  sendDue: sendDuePushes,
};
