import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { defaultLifePreferences, type LifePreferences, lifeLimits } from "#contracts/life.ts";
import { api, useTRPC } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { useSession } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { CheckField, TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { useRefreshLife } from "./use-refresh-life.ts";

const usualQuiet = { quietFrom: defaultLifePreferences.quietFrom, quietTo: defaultLifePreferences.quietTo };
const noQuiet = { quietFrom: "00:00", quietTo: "00:00" };

/** What holds for all of a user's agents. */
export function LifeLimitsForm() {
  const t = useTranslations("life.settings");
  const common = useTranslations("common");
  const timeZone = useSession().account.timeZone ?? "UTC";
  const query = useQuery(useTRPC().life.preferences.queryOptions());
  const [changes, setChanges] = useState<Partial<LifePreferences>>({});
  // Kept apart from the times, or the fields would vanish as one of them is typed past the other.
  const [wantsQuiet, setWantsQuiet] = useState<boolean>();
  const refresh = useRefreshLife();
  const save = useMutation({
    mutationFn: () => api.life.setPreferences.mutate({ changes, seen: { ...query.data } }).finally(refresh),
    onSuccess() {
      setChanges({});
      setWantsQuiet(undefined);
    },
  });
  if (!query.data) return <LoadProblem query={query} />;

  const shown = { ...query.data, ...changes };
  const change = (more: Partial<LifePreferences>) => setChanges({ ...changes, ...more });
  const isQuiet = wantsQuiet ?? query.data.quietFrom !== query.data.quietTo;
  const unsaved = Object.keys(changes).length > 0;
  return (
    <Section title={t("limits")} lead={t("limitsLead")}>
      <Form onSubmit={() => save.mutate()}>
        <CheckField
          label={t("quiet")}
          hint={t("quietHint", { zone: timeZone.replaceAll("_", " ") })}
          checked={isQuiet}
          onChange={({ target }) => {
            setWantsQuiet(target.checked);
            change(target.checked ? usualQuiet : noQuiet);
          }}
        />
        {isQuiet && (
          <div className="grid max-w-sm grid-cols-2 gap-3 ps-7">
            {(["quietFrom", "quietTo"] as const).map((field) => (
              <TextField
                key={field}
                label={t(field)}
                type="time"
                required
                value={shown[field]}
                onChange={({ target }) => change({ [field]: target.value })}
              />
            ))}
          </div>
        )}
        <div className="grid gap-5 sm:grid-cols-2">
          <NumberField
            label={t("mostUnanswered")}
            hint={t("mostUnansweredHint")}
            required
            min={1}
            max={20}
            step={1}
            value={shown.mostUnanswered}
            onChange={(mostUnanswered) => change({ mostUnanswered })}
          />
          <NumberField
            label={t("dailyTokens")}
            hint={t("dailyTokensHint")}
            required
            min={lifeLimits.leastDailyTokens}
            max={lifeLimits.mostDailyTokens}
            step={1}
            value={shown.dailyTokens}
            onChange={(dailyTokens) => change({ dailyTokens })}
          />
        </div>
        <ErrorNote error={save.error} />
        <div className="flex items-center gap-3">
          <Button type="submit" busy={save.isPending} disabled={!unsaved}>
            {common("save")}
          </Button>
          <p role="status" className="text-muted text-sm">
            {save.isSuccess && !unsaved && common("saved")}
          </p>
        </div>
      </Form>
    </Section>
  );
}
