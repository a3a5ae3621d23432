import type { Soul } from "#contracts/soul.ts";

type Personality = Pick<Soul, "manner" | "values" | "voice">;

const labels = { values: "Values", voice: "Voice" } as const;

/** Other apps prompt with a card's own fields alone, so values and voice ride in its personality. */
export function joinPersonality({ manner, values, voice }: Personality): string {
  const parts = [manner, values && `${labels.values}: ${values}`, voice && `${labels.voice}: ${voice}`];
  return parts.filter(Boolean).join("\n\n");
}

/** A part that was since reworded in another app stays in the manner, and its stale copy is dropped. */
export function splitPersonality(text: string, copies: Omit<Personality, "manner">): Personality {
  const personality = { manner: text, values: "", voice: "" };
  for (const part of ["voice", "values"] as const) {
    const paragraph = `\n\n${labels[part]}: ${copies[part]}`;
    const padded = `\n\n${personality.manner}`;
    const at = copies[part] ? `${padded}\n`.lastIndexOf(`${paragraph}\n`) : -1;
    if (at < 0) continue;
    personality[part] = copies[part];
    personality.manner = (padded.slice(0, at) + padded.slice(at + paragraph.length)).replace(/^\n\n?/, "");
  }
  return personality;
}
