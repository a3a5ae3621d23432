import { CircleCheck } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ApiOutputs } from "../api/client.ts";

export type RouteTest = ApiOutputs["models"]["test"];

export function TestResult({ test }: { test: RouteTest }) {
  const t = useTranslations("models");
  const seconds = useFormatter().number(Math.max(0.1, test.firstTokenMs / 1000), {
    maximumFractionDigits: 1,
  });
  return (
    <div role="status" className="flex gap-2.5 rounded-2xl bg-success-tint p-3.5 text-sm">
      <CircleCheck className="mt-0.5 size-4 shrink-0 text-success" />
      <div className="min-w-0 space-y-1">
        <p className="font-medium">{t("testPassed", { seconds })}</p>
        {test.reply && <p className="wrap-anywhere line-clamp-3">{t("testReply", { reply: test.reply })}</p>}
      </div>
    </div>
  );
}
