import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { type MacroContext, readMacro } from "./read-macro.ts";

export type { MacroContext } from "./read-macro.ts";

const deepestNesting = 16;
// A macro may stand for a long text, and a card may repeat it as often as it likes.
const mostAddedCharacters = 2_000_000;
// No stored text holds a NUL, so it can mark where `{{trim}}` stood.
const trimMark = "\0";
// Of three braces in a row the outer one is text, as in `{{{char}}}`.
const delimiter = /\{\{(?!\{)|\}\}|<(?:bot|char|user)>/gi;

/** Expands inner macros first, in one pass. What a macro stands for is never read as a macro in its turn. */
export function expandMacros(text: string, context: MacroContext): string {
  const open: string[] = [];
  let current = "";
  let readTo = 0;
  let added = 0;
  for (const { 0: mark, index } of text.matchAll(delimiter)) {
    current += text.slice(readTo, index);
    readTo = index + mark.length;
    if (mark === "{{" && open.length < deepestNesting) {
      open.push(current);
      current = "";
    } else if (mark === "}}" && open.length > 0) {
      const value = /^\s*trim\s*$/i.test(current) ? trimMark : readMacro(current, context, { text, index });
      added += value?.length ?? 0;
      if (added > mostAddedCharacters) throw new WayfolkError("TOO_LARGE", because("macroTooLarge"));
      current = open.pop() + (value ?? `{{${current}}}`);
    } else if (mark.startsWith("<") && !context.bracesOnly)
      current += /user/i.test(mark) ? context.user : context.char;
    else current += mark;
  }
  if (readTo === 0) return text;
  const pieces = [...open, current + text.slice(readTo)].join("{{").split(trimMark);
  return pieces.map((piece, place) => withoutBreaks(piece, place > 0, place < pieces.length - 1)).join("");
}

function withoutBreaks(text: string, atStart: boolean, atEnd: boolean): string {
  let end = text.length;
  while (atEnd && /[\r\n]/.test(text[end - 1] ?? "")) end--;
  return atStart ? text.slice(0, end).replace(/^[\r\n]+/, "") : text.slice(0, end);
}
