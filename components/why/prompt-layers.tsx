import { ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { Explanation } from "#contracts/prompt.ts";
import { CopyButton } from "../ui/copy-button.tsx";

type Pieces = Explanation["pieces"];

/** The prompt in the order it was sent, folded into a row for each run of one layer. */
export function PromptLayers({ explanation: { pieces, exact } }: { explanation: Explanation }) {
  const t = useTranslations("why");
  const starts = [...pieces.keys()].filter((index) => pieces[index]?.layer !== pieces[index - 1]?.layer);
  const totalTokens = tokensIn(pieces);
  return (
    <section className="space-y-2">
      <div className="flex items-center justify-between">
        <h3 className="font-serif text-lg">{t("prompt")}</h3>
        <CopyButton
          small
          text={pieces.map(({ speaker, text }) => `[${speaker}]\n${text ?? ""}`).join("\n\n")}
        />
      </div>
      <p className="text-muted text-sm">{t(exact ? "exact" : "changedSince")}</p>
      <div className="divide-y rounded-2xl border bg-card text-sm">
        {starts.map((start, place) => (
          <Layer key={start} pieces={pieces.slice(start, starts[place + 1])} totalTokens={totalTokens} />
        ))}
      </div>
    </section>
  );
}

const tokensIn = (pieces: Pieces) => pieces.reduce((sum, { tokens }) => sum + tokens, 0);

function Layer({ pieces, totalTokens }: { pieces: Pieces; totalTokens: number }) {
  const t = useTranslations("why");
  // A history can be hundreds of messages, so it is laid out only when it is opened.
  const [open, setOpen] = useState(false);
  const tokens = tokensIn(pieces);
  return (
    <details className="group/layer" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex min-h-10 list-none items-center gap-2 rounded-2xl px-3">
        <ChevronRight className="size-4 shrink-0 text-muted transition group-open/layer:rotate-90" />
        <span className="flex-1">
          {t(`layers.${pieces[0]?.layer ?? "history"}`, { count: pieces.length })}
        </span>
        <span className="hidden h-1.5 w-20 overflow-hidden rounded-full bg-line sm:block">
          <span className="block h-full bg-accent" style={{ width: `${(100 * tokens) / totalTokens}%` }} />
        </span>
        <span className="min-w-20 text-end text-muted tabular-nums">{t("tokens", { count: tokens })}</span>
      </summary>
      {open &&
        pieces.map(({ speaker, text }, place) => (
          <div key={place} className="mx-3 mb-2 rounded-xl bg-shelf p-3">
            <p className="text-muted text-xs">{t(`speakers.${speaker}`)}</p>
            <p className="wrap-anywhere whitespace-pre-wrap">{text ?? <i>{t("removed")}</i>}</p>
          </div>
        ))}
    </details>
  );
}
