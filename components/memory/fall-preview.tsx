import { useTranslations } from "next-intl";
import type { FallView } from "#contracts/memory.ts";
import { Disclosure } from "../ui/disclosure.tsx";
import { MemoryRows, type ShownMemory } from "./memory-card.tsx";

/** All that would go with a record. */
export function FallPreview({
  fall: { memories, memoryCount, summaryCount },
}: {
  fall: FallView<ShownMemory>;
}) {
  const t = useTranslations("memory.fall");
  return (
    <div className="space-y-2 text-sm">
      <p>
        {t("memories", { count: memoryCount })} {summaryCount > 0 && t("summaries", { count: summaryCount })}
      </p>
      {memoryCount > 0 && (
        <Disclosure summary={t("list")} open={memoryCount <= 4}>
          <MemoryRows memories={memories} />
          {memoryCount > memories.length && (
            <p className="text-muted">{t("more", { count: memoryCount - memories.length })}</p>
          )}
        </Disclosure>
      )}
    </div>
  );
}
