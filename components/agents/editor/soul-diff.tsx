// biome-ignore-all lint/suspicious/noArrayIndexKey: a diff of two versions never changes, so a piece's place names it
import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../../api/client.ts";
import { LoadProblem } from "../../ui/load-problem.tsx";
import { useFieldName } from "./use-field-name.ts";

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

export function SoulDiff(versions: { agentId: string; from: number; to: number }) {
  const t = useTranslations("editor.history");
  const nameOf = useFieldName();
  const diff = useQuery(useTRPC().agents.diff.queryOptions(versions));
  if (!diff.data) return <LoadProblem query={diff} />;
  if (diff.data.length === 0) return <p className="text-muted text-sm">{t("same")}</p>;
  return (
    <dl className="space-y-1 text-sm">
      {diff.data.map(({ path, pieces }) => (
        <div key={path} className="space-y-1 pb-3">
          <dt className="font-medium text-muted">{nameOf(path)}</dt>
          <dd dir="auto" className="wrap-anywhere whitespace-pre-wrap leading-6">
            {pieces.map(({ change, text }, at) => {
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
