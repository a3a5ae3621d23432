import { useFormatter, useTranslations } from "next-intl";
import { useGlance } from "./use-glance.ts";

/** What the agent is doing, as in "at the shop until 6:00 PM". */
export function useStatus(conversationId: string): string | undefined {
  const t = useTranslations("life");
  const format = useFormatter();
  const status = useGlance(conversationId)?.status;
  if (!status) return undefined;
  const time = format.dateTime(new Date(status.until), { timeStyle: "short" });
  return t("status", { activity: status.activity, time });
}
