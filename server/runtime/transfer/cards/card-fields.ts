import { asObject, type JsonObject, setValueAt, valueAt, withDefaults } from "../documents/json-object.ts";

/** Each field of a V3 card that older cards keep at their top level, with the other names it goes by there. */
const topLevelNames: Record<string, string[]> = {
  name: ["char_name"],
  description: ["char_persona", "context"],
  personality: [],
  scenario: ["world_scenario"],
  first_mes: ["char_greeting", "greeting"],
  mes_example: ["example_dialogue"],
  creator_notes: ["creatorcomment"],
  system_prompt: [],
  post_history_instructions: [],
  alternate_greetings: [],
  tags: [],
  creator: [],
  character_version: [],
  nickname: [],
  character_book: [],
  extensions: [],
};

const required = {
  name: "",
  description: "",
  personality: "",
  scenario: "",
  first_mes: "",
  mes_example: "",
  creator_notes: "",
  system_prompt: "",
  post_history_instructions: "",
  alternate_greetings: [],
  group_only_greetings: [],
  tags: [],
  creator: "",
  character_version: "",
  extensions: {},
};

export const cardFieldNames = [...Object.entries(topLevelNames).flat(2), ...Object.keys(required)];

const namesOf = (field: string) => [field, ...(topLevelNames[field] ?? [])];

/** A name is not enough, because themes and presets have one too. */
export function isCard(document: JsonObject): boolean {
  if (String(document.spec).toLowerCase().startsWith("chara_card")) return true;
  const { name, ...others } = dataOf(document);
  if (name === undefined) return "first_mes" in others;
  return Object.keys(others).length > 0 || "char_name" in document || Object.keys(document).length === 1;
}

/** A card's fields under V3's names, whichever version it is. `data` beats the top level. */
export function dataOf(card: JsonObject): JsonObject {
  const data = { ...asObject(card.data) };
  for (const field of Object.keys(topLevelNames)) {
    const copies = namesOf(field).map((name) => card[name]);
    const value = data[field] ?? copies.find(Boolean) ?? copies.find((copy) => copy === "");
    if (value !== undefined) data[field] = value;
  }
  return data;
}

/** The card as V3, with all that it said before. */
export function toV3(card: JsonObject): JsonObject {
  const spec = { spec: "chara_card_v3", spec_version: "3.0" };
  const data = withDefaults(dataOf(card), required);
  return card.spec === spec.spec ? { ...spec, ...card, data } : { ...card, ...spec, data };
}

/** Sets a path within `data`, and every copy of it at the top level. */
export function setField(card: JsonObject, path: string, value: unknown): void {
  setValueAt(card, `data.${path}`, value);
  for (const copy of namesOf(path)) if (valueAt(card, copy) !== undefined) setValueAt(card, copy, value);
}
