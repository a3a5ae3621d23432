import { readWorldview } from "../worldview/read-worldview.ts";
import { reconcileBeliefs } from "../worldview/reconcile.ts";
import {
  browseMemories,
  describeMemory,
  listRemembering,
  memoriesUsedBy,
  nameRemembering,
  prepareRecall,
  previewForgetting,
  readMemoryStatus,
} from "./browse.ts";
import { readOwnConflict, resolveOwnConflict } from "./conflicts.ts";
import { eraseMemories, setConsent } from "./consent.ts";
import { consolidateDue } from "./consolidation/consolidate-due.ts";
import { addMemory, correctMemory, forgetMemory, pinMemory, reportMemory } from "./curate.ts";
import { eraseLostPersonas } from "./erase.ts";
import { exportMemories } from "./export-memories.ts";
import { cancelLearning, isLearningDue, learnDue, startLearning, surveyLearnable } from "./learning.ts";
import { replicateDue } from "./replicate.ts";
import { shareMemory } from "./share.ts";

export const memoryUseCases = {
  setConsent,
  erase: eraseMemories,
  status: readMemoryStatus,
  surveyLearnable,
  startLearning,
  cancelLearning,
  prepareRecall,

  listRemembering,
  nameRemembering,
  browse: browseMemories,
  describe: describeMemory,
  usedBy: memoriesUsedBy,
  worldview: readWorldview,
  export: exportMemories,

  add: addMemory,
  correct: correctMemory,
  pin: pinMemory,
  previewForgetting,
  forget: forgetMemory,
  report: reportMemory,
  share: shareMemory,
  readConflict: readOwnConflict,
  resolveConflict: resolveOwnConflict,

  isLearningDue,
  learnDue,
  consolidateDue,
  reconcileBeliefs,
  replicateDue,
  eraseLostPersonas,
};
