/** One person's corner of this browser's storage. Storage that is full or blocked must not stop them typing. */
export function browserStorage(userId: string, topic: "draft" | "outbox" | "wayBack" | `soul:${string}`) {
  const prefix = `wayfolk:${userId}:${topic}:`;
  function attempt<Result>(use: () => Result): Result | undefined {
    try {
      return use();
    } catch {
      return undefined;
    }
  }
  return {
    get: (key: string) => attempt(() => localStorage.getItem(prefix + key)) ?? "",
    /** An empty value removes the key. */
    set: (key: string, value: string) =>
      attempt(() =>
        value ? localStorage.setItem(prefix + key, value) : localStorage.removeItem(prefix + key),
      ),
    /** In the order of their keys. */
    values: (): string[] =>
      attempt(() =>
        Object.keys(localStorage)
          .filter((key) => key.startsWith(prefix))
          .sort()
          .map((key) => localStorage.getItem(key) ?? ""),
      ) ?? [],
  };
}

export type BrowserStorage = ReturnType<typeof browserStorage>;
