import { useTranslations } from "next-intl";
import type { ApiOutputs } from "../../api/client.ts";
import { GrowthSection } from "./growth-section.tsx";
import { SoulForm } from "./soul-form.tsx";
import { SoulSaveForm } from "./soul-save-form.tsx";
import type { SoulDraft } from "./use-soul-draft.ts";

export type AgentRecord = ApiOutputs["agents"]["read"];

export function SoulTab({ agent, draft }: { agent: AgentRecord; draft: SoulDraft }) {
  const t = useTranslations("editor");
  const { view } = agent;
  if (!view.mayEdit) {
    return (
      <div className="space-y-6 pb-12">
        <p className="rounded-2xl bg-tint p-3.5 text-sm">{t("readOnly", { name: view.name })}</p>
        <SoulForm draft={draft} readOnly />
      </div>
    );
  }
  return (
    <SoulSaveForm agent={agent} draft={draft} className="space-y-8">
      <SoulForm draft={draft} />
      <GrowthSection agent={agent} draft={draft} />
    </SoulSaveForm>
  );
}
