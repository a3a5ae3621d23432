import { Check } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { Section } from "../settings/section.tsx";
import { Button } from "../ui/button.tsx";
import { JournalDays } from "./journal-days.tsx";
import { useAway } from "./use-away.ts";

// The rest of the tab must stay within reach after a long absence.
const firstShown = 4;

export function AwaySection({ agentId }: { agentId: string }) {
  const t = useTranslations("life.away");
  const { entries, isMarking, markSeen } = useAway(agentId);
  const common = useTranslations("common");
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? entries : entries.slice(0, firstShown);
  if (entries.length === 0) return null;
  return (
    <div className="rounded-3xl border bg-card p-5 shadow-xs">
      <Section title={t("title")}>
        <JournalDays entries={shown} />
        <div className="flex gap-2">
          <Button look="secondary" small icon={Check} busy={isMarking} onClick={markSeen}>
            {t("seen")}
          </Button>
          {shown.length < entries.length && (
            <Button look="quiet" small onClick={() => setShowsAll(true)}>
              {common("showMore")}
            </Button>
          )}
        </div>
      </Section>
    </div>
  );
}
