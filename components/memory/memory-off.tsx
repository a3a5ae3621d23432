import { useTranslations } from "next-intl";
import { Button } from "../ui/button.tsx";
import { useConsent } from "./use-consent.ts";

export function MemoryOff() {
  const t = useTranslations("memory");
  const consent = useConsent();
  return (
    <div className="flex flex-wrap items-center gap-3 rounded-2xl bg-tint p-4 text-sm">
      <p className="min-w-40 flex-1">{t("isOff")}</p>
      <Button small busy={consent.isPending} onClick={() => consent.mutate({ consents: true })}>
        {t("offer.yes")}
      </Button>
    </div>
  );
}
