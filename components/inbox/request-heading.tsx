import { Plug } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ApprovalCard, ApprovalView } from "#contracts/approval.ts";
import { Portrait } from "../ui/portrait.tsx";
import { ShortTime } from "../ui/short-time.tsx";

const kindOf = (card: ApprovalCard) => (card.type === "addMemory" && card.world ? "addNews" : card.type);

/** Every sentence about a request is made from its typed fields, never from words that its asker chose. */
export function useRequestWords({ card, agent, tokenName }: ApprovalView) {
  const t = useTranslations("inbox");
  const locale = useLocale();
  const name = agent?.name ?? t("goneAgent");
  const names = {
    agent: name,
    asker: tokenName === null ? name : t("app", { name: tokenName }),
    world: card && "world" in card ? (card.world?.names[locale] ?? "") : "",
  };
  const kind = card ? kindOf(card) : "addMemory";
  return { kind, names, title: t(card ? `kinds.${kind}.title` : "erasedTitle", names) } as const;
}

interface HeadingProps {
  request: ApprovalView;
  as: "h2" | "span";
  /** The line under the title. */
  children: ReactNode;
}

/** Who asks, and to do what. */
export function RequestHeading({ request, as: Title, children }: HeadingProps) {
  const { agent, tokenName, createdAt } = request;
  const Frame = Title === "h2" ? "div" : "span";
  return (
    <Frame className="flex min-w-0 flex-1 items-start gap-3">
      {agent && tokenName === null ? (
        <Portrait agent={agent} className="size-10" />
      ) : (
        <span className="grid size-10 shrink-0 place-items-center rounded-full bg-tint">
          <Plug className="size-5 text-accent" />
        </span>
      )}
      <Frame className="min-w-0 flex-1">
        <Title className="wrap-anywhere block font-medium">{useRequestWords(request).title}</Title>
        <span className="block text-muted text-sm">{children}</span>
      </Frame>
      <ShortTime iso={createdAt} />
    </Frame>
  );
}
