import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Spinner } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { MemoryCard } from "./memory-card.tsx";
import { Provenance, type Trail } from "./provenance.tsx";

interface RecordFrameProps {
  query: { data: Trail | undefined; error: unknown; isPending: boolean; refetch(): unknown };
  /** Goes to another record, or with none closes it. */
  onOpen(id?: string): void;
  /** What the reader can do with it. */
  children: ReactNode;
}

/** One record with its provenance, for its user or a moderator. */
export function RecordFrame({ query, onOpen, children }: RecordFrameProps) {
  const t = useTranslations("memory");
  const close = () => onOpen(undefined);
  return (
    <Dialog title={t("one")} onClose={close}>
      <LoadProblem query={query} />
      {query.isPending && <Spinner />}
      {query.data && (
        <div className="space-y-5">
          <MemoryCard memory={query.data.memory} />
          {children}
          <Provenance trail={query.data} onOpen={onOpen} onLeave={close} />
        </div>
      )}
    </Dialog>
  );
}
