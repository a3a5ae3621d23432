// Cards come from many editors and from people's hands, so a field seldom has just the type that its spec says.

export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join("\n");
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

/** A lone text is a list of one. Empty items are left out. */
export function asTexts(value: unknown): string[] {
  return [value].flat().map(asText).filter(Boolean);
}

/** A lone text is a list joined by commas. */
export function asWords(value: unknown): string[] {
  const words = typeof value === "string" ? value.split(",") : asTexts(value);
  return words.map((word) => word.trim()).filter(Boolean);
}

export function asNumber(value: unknown, min = -Infinity, max = Infinity): number | undefined {
  const number = Number(asText(value).trim() || Number.NaN);
  return Number.isFinite(number) ? Math.min(Math.max(number, min), max) : undefined;
}

export function asCount(value: unknown, max = 1_000_000): number | undefined {
  const number = asNumber(value, 0, max);
  return number === undefined ? undefined : Math.trunc(number);
}

export function asFlag(value: unknown): boolean | undefined {
  if (typeof value === "boolean") return value;
  const word = asText(value).trim().toLowerCase();
  return word ? !["false", "no", "0"].includes(word) : undefined;
}
