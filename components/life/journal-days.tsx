import type { JournalEntry } from "#contracts/life.ts";
import { JournalLine } from "./journal-line.tsx";
import { useWhen } from "./use-when.ts";

/** Journal entries in the order given, under the names of their days. */
export function JournalDays({ entries, onFollow }: { entries: JournalEntry[]; onFollow?(): void }) {
  const when = useWhen();
  const days = new Map<string, JournalEntry[]>();
  for (const entry of entries) {
    const day = when.day(entry.at);
    days.set(day, [...(days.get(day) ?? []), entry]);
  }
  return [...days].map(([day, lines]) => (
    <div key={day} className="space-y-2">
      <h3 className="font-serif text-muted">{day}</h3>
      <ol>
        {lines.map((entry, index) => (
          <JournalLine
            key={entry.id}
            entry={entry}
            showsWhy={entry.why !== lines[index - 1]?.why}
            onFollow={onFollow}
          />
        ))}
      </ol>
    </div>
  ));
}
