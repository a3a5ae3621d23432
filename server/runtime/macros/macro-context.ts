import type { Account } from "#contracts/account.ts";
import type { SoulText } from "#contracts/soul.ts";
import { seededRandom } from "#platform";
import { expandMacros } from "./expand-macros.ts";
import type { MacroContext } from "./read-macro.ts";

export interface MacroScene {
  account: Pick<Account, "name" | "timeZone">;
  soul: SoulText;
  persona?: { name: string; description: string } | null;
  now: Date;
  /** The conversation's id, or whatever else should keep `{{pick}}` steady. */
  pickSeed: string;
  /** The id of the turn or message that the draws are for. */
  drawSeed: string;
  lastWroteAt?: Date;
}

/** What macros mean between one agent and one user, at one moment. */
export function macroContext({ account, soul, persona, drawSeed, ...rest }: MacroScene): MacroContext {
  const names: MacroContext = {
    ...rest,
    char: soul.nickname || soul.name,
    user: persona?.name ?? account.name,
    timeZone: account.timeZone ?? "UTC",
    random: seededRandom(drawSeed),
  };
  const fields = new Map([
    ["description", soul.description],
    ["personality", soul.manner],
    ["scenario", soul.scenario],
    ["persona", persona?.description ?? ""],
  ]);
  return {
    ...names,
    lookUp(name) {
      const text = fields.get(name);
      // With the names alone, so that a field cannot hold itself.
      return text && expandMacros(text, names);
    },
  };
}
