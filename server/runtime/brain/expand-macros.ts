export interface Names {
  char: string;
  user: string;
}

export function expandMacros(text: string, names: Names): string {
  // A function, because a replacement string would give meaning to a `$` in a name.
  return text.replace(
    /\{\{(char|user)\}\}/gi,
    (_, macro: string) => names[macro.toLowerCase() as keyof Names],
  );
}
