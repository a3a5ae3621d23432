/** Apart from the schemas, so that a form can list these without loading Zod. */
export const lorePositions = [
  "beforeCharacter",
  "afterCharacter",
  "aboveNote",
  "belowNote",
  "inHistory",
  "beforeExamples",
  "afterExamples",
  "outlet",
] as const;
