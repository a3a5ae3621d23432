import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { LoreCause, LoreObstacle, LoreTrial } from "#contracts/lore.ts";
import { Rows, Section } from "../settings/section.tsx";
import { SlowKeys } from "./slow-keys.tsx";

export function TrialReport({ trial, onOpen }: { trial: LoreTrial; onOpen(entryId: string): void }) {
  const t = useTranslations("lore");
  const format = useFormatter();
  const { fired, firedCount, missed, missedCount, tokens, budgetTokens } = trial;

  const because = (cause: LoreCause) => {
    if (cause.type !== "key") return t(`causes.${cause.type}`);
    const { key, foundIn } = cause;
    return foundIn === null
      ? t("causes.key", { key })
      : t("causes.keyIn", { key, title: foundIn || t("untitled") });
  };
  const but = (obstacle: LoreObstacle) => {
    switch (obstacle.type) {
      case "secondaryKeys":
        return t(`obstacles.secondaryKeys.${obstacle.rule}`, {
          keys: format.list(obstacle.keys, { type: "unit" }),
        });
      case "group":
        return t("obstacles.group", { group: obstacle.group, winner: obstacle.winner || t("untitled") });
      case "delay":
      case "decorator":
      case "probability":
        return t(`obstacles.${obstacle.type}`, obstacle);
      default:
        return t(`obstacles.${obstacle.type}`);
    }
  };
  const row = ({ entryId, title, cause }: (typeof missed | typeof fired)[number], more: ReactNode) => (
    <li key={entryId} className="wrap-anywhere space-y-1 px-4 py-3 text-sm">
      <button
        type="button"
        className="rounded text-start font-medium text-accent text-base hover:underline"
        onClick={() => onOpen(entryId)}
      >
        {title || t("untitled")}
      </button>
      <p>{because(cause)}</p>
      {more}
    </li>
  );
  const rest = (count: number) =>
    count > 0 && <p className="text-muted text-sm">{t("test.more", { count })}</p>;

  return (
    <>
      <SlowKeys keys={trial.unfinishedKeys} onOpen={onOpen} />
      <Section
        title={t("test.fired", { count: firedCount })}
        lead={firedCount > 0 ? t("test.budget", { tokens, budgetTokens }) : undefined}
      >
        <Rows empty={t("test.nothing")}>
          {fired.map((lore) =>
            row(
              lore,
              <>
                <p className="line-clamp-2 border-edge border-s-2 ps-3 text-muted">{lore.text}</p>
                <p className="text-muted">
                  {[
                    t(`positions.${lore.position}`),
                    t("test.tokens", { count: lore.tokens }),
                    lore.sticky > 0 && t("test.sticky", { count: lore.sticky }),
                    lore.cooldown > 0 && t("test.cooldown", { count: lore.cooldown }),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </p>
              </>,
            ),
          )}
        </Rows>
        {rest(firedCount - fired.length)}
      </Section>
      {missedCount > 0 && (
        <Section title={t("test.missed", { count: missedCount })}>
          <Rows>{missed.map((miss) => row(miss, <p className="text-muted">{but(miss.obstacle)}</p>))}</Rows>
          {rest(missedCount - missed.length)}
        </Section>
      )}
    </>
  );
}
