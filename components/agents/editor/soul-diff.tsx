import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../../api/client.ts";
import { LoadProblem } from "../../ui/load-problem.tsx";
import { FieldDiffs } from "./field-diffs.tsx";

export function SoulDiff(versions: { agentId: string; from: number; to: number }) {
  const t = useTranslations("editor.history");
  const diff = useQuery(useTRPC().agents.diff.queryOptions(versions));
  if (!diff.data) return <LoadProblem query={diff} />;
  if (diff.data.length === 0) return <p className="text-muted text-sm">{t("same")}</p>;
  return <FieldDiffs diffs={diff.data} />;
}
