import { useTranslations } from "next-intl";
import { Button } from "../ui/button.tsx";
import { NoticeBar } from "../ui/notice-bar.tsx";
import type { ThreadState } from "./use-thread.ts";

export function WayBackNotice({ thread: { wayBackId, actions } }: { thread: ThreadState }) {
  const t = useTranslations("loop.otherBranch");
  if (!wayBackId) return null;
  return (
    <NoticeBar>
      {t("notice")}
      <Button look="secondary" small onClick={() => actions.goBack(wayBackId)}>
        {t("back")}
      </Button>
      <Button look="quiet" small onClick={actions.forgetWayBack}>
        {t("stay")}
      </Button>
    </NoticeBar>
  );
}
