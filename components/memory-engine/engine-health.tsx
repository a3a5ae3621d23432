import { useTranslations } from "next-intl";
import type { EngineStatus } from "#contracts/memory-engine.ts";
import { ProblemNote } from "../ui/problem-note.tsx";
import { StateNote } from "./state-note.tsx";

/** Says which engine answers now, and why if it is not the chosen one. */
export function EngineHealth({ status }: { status: EngineStatus }) {
  const t = useTranslations("memoryEngine.health");
  const { substrate, embedder, hindsight, forMembers } = status;
  if (!hindsight) {
    const full = forMembers.recall === "full";
    return (
      <StateNote
        tone={full ? "well" : "plain"}
        title={t("builtIn")}
        detail={t(full ? "full" : "wordsOnly")}
      />
    );
  }
  const hasModel = embedder.state === "ready" || embedder.state === "embedding";
  if (hindsight.state === "waiting" && substrate.kind === "supervised" && !hasModel) {
    return <StateNote tone="plain" title={t("needsModel")} detail={t("meanwhile")} />;
  }
  switch (hindsight.state) {
    case "ready":
      return <StateNote tone="well" title={t("ready")} detail={t("readyHint")} />;
    case "failed":
      return (
        <>
          <StateNote tone="plain" title={t("failed")} detail={t("failedHint")} />
          <ProblemNote problem={hindsight.failure} />
        </>
      );
    case "copying": {
      const { done, total } = hindsight;
      const detail = t("copyingHint", { share: done / total });
      return <StateNote tone="working" title={t("copying")} detail={detail} progress={{ done, total }} />;
    }
    default:
      return <StateNote tone="working" title={t(hindsight.state)} detail={t("meanwhile")} />;
  }
}
