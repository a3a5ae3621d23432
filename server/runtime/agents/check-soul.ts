import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { because } from "#contracts/reasons.ts";
import { type Soul, type SoulInput, soulSchema } from "#contracts/soul.ts";

export function checkSoul(input: SoulInput): Soul {
  const { data: soul, error } = soulSchema.safeParse(input);
  if (error) {
    const issues = error.issues.slice(0, 3).map(({ path, message }) => `${path.join(".")}: ${message}`);
    throw new WayfolkError("BAD_INPUT", issues.join("; "));
  }
  if (Buffer.byteLength(JSON.stringify(soul)) > limits.soulBytes) {
    throw new WayfolkError("TOO_LARGE", because("soulTooLarge", { size: limits.soulBytes / 2 ** 20 }));
  }
  return soul;
}
