import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import type { NoticeContent } from "#contracts/notice.ts";
import { type ApiOutputs, useTRPC } from "../api/client.ts";
import { Rows } from "../settings/section.tsx";
import { AppLink } from "../shell/navigation.tsx";
import { ListEnd } from "../ui/list-end.tsx";
import { ShortTime } from "../ui/short-time.tsx";
import { recordPath } from "./request-effect.tsx";

type Notice = ApiOutputs["inbox"]["notices"]["notices"][number];
type Deed<Type = NoticeContent["type"]> = Type extends `memory.${infer Name}` ? Name : never;

export function NoticeList() {
  const t = useTranslations("inbox.notices");
  const trpc = useTRPC();
  const query = useInfiniteQuery(
    trpc.inbox.notices.infiniteQueryOptions(
      {},
      { getNextPageParam: (page) => page.nextCursor, staleTime: 0 },
    ),
  );
  const { mutate: markSeen } = useMutation(trpc.inbox.markSeen.mutationOptions());
  const notices = query.data?.pages.flatMap((page) => page.notices);
  // To be listed is to be seen, but a notice keeps its mark until the reader leaves.
  const [newIds, setNewIds] = useState<string[]>([]);
  useEffect(() => {
    const ids = (notices ?? []).flatMap(({ id, seen }) => (seen || newIds.includes(id) ? [] : id));
    if (ids.length === 0) return;
    setNewIds([...newIds, ...ids]);
    markSeen({ ids });
  }, [notices, newIds, markSeen]);
  return (
    <div className="space-y-4">
      <Rows>
        {notices?.map((notice) => (
          <NoticeRow key={notice.id} notice={notice} isNew={newIds.includes(notice.id)} />
        ))}
      </Rows>
      <ListEnd query={query} empty={notices?.length === 0 && t("empty")} />
    </div>
  );
}

function NoticeRow({ notice, isNew }: { notice: Notice; isNew: boolean }) {
  const t = useTranslations("inbox.notices");
  const { type, moderatorName, reason, agentId, memoryIds, count, at } = notice;
  const deed = type.replace("memory.", "") as Deed;
  return (
    <li className="space-y-1.5 px-4 py-3">
      <div className="flex items-baseline gap-2">
        <p className="wrap-anywhere min-w-0 flex-1 font-medium">
          {t(`deeds.${deed}`, { name: moderatorName ?? t("aModerator"), count })}
        </p>
        {isNew && <span className="shrink-0 rounded-full bg-tint px-2 text-xs leading-5">{t("new")}</span>}
        <ShortTime iso={at} />
      </div>
      {reason && <p className="wrap-anywhere text-muted text-sm">{t("reason", { reason })}</p>}
      <p className="flex flex-wrap gap-x-4 gap-y-1">
        {memoryIds.map((id, index) => (
          <AppLink
            key={id}
            href={recordPath(agentId, id)}
            className="text-accent text-sm underline underline-offset-2"
          >
            {memoryIds.length === 1 ? t("open") : t("openOne", { number: index + 1 })}
          </AppLink>
        ))}
      </p>
    </li>
  );
}
