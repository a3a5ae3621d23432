import { useTranslations } from "next-intl";
import { Button, Spinner } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { JournalDays } from "./journal-days.tsx";
import { useAway } from "./use-away.ts";

interface AwayDialogProps {
  agentId: string;
  onFollow(): void;
  onClose(): void;
}

export function AwayDialog({ agentId, onFollow, onClose }: AwayDialogProps) {
  const t = useTranslations("life.away");
  const { query, entries, markSeen } = useAway(agentId);
  function close(): void {
    markSeen();
    onClose();
  }
  return (
    <Dialog title={t("title")} onClose={close}>
      {query.isPending && <Spinner />}
      <LoadProblem query={query} />
      <JournalDays
        entries={entries}
        onFollow={() => {
          close();
          onFollow();
        }}
      />
      <div className="flex justify-end">
        <Button onClick={close}>{t("seen")}</Button>
      </div>
    </Dialog>
  );
}
