// biome-ignore-all lint/suspicious/noArrayIndexKey: a diff never changes, so a piece's place names it
import { diffArrays } from "diff";
import type { FieldDiff } from "#contracts/agent-view.ts";
import { useFieldName } from "./use-field-name.ts";
import { useFieldText } from "./use-field-text.ts";

const looks = {
  kept: ["span", undefined],
  added: ["ins", "rounded-sm bg-success-tint text-success underline-offset-2"],
  removed: ["del", "rounded-sm bg-danger-tint text-danger"],
} as const;

const contextCharacters = 150;

/** Only the ends of a long unchanged stretch. */
function shorten(text: string): string {
  if (text.length < contextCharacters * 3) return text;
  return `${text.slice(0, contextCharacters)} […] ${text.slice(-contextCharacters)}`.toWellFormed();
}

function diffLines(before: string, after: string): FieldDiff["pieces"] {
  return diffArrays(before.split("\n"), after.split("\n")).flatMap(({ added, removed, value }, at) => [
    { change: "kept", text: at > 0 ? "\n" : "" },
    { change: added ? "added" : removed ? "removed" : "kept", text: value.join("\n") },
  ]);
}

export function FieldDiffs({ diffs }: { diffs: FieldDiff[] }) {
  const nameOf = useFieldName();
  const textOf = useFieldText();
  function piecesOf({ pieces, contracts, routines }: FieldDiff): FieldDiff["pieces"] {
    const worded = contracts ?? routines;
    return worded ? diffLines(textOf(worded.before), textOf(worded.after)) : pieces;
  }
  return (
    <dl className="space-y-1 text-sm">
      {diffs.map((diff) => (
        <div key={diff.path} className="space-y-1 pb-3">
          <dt className="font-medium text-muted">{nameOf(diff.path)}</dt>
          <dd dir="auto" className="wrap-anywhere whitespace-pre-wrap leading-6">
            {piecesOf(diff).map(({ change, text }, at) => {
              const [Mark, className] = looks[change];
              return (
                <Mark key={at} className={className}>
                  {change === "kept" ? shorten(text) : text}
                </Mark>
              );
            })}
          </dd>
        </div>
      ))}
    </dl>
  );
}
