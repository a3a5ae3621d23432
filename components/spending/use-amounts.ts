import { useFormatter, useTranslations } from "next-intl";
import type { Spent } from "#contracts/spending.ts";

/** Tokens and dollars in words. */
export function useAmounts() {
  const t = useTranslations("spending");
  const format = useFormatter();
  const short = (tokens: number) =>
    format.number(tokens, { notation: "compact", maximumSignificantDigits: 3 });
  const money = (usd: number) => format.number(usd, { style: "currency", currency: "USD" });
  const dollars = (usd: number) => (usd < 0.01 ? `<${money(0.01)}` : money(usd));
  return {
    short,
    dollars,
    /** With its cost, where that is known. */
    spent: ({ tokens, usd }: Spent) =>
      usd > 0
        ? t("tokensAndCost", { tokens: short(tokens), cost: dollars(usd) })
        : t("tokens", { tokens: short(tokens) }),
  };
}
