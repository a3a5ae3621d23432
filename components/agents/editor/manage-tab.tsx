import { Copy, Download, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { toast } from "sonner";
import { v7 as newId } from "uuid";
import { cardFormats, exportPath } from "#contracts/transfer.ts";
import { api } from "../../api/client.ts";
import { Section } from "../../settings/section.tsx";
import { useNavigate } from "../../shell/navigation.tsx";
import { ImportButton } from "../../transfer/import-button.tsx";
import { Button, ButtonLink } from "../../ui/button.tsx";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { CheckField } from "../../ui/field.tsx";
import { useAgentChange } from "../use-agent-change.ts";
import type { AgentRecord } from "./soul-tab.tsx";

export function ManageTab({ agent: { view, ownedByInstance } }: { agent: AgentRecord }) {
  const t = useTranslations("editor");
  const { id: agentId, handle, name, mayEdit } = view;
  const navigate = useNavigate();
  const share = useAgentChange((shared: boolean) => api.agents.share.mutate({ agentId, shared }));
  const duplicate = useAgentChange(async () => {
    const copy = await api.agents.duplicate.mutate({ agentId, id: newId() });
    navigate(`/agents/${copy.handle}`);
    toast(t("manage.duplicated", { name }));
  });
  const removePicture = useAgentChange(() => api.agents.removePicture.mutate({ agentId }));
  const undelete = useAgentChange(() => api.agents.keep.mutate({ agentId }));
  const remove = useAgentChange(async () => {
    await api.agents.delete.mutate({ agentId });
    navigate("/agents");
    toast(t("manage.deleted", { name }), {
      duration: 15_000,
      action: { label: t("undo"), onClick: () => undelete.mutate() },
    });
  });
  return (
    <div className="space-y-10">
      {mayEdit && !ownedByInstance && (
        <Section title={t("manage.sharing")}>
          <CheckField
            label={t("manage.share")}
            hint={t("manage.shareHint", { name })}
            checked={share.isPending ? share.variables : view.shared}
            onChange={(event) => share.mutate(event.target.checked)}
          />
        </Section>
      )}
      {mayEdit && view.poster !== view.portrait && (
        <Section title={t("portrait.title")} lead={t("portrait.lead")}>
          <ConfirmButton
            label={t("portrait.remove")}
            question={t("portrait.question")}
            consequence={t("portrait.consequence")}
            onConfirm={() => removePicture.mutate()}
          />
        </Section>
      )}
      <Section title={t("manage.export")} lead={t("manage.exportLead")}>
        <div className="flex flex-wrap gap-2">
          {cardFormats.map((format) => (
            <ButtonLink key={format} look="secondary" small download href={exportPath(handle, format)}>
              <Download className="size-4" />
              {format.toUpperCase()}
            </ButtonLink>
          ))}
        </div>
      </Section>
      <Section title={t("manage.import")} lead={t("manage.importLead", { name })}>
        <ImportButton small agentHandle={handle} />
      </Section>
      <Section title={t("manage.copy")} lead={t("manage.copyLead")}>
        <Button
          look="secondary"
          small
          icon={Copy}
          busy={duplicate.isPending}
          onClick={() => duplicate.mutate()}
        >
          {t("manage.duplicate")}
        </Button>
      </Section>
      {mayEdit && (
        <Section title={t("manage.removal")} lead={t("manage.deleteLead", { name })}>
          <Button look="danger" small icon={Trash2} busy={remove.isPending} onClick={() => remove.mutate()}>
            {t("manage.delete")}
          </Button>
        </Section>
      )}
    </div>
  );
}
