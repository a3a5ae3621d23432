import { useTranslations } from "next-intl";
import type { Explanation, LoreTrace } from "#contracts/prompt.ts";

export function FiredLore({ explanation: { lore, loreOverBudget } }: { explanation: Explanation }) {
  const t = useTranslations("why");
  if (lore.length + loreOverBudget.length === 0) return null;
  const reasonFor = ({ cause }: LoreTrace) =>
    cause.type === "key"
      ? t(cause.foundIn === null ? "causes.said" : "causes.named", {
          key: cause.key,
          entry: cause.foundIn ?? "",
        })
      : t(`causes.${cause.type}`);
  const row = (entry: LoreTrace, reason: string) => (
    <li key={entry.entryId} className="flex justify-between gap-3 px-3.5 py-2">
      <div className="wrap-anywhere min-w-0">
        <p className="font-medium">{entry.title || t("untitled")}</p>
        <p className="text-muted">{`${entry.bookName} · ${reason}`}</p>
      </div>
      <span className="shrink-0 text-muted tabular-nums">{t("tokens", { count: entry.tokens })}</span>
    </li>
  );
  return (
    <section className="space-y-2">
      <h3 className="font-serif text-lg">{t("lore")}</h3>
      <ul className="divide-y rounded-2xl border bg-card text-sm">
        {lore.map((entry) => row(entry, reasonFor(entry)))}
        {loreOverBudget.map((entry) => row(entry, t("noRoom")))}
      </ul>
    </section>
  );
}
