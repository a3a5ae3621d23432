import { useMutation } from "@tanstack/react-query";
import { Sprout } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { type GrowthContract, type GrowthTrait, growthTraits, noGrowth } from "#contracts/growth.ts";
import { soulOf } from "#contracts/soul-fields.ts";
import { useTRPC } from "../../api/client.ts";
import { Section } from "../../settings/section.tsx";
import { AppLink } from "../../shell/navigation.tsx";
import { Button } from "../../ui/button.tsx";
import { CheckField, SelectField } from "../../ui/field.tsx";
import { ErrorNote } from "../../ui/problem-note.tsx";
import type { AgentRecord } from "./soul-tab.tsx";
import { useFieldName } from "./use-field-name.ts";
import type { SoulDraft } from "./use-soul-draft.ts";

const presets = { words: [20, 40, 100], everyDays: [1, 7, 30] };

/** The growth contract. It is a field of the Soul, and is saved with the others. */
export function GrowthSection({ agent, draft }: { agent: AgentRecord; draft: SoulDraft }) {
  const t = useTranslations("growth");
  const nameOf = useFieldName();
  const { name, shared } = agent.view;
  const contract = soulOf(draft.fields).growth ?? noGrowth;
  const change = (changes: Partial<GrowthContract>) => draft.set("growth", { ...contract, ...changes });
  const allow = (trait: GrowthTrait, allowed: boolean) =>
    change({
      traits: growthTraits.filter((each) => (each === trait ? allowed : contract.traits.includes(each))),
    });
  const choice = (field: keyof typeof presets) => (
    <SelectField
      label={t(`${field}.label`)}
      value={String(contract[field])}
      // An imported card may have any number.
      options={[...new Set([...presets[field], contract[field]])]
        .sort((a, b) => a - b)
        .map((count) => [String(count), t(`${field}.option`, { count })] as const)}
      onChange={(value) => change({ [field]: Number(value) })}
    />
  );
  return (
    <Section title={t("title")} lead={t("lead", { name })}>
      <fieldset className="space-y-2">
        <legend className="font-medium text-sm">{t("traits")}</legend>
        <div className="flex flex-wrap gap-x-6 gap-y-3">
          {growthTraits.map((trait) => (
            <CheckField
              key={trait}
              label={nameOf(trait)}
              checked={contract.traits.includes(trait)}
              onChange={(event) => allow(trait, event.target.checked)}
            />
          ))}
        </div>
      </fieldset>
      {contract.traits.length > 0 && (
        <>
          <div className="grid gap-4 sm:grid-cols-2">
            {choice("words")}
            {choice("everyDays")}
          </div>
          <p className="text-muted text-sm">
            {t(shared ? "fromWorld" : "fromChats", { name })}{" "}
            {t(agent.ownedByInstance ? "byHand" : "byItself")}
          </p>
          <ReviewNow key={agent.version} agentId={agent.view.id} name={name} unsaved={draft.unsaved} />
        </>
      )}
    </Section>
  );
}

function ReviewNow({ agentId, name, unsaved }: { agentId: string; name: string; unsaved: boolean }) {
  const t = useTranslations("growth");
  const locale = useLocale();
  const review = useMutation(useTRPC().agents.review.mutationOptions());
  const outcome = unsaved ? undefined : review.data;
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <Button
          look="secondary"
          icon={Sprout}
          busy={review.isPending}
          disabled={unsaved}
          onClick={() => review.mutate({ agentId, locale })}
        >
          {t("reviewNow")}
        </Button>
        <p aria-live="polite" className="min-w-48 flex-1 text-sm">
          {unsaved && <span className="text-muted">{t("saveFirst")}</span>}
          {outcome && t(`outcomes.${outcome}`, { name })}{" "}
          {outcome === "proposed" && (
            <AppLink href="/inbox" className="text-accent underline underline-offset-2">
              {t("openInbox")}
            </AppLink>
          )}
        </p>
      </div>
      <ErrorNote error={review.error} />
    </>
  );
}
