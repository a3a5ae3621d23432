import { useTranslations } from "next-intl";
import { toast } from "sonner";
import { type LifeView, lifeLimits } from "#contracts/life.ts";
import { Section } from "../settings/section.tsx";
import { Button } from "../ui/button.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { useConfigureLife } from "./use-configure-life.ts";

interface BudgetSectionProps {
  agentId: string;
  life: LifeView;
  userDailyTokens: number;
}

export function BudgetSection({ agentId, life, userDailyTokens }: BudgetSectionProps) {
  const t = useTranslations("life.budget");
  const common = useTranslations("common");
  const configure = useConfigureLife();
  const { scope, dailyTokens, spentTokens, setAsideTokens } = life;
  const widthOf = (tokens: number) => ({ width: `${(100 * tokens) / dailyTokens}%` });
  const save = (tokens: number) =>
    configure.mutate({ agentId, scope, dailyTokens: tokens }, { onSuccess: () => toast(common("saved")) });
  return (
    <Section title={t("title")} lead={t("lead")}>
      <div className="space-y-2.5 rounded-2xl border bg-card p-4 text-sm">
        <div className="flex flex-wrap justify-between gap-x-4">
          <p className="font-medium">{t("spent", { spent: spentTokens, budget: dailyTokens })}</p>
          <p className="text-muted">{t("resets")}</p>
        </div>
        <div aria-hidden className="flex h-2 overflow-hidden rounded-full bg-line">
          <span className="shrink-0 bg-accent" style={widthOf(spentTokens)} />
          <span className="shrink-0 bg-accent/35" style={widthOf(setAsideTokens)} />
        </div>
        {setAsideTokens > 0 && <p className="text-muted">{t("setAside", { tokens: setAsideTokens })}</p>}
        {userDailyTokens < dailyTokens && (
          <p className="text-muted">{t("overall", { tokens: userDailyTokens })}</p>
        )}
        <Disclosure summary={t("change")}>
          <Form onSubmit={(typed) => save(Number(typed("tokens")))}>
            <TextField
              // A budget changed elsewhere replaces this one, or Save would quietly put the old one back.
              key={dailyTokens}
              label={t("field")}
              hint={t("hint")}
              name="tokens"
              type="number"
              min={lifeLimits.leastDailyTokens}
              max={lifeLimits.mostDailyTokens}
              defaultValue={dailyTokens}
              required
              action={
                <Button type="submit" look="secondary" busy={configure.isPending}>
                  {common("save")}
                </Button>
              }
            />
          </Form>
        </Disclosure>
      </div>
    </Section>
  );
}
