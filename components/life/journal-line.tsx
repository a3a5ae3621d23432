import {
  ArrowRightLeft,
  BookHeart,
  CalendarClock,
  CalendarOff,
  CircleAlert,
  Coins,
  Feather,
  Footprints,
  Heart,
  Leaf,
  Lightbulb,
  type LucideIcon,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { JournalEntry, JournalType } from "#contracts/life.ts";
import { AppLink } from "../shell/navigation.tsx";
import { useWhen } from "./use-when.ts";

const icons: Record<JournalType, LucideIcon> = {
  rested: Leaf,
  reflected: Lightbulb,
  remembered: BookHeart,
  felt: Heart,
  busy: Footprints,
  planned: CalendarClock,
  moved: ArrowRightLeft,
  canceled: CalendarOff,
  wrote: Feather,
  caughtUp: Feather,
  dropped: CalendarOff,
  stumbled: CircleAlert,
  budgetSpent: Coins,
};

interface JournalLineProps {
  entry: JournalEntry;
  /** Off where the line before gave the same reason, as the lines of one life turn do. */
  showsWhy: boolean;
  onFollow?(): void;
}

export function JournalLine({ entry, showsWhy, onFollow }: JournalLineProps) {
  const t = useTranslations();
  const when = useWhen();
  const { type, text, why, message, ending, failure, dueAt, until, emotion = "neutral" } = entry;
  const Icon = icons[type];
  const headline = t(`life.journal.types.${type}`, {
    who: entry.byUser ? "user" : "agent",
    when: dueAt ? when.dated(dueAt) : "",
    time: until ? when.time(until) : "none",
    emotion: t(`panel.emotions.${emotion}`),
  });
  return (
    <li className="group/line flex gap-3">
      <div aria-hidden className="flex flex-col items-center">
        <span className="grid size-8 shrink-0 place-items-center rounded-full bg-tint">
          <Icon className="size-4 text-accent" />
        </span>
        <span className="w-px flex-1 bg-line group-last/line:hidden" />
      </div>
      <div className="wrap-anywhere min-w-0 flex-1 space-y-0.5 pt-1.5 pb-4 text-sm">
        <p className="flex items-baseline justify-between gap-3">
          <span className="font-medium">{headline}</span>
          <time dateTime={entry.at} className="shrink-0 text-muted text-xs">
            {when.time(entry.at)}
          </time>
        </p>
        {text && type !== "felt" && <p>{text}</p>}
        {type === "dropped" && ending && <p className="text-muted">{t(`life.endings.${ending}`)}</p>}
        {failure && <p className="text-muted">{t(`errors.${failure.code}`)}</p>}
        {showsWhy && why && why !== text && <p className="text-muted">{t("life.journal.why", { why })}</p>}
        {message && (
          <p>
            <AppLink
              href={`/chat/${message.conversationId}?message=${message.id}`}
              onClickCapture={onFollow}
              className="text-accent underline underline-offset-2"
            >
              {t("life.journal.read")}
            </AppLink>
          </p>
        )}
      </div>
    </li>
  );
}
