import { useQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { useTRPC } from "../api/client.ts";
import { MemoryDialog } from "./memory-dialog.tsx";
import { MemoryStatus } from "./memory-status.tsx";

/** The newest few facts that a conversation can recall, beside its thread. */
export function MemoryGlance({ agentId, conversationId }: { agentId: string; conversationId: string }) {
  const t = useTranslations("memory");
  const [openId, setOpenId] = useState<string>();
  const { data } = useQuery(
    useTRPC().memory.list.queryOptions({
      agentId,
      conversationId,
      shelf: "facts",
      limit: 5,
      locale: useLocale(),
    }),
  );
  const facts = data?.memories.filter(({ standing }) => standing === "current").slice(0, 3);
  return (
    <>
      {facts?.length === 0 && <p className="text-muted">{t("noFactsYet")}</p>}
      <ul className="-mx-2">
        {facts?.map(({ id, text }) => (
          <li key={id}>
            <button
              type="button"
              className="w-full rounded-xl px-2 py-1.5 text-start text-muted hover:bg-ink/5"
              onClick={() => setOpenId(id)}
            >
              <span className="wrap-anywhere line-clamp-2">{text}</span>
            </button>
          </li>
        ))}
      </ul>
      <MemoryStatus />
      {openId && <MemoryDialog id={openId} onOpen={setOpenId} />}
    </>
  );
}
