import { RegExpValidator } from "@eslint-community/regexpp";

// V8's own parser builds every character class as it goes, which takes far longer than reading the key.
const validator = new RegExpValidator();

/** Whether a key is a valid expression, written `/pattern/flags`. Any other key is plain text. */
export function isRegexKey(key: string): boolean {
  const [, pattern] = /^\/(.+)\/[a-z]*$/s.exec(key) ?? [];
  if (!pattern || /(?<!\\)\//.test(pattern)) return false;
  try {
    validator.validateLiteral(key);
    return true;
  } catch {
    return false;
  }
}
