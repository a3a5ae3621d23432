import { useTranslations } from "next-intl";
import { useState } from "react";
import { type ApiOutputs, api } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { CapDialog } from "./cap-dialog.tsx";
import { useAmounts } from "./use-amounts.ts";

export type MemberWithUse = ApiOutputs["spending"]["admin"]["members"]["members"][number];

/** What a member has spent on the instance's keys, and the way to their cap. */
export function MemberCap({ member, onChanged }: { member: MemberWithUse; onChanged(): Promise<unknown> }) {
  const t = useTranslations("spending.admin");
  const { short, spent } = useAmounts();
  const [isEditing, setEditing] = useState(false);
  const { id: userId, name, cap, todayTokens, recentTokens, recentUsd } = member;
  const label = typeof cap === "number" ? t("ownCap", { tokens: short(cap) }) : t(`kinds.${cap ?? "none"}`);
  return (
    <div className="flex w-full items-center justify-between gap-3">
      <p className="text-muted text-sm">
        {recentTokens > 0
          ? t("use", { today: short(todayTokens), recent: spent({ tokens: recentTokens, usd: recentUsd }) })
          : t("noUse")}
      </p>
      <Button
        look="secondary"
        small
        aria-label={t("labelled", { label, name })}
        onClick={() => setEditing(true)}
      >
        {label}
      </Button>
      {isEditing && (
        <CapDialog
          title={t("capOf", { name })}
          cap={cap}
          offersDefault
          save={(dailyTokens) =>
            api.spending.admin.setMemberCap.mutate({ userId, dailyTokens }).then(onChanged)
          }
          onClose={() => setEditing(false)}
        />
      )}
    </div>
  );
}
