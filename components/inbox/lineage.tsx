import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ApprovalView } from "#contracts/approval.ts";
import { useTRPC } from "../api/client.ts";
import { Disclosure } from "../ui/disclosure.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { ShortTime } from "../ui/short-time.tsx";
import { useRequestWords } from "./request-heading.tsx";

/** A request's way through the audit, from its suggestion to its end. */
export function Lineage({ request }: { request: ApprovalView }) {
  const t = useTranslations("inbox");
  const { id, action, inputHash } = request;
  const { names } = useRequestWords(request);
  const query = useQuery(useTRPC().inbox.lineage.queryOptions({ id }));
  if (!query.data) return <LoadProblem query={query} />;
  return (
    <>
      <ol aria-label={t("lineage")} className="ms-1 space-y-2 border-s text-sm">
        {query.data.map(({ step, at, seq }) => (
          <li key={seq} className="flex items-baseline gap-3">
            <span className="-ms-[4.5px] size-2 shrink-0 rounded-full bg-accent" />
            <span className="wrap-anywhere min-w-0 flex-1">{t(`steps.${step}`, names)}</span>
            <ShortTime iso={at} />
          </li>
        ))}
      </ol>
      <Disclosure summary={t("details")}>
        <pre className="wrap-anywhere whitespace-pre-wrap text-muted text-xs">
          {JSON.stringify({ id, action, inputHash, audit: query.data }, null, 2)}
        </pre>
      </Disclosure>
    </>
  );
}
