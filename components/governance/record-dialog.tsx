import { useQuery } from "@tanstack/react-query";
import { useLocale } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { ConflictChooser } from "../memory/conflict-chooser.tsx";
import { RecordFrame } from "../memory/record-frame.tsx";
import type { ConsoleHandlers } from "./decision-dialog.tsx";
import { RecordActions } from "./record-actions.tsx";

export function RecordDialog({ id, onOpen, onDecide }: ConsoleHandlers & { id: string }) {
  const query = useQuery(
    useTRPC().governance.inspect.queryOptions({ id, locale: useLocale() }, { gcTime: 0 }),
  );
  const { data } = query;
  return (
    <RecordFrame key={id} query={query} onOpen={onOpen}>
      {data?.memory.replication === "conflict" && !data.memory.sealed && (
        <ConflictChooser id={id} by="governance" />
      )}
      {data && <RecordActions memories={[data.memory]} onDecide={onDecide} />}
    </RecordFrame>
  );
}
