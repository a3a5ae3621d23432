import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import { useId, useState } from "react";
import type { SpentByTrack } from "#contracts/spending.ts";
import { trackFills, tracks } from "./tracks.ts";
import { useAmounts } from "./use-amounts.ts";

type Day = SpentByTrack & { day: string };

/** The least round number that is no smaller, and whose half is round too. */
function roundUp(tokens: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(tokens, 10)));
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * unit >= tokens) ?? 10);
}

/** Each bar is a radio button, so the chart is one tab stop whose days the arrow keys read out. */
export function DayBars({ days }: { days: Day[] }) {
  const t = useTranslations("spending");
  const format = useFormatter();
  const amounts = useAmounts();
  const group = useId();
  const [chosenDay, choose] = useState<string>();
  const chosen = days.find(({ day }) => day === chosenDay) ?? days.at(-1);
  const top = roundUp(Math.max(...days.map(({ chat, life }) => chat.tokens + life.tokens)));
  const dateOf = (day: string) =>
    day === days.at(-1)?.day
      ? t("today")
      : format.dateTime(new Date(day), { month: "short", day: "numeric", timeZone: "UTC" });
  const sentenceOf = ({ day, chat, life }: Day) =>
    t("day", { date: dateOf(day), chat: amounts.spent(chat), life: amounts.spent(life) });

  return (
    <div className="grid grid-cols-[auto_1fr] gap-x-2 gap-y-1.5 text-muted text-xs tabular-nums">
      <div aria-hidden className="-my-2 flex flex-col justify-between text-end">
        {[top, top / 2, 0].map((tokens) => (
          <span key={tokens}>{amounts.short(tokens)}</span>
        ))}
      </div>
      <fieldset className="relative flex h-40 min-w-0 border-y border-b-edge">
        <legend className="sr-only">{t("chart")}</legend>
        <span className="absolute inset-x-0 top-1/2 border-t" />
        {days.map((each) => (
          <label
            key={each.day}
            onPointerMove={() => choose(each.day)}
            className="relative flex flex-1 flex-col-reverse gap-px px-px outline-accent has-checked:bg-ink/8 has-focus-visible:outline-2 sm:px-[3px]"
          >
            <input
              type="radio"
              name={group}
              aria-label={sentenceOf(each)}
              className="absolute inset-0 size-full opacity-0"
              checked={each === chosen}
              onChange={() => choose(each.day)}
            />
            {tracks
              .filter((track) => each[track].tokens > 0)
              .map((track) => (
                <span
                  key={track}
                  className={clsx("min-h-0.5 forced-color-adjust-none last:rounded-t-sm", trackFills[track])}
                  style={{ height: `${(100 * each[track].tokens) / top}%` }}
                />
              ))}
          </label>
        ))}
      </fieldset>
      <div aria-hidden className="col-start-2 flex justify-between">
        {[days[0], days[Math.floor(days.length / 2)], days.at(-1)].map(
          (each) => each && <span key={each.day}>{dateOf(each.day)}</span>,
        )}
      </div>
      {chosen && (
        <div aria-hidden className="col-span-2 mt-2 flex gap-x-5 border-t pt-3 text-sm max-sm:flex-col">
          <span className="min-w-14 font-medium text-ink">{dateOf(chosen.day)}</span>
          {tracks.map((track) => (
            <span key={track}>
              {t(`tracks.${track}`)} <span className="text-ink">{amounts.spent(chosen[track])}</span>
            </span>
          ))}
        </div>
      )}
    </div>
  );
}
