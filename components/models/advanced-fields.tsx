import { useTranslations } from "next-intl";
import { Disclosure } from "../ui/disclosure.tsx";
import { SelectField, TextField } from "../ui/field.tsx";
import { NumberField } from "../ui/number-field.tsx";
import type { RouteFieldsProps } from "./connection-fields.tsx";
import { fraction, SamplerFields, whole } from "./sampler-fields.tsx";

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
        <SamplerFields
          provider={settings.provider}
          sampler={settings.sampler}
          onChange={(sampler) => onChange({ ...settings, sampler })}
        />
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
