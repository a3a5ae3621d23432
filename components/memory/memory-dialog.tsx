import { useQuery } from "@tanstack/react-query";
import { useLocale } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { ConflictChooser } from "./conflict-chooser.tsx";
import { MemoryActions } from "./memory-actions.tsx";
import { RecordFrame } from "./record-frame.tsx";

/** One record, and all that its user can do with it. `onOpen` goes to another record, or with none closes it. */
export function MemoryDialog({ id, onOpen }: { id: string; onOpen(id?: string): void }) {
  const query = useQuery(useTRPC().memory.describe.queryOptions({ id, locale: useLocale() }, { gcTime: 0 }));
  const { data } = query;
  return (
    <RecordFrame key={id} query={query} onOpen={onOpen}>
      {data?.memory.own && data.memory.replication === "conflict" && <ConflictChooser id={id} by="memory" />}
      {data && <MemoryActions {...data} onForgotten={() => onOpen(undefined)} />}
    </RecordFrame>
  );
}
