import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { v7 as newId } from "uuid";
import type { AgentView } from "#contracts/agent-view.ts";
import type { HookView } from "#contracts/hook.ts";
import { type LifeScope, lifeLimits } from "#contracts/life.ts";
import { api } from "../api/client.ts";
import { useSession } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { draftTrigger, triggerOf } from "./trigger-draft.ts";
import { TriggerFields } from "./trigger-fields.tsx";
import { useRefreshLife } from "./use-refresh-life.ts";
import { minuteMs, wallClockOf } from "./wall-clock.ts";

interface PlanDialogProps {
  agent: AgentView;
  scope: LifeScope;
  /** The plan to move. Without one, it makes a new plan. */
  hook: HookView | undefined;
  onClose(): void;
}

export function PlanDialog({ agent, scope, hook, onClose }: PlanDialogProps) {
  const t = useTranslations("life.form");
  const common = useTranslations("common");
  const timeZone = useSession().account.timeZone ?? "UTC";
  const [id] = useState(() => newId());
  const { world } = agent;
  const readClock = (instant: Date) =>
    scope === "world"
      ? wallClockOf(new Date(instant.getTime() + world.utcOffsetMinutes * minuteMs), "UTC")
      : wallClockOf(instant, timeZone);
  const [draft, setDraft] = useState(() => draftTrigger(hook, readClock));
  const save = useMutation({
    async mutationFn(reason: string) {
      const trigger = triggerOf(draft);
      if (hook) await api.life.reschedule.mutate({ hookId: hook.id, trigger });
      else await api.life.plan.mutate({ id, agentId: agent.id, trigger, reason });
    },
    onSuccess: onClose,
    onSettled: useRefreshLife(),
  });
  return (
    <Dialog title={hook ? t("moveTitle") : t("newTitle", { name: agent.name })} onClose={onClose}>
      <Form onSubmit={(typed) => save.mutate(typed("reason"))}>
        {hook ? (
          <p className="wrap-anywhere text-muted">{hook.reason}</p>
        ) : (
          <TextField
            label={t("reason")}
            name="reason"
            placeholder={t("reasonExample")}
            maxLength={lifeLimits.reasonCharacters}
            autoComplete="off"
            required
          />
        )}
        <TriggerFields scope={scope} draft={draft} onChange={setDraft} />
        {scope === "world" && <p className="text-muted text-sm">{t("worldClock", { world: world.name })}</p>}
        <ErrorNote error={save.error} />
        <div className="flex justify-end gap-2">
          <Button look="secondary" onClick={onClose}>
            {common("cancel")}
          </Button>
          <Button
            type="submit"
            busy={save.isPending}
            disabled={draft.type === "weekly" && draft.days.length === 0}
          >
            {t(hook ? "move" : "plan")}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
