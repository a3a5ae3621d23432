import { approve, decline } from "../actions/decide.ts";
import { settleDue } from "../actions/settle.ts";
import { listNotices, markNoticesSeen } from "./notices.ts";
import { countInbox, listHistory, listWaiting, readLineage } from "./read-inbox.ts";

export const inboxUseCases = {
  count: countInbox,
  listWaiting,
  listHistory,
  readLineage,
  approve,
  decline,
  listNotices,
  markNoticesSeen,
  settleDue,
};
