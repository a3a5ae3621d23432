import { useTranslations } from "next-intl";
import type { ApprovalView } from "#contracts/approval.ts";
import { FieldDiffs } from "../agents/editor/field-diffs.tsx";
import { AppLink } from "../shell/navigation.tsx";

export const recordPath = (agentId: string, memoryId: string) => `/memory/${agentId}?record=${memoryId}`;

const link = "text-accent text-sm underline underline-offset-2";

function Quote({ text }: { text: string }) {
  return (
    <blockquote dir="auto" className="wrap-anywhere whitespace-pre-wrap rounded-xl bg-tint px-3.5 py-2.5">
      {text}
    </blockquote>
  );
}

/** What approving would do, or did. */
export function RequestEffect({ request: { card, sources, agent } }: { request: ApprovalView }) {
  const t = useTranslations("inbox");
  if (!card) return <p className="text-muted text-sm">{t("erased")}</p>;
  if (card.type === "addMemory") return <Quote text={card.text} />;
  if (card.type === "shareMemory") {
    return sources.map(({ id, text }) => (
      <div key={id} className="space-y-2">
        <Quote text={text} />
        {agent && (
          <AppLink href={recordPath(agent.id, id)} className={link}>
            {t("openMemory")}
          </AppLink>
        )}
      </div>
    ));
  }
  return (
    <div className="space-y-1">
      <FieldDiffs diffs={card.diffs} />
      {sources.length > 0 && <p className="font-medium text-muted text-sm">{t("evidence")}</p>}
      <ul className="list-disc space-y-1 ps-5 text-sm">
        {sources.map(({ id, text }) => (
          <li key={id} dir="auto" className="wrap-anywhere">
            {agent ? (
              <AppLink
                href={recordPath(agent.id, id)}
                className="underline decoration-edge underline-offset-2"
              >
                {text}
              </AppLink>
            ) : (
              text
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
