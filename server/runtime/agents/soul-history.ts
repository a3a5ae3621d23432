// Only those who may edit an agent see its history: an early version may date from before it was shared.

import { diffArrays } from "diff";
import type { Account } from "#contracts/account.ts";
import { type FieldDiff, historyPageSize } from "#contracts/agent-view.ts";
import { noGrowth } from "#contracts/growth.ts";
import { noRoutine } from "#contracts/routine.ts";
import {
  changedFields,
  fieldsOf,
  isRoutine,
  partsOf,
  type SoulValue,
  textOf,
} from "#contracts/soul-fields.ts";
import type { RuntimeDeps } from "../deps.ts";
import { requireEditable } from "./agents.ts";

export async function listVersions(deps: RuntimeDeps, account: Account, agentId: string, before?: number) {
  const { id } = await requireEditable(deps, account, agentId);
  const versions = await deps.realm.listSoulVersions(id, historyPageSize, before);
  return versions.map((version) => ({ ...version, createdAt: version.createdAt.toISOString() }));
}

export async function diffVersions(
  deps: RuntimeDeps,
  account: Account,
  { agentId, from, to }: { agentId: string; from: number; to: number },
): Promise<FieldDiff[]> {
  const { id } = await requireEditable(deps, account, agentId);
  const [earlier, later] = await Promise.all([deps.realm.readSoul(id, from), deps.realm.readSoul(id, to)]);
  const [before, after] = [fieldsOf(earlier), fieldsOf(later)];
  return changedFields(before, after).map((path) => ({
    path,
    pieces: diffText(textOf(before[path]), textOf(after[path])),
    ...(path === "growth" && {
      contracts: { before: earlier.growth ?? noGrowth, after: later.growth ?? noGrowth },
    }),
    ...(partsOf(path).field === "routine" && {
      routines: { before: routineIn(before[path]), after: routineIn(after[path]) },
    }),
  }));
}

const routineIn = (value: SoulValue | undefined) => (isRoutine(value) ? value : noRoutine);

// Chinese and Japanese have no spaces, so they are compared by the character.
const word = /[[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]]+|\s+|./gsv;
const line = /[^\n]+|\n/g;

/** By words, or by lines when there are too many changes to follow. The bounds keep a huge field quick. */
function diffText(before: string, after: string): FieldDiff["pieces"] {
  const by = (unit: RegExp) =>
    diffArrays(before.match(unit) ?? [], after.match(unit) ?? [], { maxEditLength: 600, timeout: 100 });
  const parts = by(word) ?? by(line);
  const pieces: FieldDiff["pieces"] = parts?.map(({ added, removed, value }) => ({
    change: added ? "added" : removed ? "removed" : "kept",
    text: value.join(""),
  })) ?? [
    { change: "removed", text: before },
    { change: "added", text: after },
  ];
  return pieces.filter(({ text }) => text !== "");
}
