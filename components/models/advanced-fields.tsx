import { useTranslations } from "next-intl";
import { providers } from "#contracts/providers.ts";
import type { RouteSettings, Sampler } from "#contracts/route.ts";
import { Disclosure } from "../ui/disclosure.tsx";
import { SelectField, TextField } from "../ui/field.tsx";
import { NumberField, type NumberRange } from "../ui/number-field.tsx";
import type { RouteFieldsProps } from "./connection-fields.tsx";

const fraction = (min: number, max: number): NumberRange => ({ min, max, step: "any" });
const whole = (min: number, max: number): NumberRange => ({ min, max, step: 1 });

const samplerRanges: Record<keyof Sampler, NumberRange> = {
  temperature: fraction(0, 2),
  topP: fraction(0, 1),
  topK: whole(0, 1000),
  minP: fraction(0, 1),
  frequencyPenalty: fraction(-2, 2),
  presencePenalty: fraction(-2, 2),
};

function samplersOf({ provider }: RouteSettings): (keyof Sampler)[] {
  const { protocol } = providers[provider];
  if (protocol !== "openai") return ["temperature", "topP", "topK"];
  if (provider === "openai") return ["temperature", "topP", "frequencyPenalty", "presencePenalty"];
  return Object.keys(samplerRanges) as (keyof Sampler)[];
}

export function AdvancedFields({
  settings,
  onChange,
  withSidecarMode,
}: RouteFieldsProps & { withSidecarMode?: boolean }) {
  const t = useTranslations("models.advanced");
  const sizes = [
    ["contextTokens", whole(1024, 10_000_000)],
    ["replyTokens", whole(16, Math.floor(settings.contextTokens / 2))],
    ["firstChunkSeconds", whole(1, 3600)],
    ["silenceSeconds", whole(1, 3600)],
  ] as const;
  return (
    <Disclosure summary={t("title")}>
      <TextField
        label={t("name")}
        value={settings.name}
        placeholder={settings.model}
        maxLength={64}
        onChange={(event) => onChange({ ...settings, name: event.target.value })}
      />
      <div className="grid grid-cols-2 items-end gap-4">
        {sizes.map(([field, range]) => (
          <NumberField
            key={field}
            {...range}
            label={t(field)}
            required
            value={settings[field]}
            onChange={(value) => onChange({ ...settings, [field]: value ?? 0 })}
          />
        ))}
        {samplersOf(settings).map((field) => (
          <NumberField
            key={field}
            {...samplerRanges[field]}
            label={t(field)}
            placeholder={t("modelDefault")}
            value={settings.sampler[field]}
            onChange={(value) => onChange({ ...settings, sampler: { ...settings.sampler, [field]: value } })}
          />
        ))}
      </div>
      <fieldset className="space-y-2">
        <legend className="font-medium text-sm">{t("prices")}</legend>
        <div className="grid grid-cols-3 items-end gap-4">
          {(["input", "cached", "output"] as const).map((field) => (
            <NumberField
              key={field}
              {...fraction(0, 100_000)}
              label={t(`price.${field}`)}
              value={settings.prices?.[field]}
              onChange={(value) => onChange({ ...settings, prices: { ...settings.prices, [field]: value } })}
            />
          ))}
        </div>
      </fieldset>
      {withSidecarMode && (
        <SelectField
          label={t("sidecar")}
          hint={t("sidecarHint")}
          value={settings.sidecarMode}
          options={[
            ["inline", t("inline")],
            ["separate", t("separate")],
          ]}
          onChange={(sidecarMode) => onChange({ ...settings, sidecarMode })}
        />
      )}
    </Disclosure>
  );
}
