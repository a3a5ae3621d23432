import { seededRandom } from "#platform";
import { readTimeMacro, type TimeContext } from "./read-time-macro.ts";

export interface MacroContext extends TimeContext {
  char: string;
  user: string;
  /** Keeps `{{pick}}` the same throughout a conversation. */
  pickSeed: string;
  /** Draws for `{{random}}` and `{{roll}}`. */
  random(): number;
  /** Macros that stand for another text, such as `original` or `outlet::name`, by their lower-case names. */
  lookUp?(name: string): string | undefined;
  /** Whether the text is for the user's eyes, who is meant to see a `{{comment: …}}`. */
  forDisplay?: boolean;
  /** Leaves `<USER>`, `<BOT>` and `<CHAR>` alone, which in a typed message are more likely to be code. */
  bracesOnly?: boolean;
}

const mostDice = 1000;

/** What stands between a pair of double braces comes to this, or to undefined when it is not a macro. */
export function readMacro(
  body: string,
  context: MacroContext,
  where: { text: string; index: number },
): string | undefined {
  if (body.trimStart().startsWith("//")) return "";
  const [head = "", word = "", separator] = /^\s*([a-z_]+)\s*(::|:)?/i.exec(body) ?? [];
  const name = word.toLowerCase();
  const argument = body.slice(head.length);
  const choose = (random: () => number) => {
    const options = separator === "::" ? argument.split("::") : commaList(argument);
    return options[Math.floor(random() * options.length)];
  };
  if (!separator && !argument) {
    if (name === "char" || name === "user") return context[name];
    if (name === "newline") return "\n";
    if (name === "noop") return "";
  }
  if (separator) {
    if (name === "random") return choose(context.random);
    if (name === "pick") return choose(seededRandom(context.pickSeed, where.text.length, where.index, body));
    if (name === "hidden_key" || (name === "comment" && !context.forDisplay)) return "";
  }
  if (name === "roll") return rollDice(argument, context.random);
  return readTimeMacro(name, argument.trim(), context) ?? context.lookUp?.(body.trim().toLowerCase());
}

function commaList(list: string): string[] {
  return list.split(/(?<!\\),/).map((option) => option.replaceAll("\\,", ",").trim());
}

function rollDice(formula: string, random: () => number): string {
  const [, count, sides, bonus] =
    /^(?:(\d*)d)?(\d{1,9})([+-]\d{1,9})?$/i.exec(formula.replaceAll(" ", "")) ?? [];
  const dice = Number(count || 1);
  if (!Number(sides) || dice < 1 || dice > mostDice) return "";
  let total = Number(bonus ?? 0);
  for (let die = 0; die < dice; die++) total += 1 + Math.floor(random() * Number(sides));
  return String(total);
}
