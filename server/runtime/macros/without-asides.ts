/** A message keeps its `{{comment: …}}` for the reader. No model reads it. */
export function withoutAsides(text: string): string {
  return text.replace(/\{\{\s*comment\s*:(?:(?!\{\{|\}\}).)*\}\}/gis, "");
}
