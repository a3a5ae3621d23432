import { readGlance } from "./glance.ts";
import { cancelHook, planHook, rescheduleHook, restoreHook } from "./hooks/user-hooks.ts";
import { listHooks, listHooksOf } from "./hooks/views.ts";
import { listLives, readOverview } from "./overview.ts";
import { markSeen, readAway, readJournal } from "./read-journal.ts";
import { isDue, pruneLife, runDue } from "./run-due.ts";
import { configure, followTimeZone, isPaused, pause, readPreferences, setPreferences } from "./settings.ts";

export const lifeUseCases = {
  overview: readOverview,
  list: listLives,
  glance: readGlance,
  configure,
  readPreferences,
  setPreferences,
  followTimeZone,
  isPaused,
  pause,

  listHooks,
  listHooksOf,
  plan: planHook,
  reschedule: rescheduleHook,
  cancel: cancelHook,
  restore: restoreHook,

  readJournal,
  readAway,
  markSeen,

  isDue,
  runDue,
  prune: pruneLife,
};
