import { useTranslations } from "next-intl";
import type { UnfinishedKey } from "#contracts/lore.ts";

export function SlowKeys({ keys, onOpen }: { keys: UnfinishedKey[]; onOpen(entryId: string): void }) {
  const t = useTranslations("lore");
  if (keys.length === 0) return null;
  return (
    <div className="space-y-1.5 rounded-2xl bg-danger-tint p-3.5 text-sm">
      <p>{t("slowKeys.lead", { count: keys.length })}</p>
      <ul className="max-h-28 overflow-y-auto">
        {keys.map(({ entryId, title, key, reason }) => (
          <li key={entryId + key}>
            <button
              type="button"
              className="wrap-anywhere min-h-6 text-start -outline-offset-2 hover:underline"
              onClick={() => onOpen(entryId)}
            >
              {t.rich(`slowKeys.${reason}`, {
                key,
                title,
                code: (text) => <code className="font-mono">{text}</code>,
              })}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
