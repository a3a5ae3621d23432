import { useTranslations } from "next-intl";
import type { FallView } from "#contracts/memory.ts";
import { MemoryRows, type ShownMemory } from "./memory-card.tsx";

/** All that would go with a record. */
export function FallPreview({ fall: { memories, memoryCount, summaryCount } }: { fall: FallView<ShownMemory> }) {
  const t = useTranslations("memory.fall");
  return (
    <div className="space-y-2 text-sm">
      <p>
        {t("memories", { count: memoryCount })} {summaryCount > 0 && t("summaries", { count: summaryCount })}
      </p>
      {memoryCount > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section aria-label={t("list")} tabIndex={0} className="max-h-64 space-y-2 overflow-y-auto rounded-2xl">
          <MemoryRows memories={memories} />
          {memoryCount > memories.length && <p className="text-muted">{t("more", { count: memoryCount - memories.length })}</p>}
        </section>
      )}
    </div>
  );
}
