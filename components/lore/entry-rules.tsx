import { useTranslations } from "next-intl";
import type { LorebookSettings, LoreEntry } from "#contracts/lore.ts";
import { lorePositions } from "#contracts/lore-positions.ts";
import { promptRoles } from "#contracts/prompt-roles.ts";
import { Disclosure } from "../ui/disclosure.tsx";
import { CheckField, SelectField, TextField } from "../ui/field.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { bindFields } from "./bind-fields.ts";
import type { Autosave } from "./use-autosave.ts";
import { WordsField } from "./words-field.tsx";

const pair = "grid gap-4 sm:grid-cols-2";
const anyNumber = { min: -1e9, max: 1e9, step: "any" } as const;

/** An entry's advanced settings, folded by subject. */
export function EntryRules({ form, settings }: { form: Autosave<LoreEntry>; settings: LorebookSettings }) {
  const t = useTranslations("lore.rules");
  const place = useTranslations("notePlace");
  const lore = useTranslations("lore");
  const { values, set } = form;
  const bind = bindFields(form);
  const labels = (
    field: Exclude<
      keyof LoreEntry,
      | "title"
      | "content"
      | "enabled"
      | "constant"
      | "keys"
      | "selective"
      | "secondaryRule"
      | "caseSensitive"
      | "wholeWords"
      | "position"
      | "role"
    >,
  ) => ({
    label: t(`${field}.label`),
    hint: t(`${field}.hint`),
  });
  const override = (field: "caseSensitive" | "wholeWords") => (
    <SelectField<string>
      label={lore(`settings.${field}.label`)}
      value={String(values[field])}
      options={[
        ["null", t(settings[field] ? "asBookYes" : "asBookNo")],
        ["true", t("yes")],
        ["false", t("no")],
      ]}
      onChange={(choice) => set(field, choice === "null" ? null : choice === "true")}
    />
  );

  return (
    <div className="space-y-2 border-t pt-4 [&>[open]]:pb-4">
      <Disclosure summary={t("matching")}>
        <WordsField {...labels("secondaryKeys")} {...bind.value("secondaryKeys")} />
        {values.secondaryKeys.length > 0 && (
          <SelectField<LoreEntry["secondaryRule"] | "ignored">
            label={t("secondaryRule")}
            value={values.selective ? values.secondaryRule : "ignored"}
            options={(["any", "all", "none", "notAll", "ignored"] as const).map((rule) => [
              rule,
              t(`secondaryRules.${rule}`),
            ])}
            onChange={(rule) => {
              set("selective", rule !== "ignored");
              if (rule !== "ignored") set("secondaryRule", rule);
            }}
          />
        )}
        <div className={pair}>
          {override("wholeWords")}
          {override("caseSensitive")}
          <NumberField
            {...labels("scanDepth")}
            placeholder={String(settings.scanDepth)}
            {...bind.optionalNumber("scanDepth")}
          />
          <NumberField
            {...labels("probability")}
            {...bind.number("probability", { min: 0, max: 100, step: "any" })}
          />
        </div>
      </Disclosure>

      <Disclosure summary={t("placing")}>
        <SelectField<LoreEntry["position"]>
          label={t("position")}
          hint={settings.latePlacement ? t("positionWhenLate") : undefined}
          options={lorePositions.map((position) => [position, lore(`positions.${position}`)])}
          {...bind.value("position")}
        />
        {values.position === "inHistory" && (
          <div className={pair}>
            <NumberField {...labels("depth")} {...bind.number("depth")} />
            <SelectField<LoreEntry["role"]>
              label={place("role")}
              options={promptRoles.map((role) => [role, place(`roles.${role}`)])}
              {...bind.value("role")}
            />
          </div>
        )}
        {values.position === "outlet" && <TextField {...labels("outlet")} {...bind.text("outlet")} />}
        <NumberField {...labels("order")} {...bind.number("order", anyNumber)} />
        <CheckField {...labels("ignoreBudget")} {...bind.check("ignoreBudget")} />
      </Disclosure>

      <Disclosure summary={t("timing")}>
        <div className="grid gap-4 sm:grid-cols-3">
          <NumberField {...labels("delay")} {...bind.number("delay")} />
          <NumberField {...labels("sticky")} {...bind.number("sticky")} />
          <NumberField {...labels("cooldown")} {...bind.number("cooldown")} />
        </div>
      </Disclosure>

      <Disclosure summary={t("recursion")}>
        <CheckField {...labels("preventRecursion")} {...bind.check("preventRecursion")} />
        <CheckField {...labels("excludeRecursion")} {...bind.check("excludeRecursion")} />
        <NumberField {...labels("recursionLevel")} {...bind.number("recursionLevel")} />
      </Disclosure>

      <Disclosure summary={t("grouping")}>
        <WordsField {...labels("groups")} {...bind.value("groups")} />
        <NumberField {...labels("groupWeight")} {...bind.number("groupWeight", { ...anyNumber, min: 0 })} />
        <CheckField {...labels("groupOverride")} {...bind.check("groupOverride")} />
        <CheckField {...labels("groupScoring")} {...bind.check("groupScoring")} />
      </Disclosure>
    </div>
  );
}
