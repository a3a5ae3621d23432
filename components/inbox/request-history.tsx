import { useInfiniteQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import type { ApprovalView } from "#contracts/approval.ts";
import { useTRPC } from "../api/client.ts";
import { Rows } from "../settings/section.tsx";
import { ListEnd } from "../ui/list-end.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Lineage } from "./lineage.tsx";
import { RequestEffect } from "./request-effect.tsx";
import { RequestHeading } from "./request-heading.tsx";

export function RequestHistory() {
  const t = useTranslations("inbox");
  const query = useInfiniteQuery(
    useTRPC().inbox.history.infiniteQueryOptions(
      { locale: useLocale() },
      { getNextPageParam: (page) => page.nextCursor, staleTime: 0 },
    ),
  );
  const requests = query.data?.pages.flatMap((page) => page.approvals);
  return (
    <div className="space-y-4">
      <Rows>
        {requests?.map((request) => (
          <PastRequest key={request.id} request={request} />
        ))}
      </Rows>
      <ListEnd query={query} empty={requests?.length === 0 && t("noHistory")} />
    </div>
  );
}

function PastRequest({ request }: { request: ApprovalView }) {
  const t = useTranslations("inbox");
  const [open, setOpen] = useState(false);
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="group/request flex w-full items-center gap-2 rounded-2xl py-3 ps-2 pe-4 text-start"
      >
        <ChevronRight className="size-4 shrink-0 text-muted transition group-aria-expanded/request:rotate-90" />
        <RequestHeading request={request} as="span">
          {t(`states.${request.state}`)}
        </RequestHeading>
      </button>
      {open && (
        <div className="space-y-4 px-4 pb-4">
          <RequestEffect request={request} />
          {request.failure && <ProblemNote problem={request.failure} />}
          <Lineage request={request} />
        </div>
      )}
    </li>
  );
}
