import { useTranslations } from "next-intl";
import { type ProviderId, providers } from "#contracts/providers.ts";
import type { Sampler } from "#contracts/route.ts";
import { NumberField, type NumberRange } from "../ui/number-field.tsx";

export const fraction = (min: number, max: number): NumberRange => ({ min, max, step: "any" });
export const whole = (min: number, max: number): NumberRange => ({ min, max, step: 1 });

const samplerRanges: Record<keyof Sampler, NumberRange> = {
  temperature: fraction(0, 2),
  topP: fraction(0, 1),
  topK: whole(0, 1000),
  minP: fraction(0, 1),
  frequencyPenalty: fraction(-2, 2),
  presencePenalty: fraction(-2, 2),
};

function samplersOf(provider: ProviderId): (keyof Sampler)[] {
  const { protocol } = providers[provider];
  if (protocol !== "openai") return ["temperature", "topP", "topK"];
  if (provider === "openai") return ["temperature", "topP", "frequencyPenalty", "presencePenalty"];
  return Object.keys(samplerRanges) as (keyof Sampler)[];
}

interface SamplerFieldsProps {
  provider: ProviderId;
  sampler: Sampler;
  onChange(sampler: Sampler): void;
}

/** A field for each setting that the provider takes. */
export function SamplerFields({ provider, sampler, onChange }: SamplerFieldsProps) {
  const t = useTranslations("models.advanced");
  return samplersOf(provider).map((field) => (
    <NumberField
      key={field}
      {...samplerRanges[field]}
      label={t(field)}
      placeholder={t("modelDefault")}
      value={sampler[field]}
      onChange={(value) => onChange({ ...sampler, [field]: value })}
    />
  ));
}
