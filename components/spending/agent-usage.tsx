import { useQuery } from "@tanstack/react-query";
import { Feather } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { type ApiOutputs, useTRPC } from "../api/client.ts";
import { Rows, Section } from "../settings/section.tsx";
import { useAgent } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { Portrait } from "../ui/portrait.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { trackFills, tracks } from "./tracks.ts";
import { useAmounts } from "./use-amounts.ts";

type AgentSpent = ApiOutputs["spending"]["byAgent"][number];

const pageSize = 10;

export function AgentUsage() {
  const t = useTranslations("spending");
  const [shown, setShown] = useState(pageSize);
  const { data = [], error } = useQuery(useTRPC().spending.byAgent.queryOptions({ locale: useLocale() }));
  const [dearest] = data;
  if (!dearest) return <ErrorNote error={error} />;
  return (
    <Section title={t("byAgent")}>
      <Rows>
        {data.slice(0, shown).map((spent) => (
          <AgentRow
            key={spent.agent?.id ?? ""}
            spent={spent}
            most={dearest.chat.tokens + dearest.life.tokens}
          />
        ))}
      </Rows>
      {data.length > shown && (
        <Button look="secondary" small onClick={() => setShown(shown + pageSize)}>
          {t("more")}
        </Button>
      )}
    </Section>
  );
}

function AgentRow({ spent, most }: { spent: AgentSpent; most: number }) {
  const t = useTranslations("spending");
  const amounts = useAmounts();
  const view = useAgent(spent.agent?.id);
  const used = tracks.filter((track) => spent[track].tokens > 0);
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      {view ? (
        <Portrait agent={view} className="size-10" />
      ) : (
        <span className="grid size-10 shrink-0 place-items-center rounded-full bg-tint text-accent">
          {!spent.agent && <Feather className="size-5" />}
        </span>
      )}
      <div className="min-w-0 flex-1 space-y-1.5">
        <p className="truncate font-serif">{spent.agent?.name ?? t("noAgent")}</p>
        <div className="flex h-2 gap-px">
          {used.map((track) => (
            <span
              key={track}
              className={`min-w-1 first:rounded-s-full last:rounded-e-full ${trackFills[track]}`}
              style={{ width: `${(100 * spent[track].tokens) / most}%` }}
            />
          ))}
        </div>
        <p className="flex flex-wrap gap-x-5 text-muted text-sm">
          {used.map((track) => (
            <span key={track}>
              {t(`tracks.${track}`)} <span className="text-ink">{amounts.spent(spent[track])}</span>
            </span>
          ))}
        </p>
      </div>
    </li>
  );
}
