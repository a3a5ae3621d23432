import { listActions } from "./action-log.ts";
import {
  inspectConflict,
  inspectMemory,
  listReports,
  previewInvalidation,
  searchMemories,
  surveyConsole,
} from "./console.ts";
import { findMandate } from "./mandate.ts";
import {
  breakGlass,
  dismissReport,
  invalidateMemories,
  judgeCandidates,
  settleConflict,
  withholdMessages,
} from "./moderate.ts";

export const governanceUseCases = {
  findMandate,
  survey: surveyConsole,
  reports: listReports,
  search: searchMemories,
  inspect: inspectMemory,
  inspectConflict,
  previewInvalidation,
  log: listActions,
  invalidate: invalidateMemories,
  withhold: withholdMessages,
  breakGlass,
  dismissReport,
  judgeCandidates,
  settleConflict,
};
