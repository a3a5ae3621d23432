import { createTranslator } from "next-intl";
import { describe, expect, test } from "vitest";
import { errorCatalog } from "#contracts/errors.ts";
import { locales } from "#contracts/locale.ts";
import { reasons } from "#contracts/reasons.ts";
import en from "../../messages/en.json" with { type: "json" };

type Messages = { [key: string]: string | Messages };

const flatten = (messages: Messages, prefix = ""): [key: string, text: string][] =>
  Object.entries(messages).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );

const argumentsIn = (text: string) => [...new Set(text.match(/(?<=\{)\w+(?=[,}])/g))].sort();
const tagsIn = (text: string) => [...new Set(text.match(/(?<=<\/)\w+(?=>)/g))].sort();
const shapeOf = (messages: Messages) =>
  Object.fromEntries(flatten(messages).map(([key, text]) => [key, [argumentsIn(text), tagsIn(text)]]));

describe.each(locales)("%s", async (locale) => {
  const { default: messages } = await import(`../../messages/${locale}.json`);

  test("has the keys of English, each with the same arguments", () => {
    expect(shapeOf(messages)).toEqual(shapeOf(locale === "en" ? en : { ...en, reasons }));
  });

  test("words every error code, and no other", () => {
    expect(Object.keys(messages.errors).sort()).toEqual([...Object.keys(errorCatalog), "OFFLINE"].sort());
  });

  test("has no message that is empty or cannot be formatted", () => {
    const faults: string[] = [];
    const t = createTranslator({ locale, messages, onError: ({ message }) => faults.push(message) });
    for (const [key, text] of flatten(messages)) {
      const values = [
        ...argumentsIn(text).map((name) => [name, 2]),
        ...tagsIn(text).map((tag) => [tag, String]),
      ];
      if (!t.markup(key, Object.fromEntries(values))) faults.push(key);
    }
    expect(faults).toEqual([]);
  });
});
