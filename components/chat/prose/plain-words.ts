const marks = /\*|<style[\s\S]*?(<\/style>|$)|<\/?[a-z][^<>]*(>|$)|\{\{comment:[^}]*(\}\}|$)/gi;

/** A message, or a piece of one, without its marks, tags and asides. */
export const plainWords = (text: string) => text.replaceAll(marks, "").trim();
