/** The expression that a key written `/pattern/flags` stands for. Any other key is plain text. */
export function regexOf(key: string): RegExp | undefined {
  const [, pattern, flags] = /^\/(.+)\/([dgimsuvy]*)$/s.exec(key) ?? [];
  if (!pattern || /(?<!\\)\//.test(pattern)) return undefined;
  try {
    return new RegExp(pattern, flags);
  } catch {
    return undefined;
  }
}
