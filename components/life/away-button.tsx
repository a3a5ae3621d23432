import { NotebookPen } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { Button } from "../ui/button.tsx";
import { CountBadge } from "../ui/count-badge.tsx";
import { useGlance } from "./use-glance.ts";

const AwayDialog = dynamic(() => import("./away-dialog.tsx").then((module) => module.AwayDialog));

interface AwayButtonProps {
  agentId: string;
  conversationId: string;
  /** Called when the user goes from an entry to its message. */
  onFollow(): void;
}

export function AwayButton({ agentId, conversationId, onFollow }: AwayButtonProps) {
  const t = useTranslations("life.away");
  const count = useGlance(conversationId)?.news ?? 0;
  const [open, setOpen] = useState(false);
  return (
    <>
      {count > 0 && (
        <Button look="secondary" small icon={NotebookPen} className="mt-2" onClick={() => setOpen(true)}>
          {t("title")}
          <CountBadge count={count} label={t("count", { count })} />
        </Button>
      )}
      {open && <AwayDialog agentId={agentId} onFollow={onFollow} onClose={() => setOpen(false)} />}
    </>
  );
}
