import { useQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { useTRPC } from "../api/client.ts";
import { Spinner } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { MemoryRows } from "./memory-card.tsx";
import { MemoryDialog } from "./memory-dialog.tsx";

export function UsedMemories({ messageId, onClose }: { messageId: string; onClose(): void }) {
  const t = useTranslations("memory");
  const [openId, setOpenId] = useState<string>();
  const query = useQuery(
    useTRPC().memory.usedBy.queryOptions({ messageId, locale: useLocale() }, { gcTime: 0 }),
  );
  if (openId) return <MemoryDialog id={openId} onOpen={setOpenId} />;
  return (
    <Dialog title={t("used")} onClose={onClose}>
      {query.isPending && <Spinner />}
      <LoadProblem query={query} />
      <MemoryRows memories={query.data ?? []} onOpen={setOpenId} />
    </Dialog>
  );
}
