import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { Spinner } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { FiredLore } from "./fired-lore.tsx";
import { PromptLayers } from "./prompt-layers.tsx";
import { TurnFigures } from "./turn-figures.tsx";

export function WhyDialog({ messageId, onClose }: { messageId: string; onClose(): void }) {
  const t = useTranslations("why");
  const { data, error, isPending } = useQuery(
    useTRPC().chat.explain.queryOptions({ messageId }, { gcTime: 0 }),
  );
  return (
    <Dialog title={t("title")} onClose={onClose}>
      {isPending && <Spinner />}
      <ErrorNote error={error} />
      {data === null && <p className="text-muted">{t("unrecorded")}</p>}
      {data && (
        <div className="space-y-6">
          <TurnFigures explanation={data} />
          <FiredLore explanation={data} />
          <PromptLayers explanation={data} />
        </div>
      )}
    </Dialog>
  );
}
