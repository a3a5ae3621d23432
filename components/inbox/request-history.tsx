import { useInfiniteQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import type { ApprovalView } from "#contracts/approval.ts";
import { useTRPC } from "../api/client.ts";
import { Rows } from "../settings/section.tsx";
import { FoldingRow } from "../ui/folding-row.tsx";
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
  return (
    <FoldingRow
      summary={
        <RequestHeading request={request} as="span">
          {t(`states.${request.state}`)}
        </RequestHeading>
      }
    >
      <RequestEffect request={request} />
      {request.failure && <ProblemNote problem={request.failure} />}
      <Lineage request={request} />
    </FoldingRow>
  );
}
