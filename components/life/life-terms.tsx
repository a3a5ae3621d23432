import { Coins, Server } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { LifeOverview, LifeView } from "#contracts/life.ts";

/** What a life may cost in a day, and what it needs in order to run. */
export function LifeTerms({ overview, life }: { overview: LifeOverview; life: LifeView }) {
  const t = useTranslations("life.terms");
  const format = useFormatter();
  const { route, userDailyTokens } = overview;
  const tokens = Math.min(life.dailyTokens, userDailyTokens);

  function cost(): string {
    if (!route) return t("noModel", { tokens });
    if (!route.usdPerMillion) return t("tokens", { tokens, model: route.name });
    // Rounded up to the cent, since it is given as a most.
    const cents = Math.ceil((tokens * route.usdPerMillion) / 10_000);
    const usd = format.number(cents / 100, { style: "currency", currency: "USD" });
    return t("priced", { tokens, model: route.name, usd });
  }
  return (
    <ul className="space-y-1.5 text-muted text-sm">
      <li className="flex gap-2.5">
        <Coins className="mt-0.5 size-4 shrink-0" />
        <span className="wrap-anywhere">{cost()}</span>
      </li>
      <li className="flex gap-2.5">
        <Server className="mt-0.5 size-4 shrink-0" />
        {t("server")}
      </li>
    </ul>
  );
}
