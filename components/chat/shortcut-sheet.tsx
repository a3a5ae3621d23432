import { useTranslations } from "next-intl";
import { Dialog } from "../ui/dialog.tsx";
import { shortcuts } from "./use-shortcuts.ts";

export function ShortcutSheet({ onClose }: { onClose(): void }) {
  const t = useTranslations("loop.shortcuts");
  const onApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
  const caps: Record<string, string> = {
    Mod: onApple ? "⌘" : "Ctrl",
    Alt: onApple ? "⌥" : "Alt",
    Escape: "Esc",
    ArrowLeft: "←",
    ArrowRight: "→",
    ArrowUp: "↑",
  };
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <dl className="divide-y text-sm">
        {(Object.keys(shortcuts) as (keyof typeof shortcuts)[]).map((name) => (
          <div key={name} className="flex items-center justify-between gap-4 py-2">
            <dt>{t(name)}</dt>
            <dd className="flex shrink-0 gap-1">
              {shortcuts[name].split("+").map((key) => (
                <kbd
                  key={key}
                  className="min-w-7 rounded-lg border border-edge bg-card px-2 py-0.5 text-center font-sans capitalize"
                >
                  {caps[key] ?? key}
                </kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p className="pt-4 text-muted text-sm">{t("hint")}</p>
    </Dialog>
  );
}
