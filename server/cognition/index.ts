import { bindUseCases, type Platform, type Transaction } from "#platform";
import type { Realm } from "#realm";
import {
  browseOwn,
  browseWorld,
  readClaims,
  readConclusions,
  readProvenance,
  searchRecords,
} from "./browse.ts";
import { admitCandidates, extendRecord, pinRecord, relateRecords, rewordRecord } from "./change-records.ts";
import { findCircles } from "./circles.ts";
import { readConflict, resolveConflict } from "./conflicts.ts";
import type { CognitionDeps } from "./deps.ts";
import { chooseReply, keepReply } from "./exchanges.ts";
import { findDependants, findFall } from "./find-fall.ts";
import { handOver, moveConversation } from "./move-records.ts";
import { readKeptInMind, recall, warm } from "./recall.ts";
import { readRecords } from "./records.ts";
import { followInvalidations, isReplicationDue, replicateBatch } from "./replicate.ts";
import {
  askForReview,
  claimDueCircle,
  giveUpReview,
  markReviewed,
  noteCheck,
  readUncheckedBeliefs,
  readUnreviewed,
  releaseCircle,
} from "./review.ts";
import { openEngine } from "./substrates/engine.ts";
import { revives } from "./traces.ts";
import { releaseMessages, withdrawRecords } from "./withdraw-records.ts";
import { writeRecords } from "./write-records.ts";

export { type Audience, audienceOf, type PrivateAudience } from "./circles.ts";
export type { Falling } from "./find-fall.ts";
export { type MemoryRecord, oneOfEachClaim } from "./records.ts";
export { localDate } from "./relative-days.ts";
export { echoedBy, gistOf, groundsOf, holds, isGrounded, shares, tellersOf } from "./repeats.ts";
export type { Draft, Occasion } from "./write-records.ts";

/** The bridge: Cognition's only door. What takes a transaction joins its caller's. */
export function openCognition(platform: Platform, realm: Realm) {
  const engine = openEngine(platform);
  const deps: CognitionDeps = { ...platform, realm, substrate: engine };
  return {
    ...bindUseCases(deps, {
      write: writeRecords,
      read: (_, tx: Transaction, ids: string[]) => readRecords(tx, ids),
      reword: rewordRecord,
      extend: extendRecord,
      revives,
      relate: relateRecords,
      pin: pinRecord,
      admitCandidates,
      chooseReply,
      keepReply,
      moveConversation,
      handOver,

      recall,
      readKeptInMind,
      warm,
      findCircles,
      browseOwn,
      browseWorld,
      search: searchRecords,
      readProvenance,
      readClaims,
      readConclusions,

      findFall,
      findDependants,
      withdraw: withdrawRecords,
      releaseMessages,

      claimDueCircle,
      releaseCircle,
      readUnreviewed,
      markReviewed,
      askForReview,
      giveUpReview,
      readUncheckedBeliefs,
      noteCheck,

      isReplicationDue,
      replicateBatch,
      followInvalidations,
      readConflict,
      resolveConflict,
    }),
    engine,
    close: () => engine.close(),
  };
}

export type Cognition = ReturnType<typeof openCognition>;
