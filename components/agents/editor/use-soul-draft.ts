import { useMemo, useState } from "react";
import type { Soul } from "#contracts/soul.ts";
import { fieldsOf, isSameValue, type SoulFields, type SoulValue, soulOf } from "#contracts/soul-fields.ts";
import { browserStorage } from "../../chat/state/browser-storage.ts";
import { useSession } from "../../shell/session.ts";

/** What was typed in a field, and what the saved Soul held there at the time. */
interface Typed {
  path: string;
  value: SoulValue;
  seen: SoulValue | undefined;
}

/** The saved Soul with what has been typed over it. That is kept in the browser until it is saved or discarded. */
export function useSoulDraft(agentId: string, savedSoul: Soul) {
  const storage = browserStorage(useSession().account.id, `soul:${agentId}`);
  const saved = useMemo(() => fieldsOf(savedSoul), [savedSoul]);
  const [typed, setTyped] = useState(() => storage.values().map((text): Typed => JSON.parse(text)));
  const changes = typed.filter(({ path, value }) => !isSameValue(value, saved[path]));
  const fields: SoulFields = {
    ...saved,
    ...Object.fromEntries(changes.map(({ path, value }) => [path, value])),
  };

  function put(path: string, next: Omit<Typed, "path"> | undefined): void {
    const entry = next && { path, ...next };
    storage.set(path, entry ? JSON.stringify(entry) : "");
    setTyped((all) => all.filter((other) => other.path !== path).concat(entry ?? []));
  }

  return {
    fields,
    saved,
    unsaved: changes.length > 0,
    /** The fields that someone else has saved since they were typed in here. */
    conflicts: changes.filter(({ path, seen }) => !isSameValue(seen, saved[path])).map(({ path }) => path),
    /** As it would be saved, without the lines that were left blank. */
    soul: () =>
      soulOf(
        Object.fromEntries(
          Object.entries(fields).map(([path, value]) => [
            path,
            Array.isArray(value) ? value.filter((line) => line.trim() !== "") : value,
          ]),
        ),
      ),
    set(path: string, value: SoulValue): void {
      const { seen } = changes.find((change) => change.path === path) ?? { seen: saved[path] };
      put(path, isSameValue(value, saved[path]) ? undefined : { value, seen });
    },
    resolve(path: string, keep: "mine" | "theirs"): void {
      const value = fields[path];
      put(path, keep === "mine" && value !== undefined ? { value, seen: saved[path] } : undefined);
    },
    /** Returns what undoes it. */
    discard(): () => void {
      for (const { path } of typed) put(path, undefined);
      return () => {
        for (const entry of typed) put(entry.path, entry);
      };
    },
    /** Call it on the draft that was sent. What was typed meanwhile stays, as a change to the new version. */
    markSaved(soul: Soul): void {
      const stored = fieldsOf(soul);
      setTyped((present) => {
        for (const { path } of typed) storage.set(path, "");
        const since = present.filter((entry) => !typed.includes(entry));
        const rebased = since.map((entry) =>
          changes.some(({ path }) => path === entry.path) ? { ...entry, seen: stored[entry.path] } : entry,
        );
        for (const entry of rebased) storage.set(entry.path, JSON.stringify(entry));
        return rebased;
      });
    },
  };
}

export type SoulDraft = ReturnType<typeof useSoulDraft>;
