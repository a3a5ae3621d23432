import { cardTags } from "./card-tags.ts";

// These may have been cut short.
const unseen = /<style[\s\S]*?(<\/style>|$)|<!--[\s\S]*?(-->|$)|\{\{comment:[^}]*(\}\}|$)/gi;
// Any other, such as `<sigh>`, is prose.
const aTag = new RegExp(`</?(${cardTags.join("|")})([\\s/][^<>]*)?>`, "gi");
const aLink = /!?\[([^[\]]*)\]\([^()\s]*\)/g;
const emphasis = /\*(?!\w)|(?<!\w)\*/g;

/** A message, or a piece of one, on one line and without its marks, tags and asides. */
export function plainWords(text: string): string {
  const shown = text.replace(unseen, " ").replace(aTag, " ").replace(aLink, "$1");
  return shown.replace(emphasis, "").replace(/\s+/g, " ").trim();
}
