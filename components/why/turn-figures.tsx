import { useFormatter, useTranslations } from "next-intl";
import type { Explanation } from "#contracts/prompt.ts";

export function TurnFigures({ explanation }: { explanation: Explanation }) {
  const t = useTranslations("why");
  const format = useFormatter();
  const { routeName, contextTokens, pieces, usage, costUsd } = explanation;
  const sent = usage?.inputTokens ?? pieces.reduce((sum, { tokens }) => sum + tokens, 0);
  const figures = [
    [t("model"), routeName],
    [t("sent"), t(usage ? "tokensOf" : "aboutTokensOf", { count: sent, context: contextTokens })],
    [t("cached"), usage ? t("tokens", { count: usage.cachedTokens }) : t("notReported")],
    [t("written"), usage ? t("tokens", { count: usage.outputTokens }) : t("notReported")],
    [
      t("cost"),
      costUsd === null
        ? t(usage ? "noPrices" : "notReported")
        : format.number(costUsd, { style: "currency", currency: "USD", maximumSignificantDigits: 2 }),
    ],
  ];
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-5 gap-y-1 text-sm">
      {figures.map(([label, value]) => (
        <div key={label} className="contents">
          <dt className="text-muted">{label}</dt>
          <dd className="wrap-anywhere tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
