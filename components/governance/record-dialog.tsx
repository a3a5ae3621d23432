import { useQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { ConflictChooser } from "../memory/conflict-chooser.tsx";
import { MemoryCard } from "../memory/memory-card.tsx";
import { Provenance } from "../memory/provenance.tsx";
import { Spinner } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import type { ConsoleHandlers } from "./decision-dialog.tsx";
import { RecordActions } from "./record-actions.tsx";

export function RecordDialog({ id, onOpen, onDecide }: ConsoleHandlers & { id: string }) {
  const t = useTranslations("memory");
  const query = useQuery(
    useTRPC().governance.inspect.queryOptions({ id, locale: useLocale() }, { gcTime: 0 }),
  );
  const { data } = query;
  const close = () => onOpen(undefined);
  return (
    <Dialog key={id} title={t("one")} onClose={close}>
      <LoadProblem query={query} />
      {query.isPending && <Spinner />}
      {data && (
        <div className="space-y-5">
          <MemoryCard memory={data.memory} />
          {!data.memory.sealed && data.memory.replication === "conflict" && (
            <ConflictChooser id={id} by="governance" />
          )}
          <RecordActions memories={[data.memory]} onDecide={onDecide} />
          <Provenance trail={data} onOpen={onOpen} onLeave={close} />
        </div>
      )}
    </Dialog>
  );
}
