import type { LorePosition } from "#contracts/lore.ts";
import type { PromptRole } from "#contracts/note.ts";

const present = () => true;
const count = (value: string) => (/^-?\d{1,9}$/.test(value) ? Math.max(0, Number(value)) : undefined);
const list = (value: string) => (value ? value.split(",") : undefined);
const oneOf = <Value>(choices: Record<string, Value>) => {
  const byName = new Map(Object.entries(choices));
  return (value: string) => byName.get(value.toLowerCase());
};

/** How each decorator's value is read. One that reads as undefined is unsupported, like one that is not here. */
const readers = {
  activate: present,
  dont_activate: present,
  activate_only_after: count,
  activate_only_every: (value: string) => count(value) || undefined,
  keep_activate_after_match: present,
  dont_activate_after_match: present,
  additional_keys: list,
  exclude_keys: list,
  scan_depth: count,
  is_greeting: count,
  depth: count,
  reverse_depth: count,
  role: oneOf<PromptRole>({ system: "system", user: "user", assistant: "agent" }),
  position: oneOf<LorePosition>({
    before_desc: "beforeCharacter",
    after_desc: "afterCharacter",
    personality: "afterCharacter",
    scenario: "afterCharacter",
  }),
};
type Name = keyof typeof readers;
export type Decorators = { [Each in Name]?: ReturnType<(typeof readers)[Each]> };

const noDecorators: Decorators = Object.freeze({});

/** Parts an entry's content into its leading `@@name value` lines and the text after them. */
export function readDecorators(content: string): { decorators: Decorators; body: string } {
  const text = content.trimStart();
  if (!text.startsWith("@@")) return { decorators: noDecorators, body: content };
  const decorators: Record<string, unknown> = {};
  let readTo = 0;
  let wantsFallback = false;
  for (const [line, marks, name = "", value = ""] of text.matchAll(/(@@@?)(\w+)(.*)\s*/gy)) {
    readTo += line.length;
    if (marks === "@@@" && !wantsFallback) continue;
    const read = Object.hasOwn(readers, name) ? readers[name as Name](value.trim()) : undefined;
    wantsFallback = read === undefined;
    if (!wantsFallback) decorators[name] ??= read;
  }
  return { decorators, body: text.slice(readTo) };
}
