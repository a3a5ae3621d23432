import { useQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { Spinner } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { ConflictChooser } from "./conflict-chooser.tsx";
import { MemoryActions } from "./memory-actions.tsx";
import { MemoryCard } from "./memory-card.tsx";
import { Provenance } from "./provenance.tsx";

/** One record, and all that its user can do with it. `onOpen` goes to another record, or with none closes it. */
export function MemoryDialog({ id, onOpen }: { id: string; onOpen(id?: string): void }) {
  const t = useTranslations("memory");
  const query = useQuery(useTRPC().memory.describe.queryOptions({ id, locale: useLocale() }, { gcTime: 0 }));
  const { data } = query;
  const close = () => onOpen(undefined);
  return (
    <Dialog key={id} title={t("one")} onClose={close}>
      <LoadProblem query={query} />
      {query.isPending && <Spinner />}
      {data && (
        <div className="space-y-5">
          <MemoryCard memory={data.memory} />
          {data.memory.own && data.memory.replication === "conflict" && (
            <ConflictChooser id={id} by="memory" />
          )}
          <MemoryActions {...data} onForgotten={close} />
          <Provenance trail={data} onOpen={onOpen} onLeave={close} />
        </div>
      )}
    </Dialog>
  );
}
