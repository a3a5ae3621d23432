import { useMutation } from "@tanstack/react-query";
import { Eraser, Flag, Globe, Pencil, Pin, PinOff } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { toast } from "sonner";
import { limits } from "#contracts/limits.ts";
import type { MemoryView } from "#contracts/memory.ts";
import { useTRPC } from "../api/client.ts";
import { useAgent } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { ForgetForm } from "./forget-form.tsx";
import { TextForm } from "./text-form.tsx";
import { useRefreshMemories } from "./use-refresh-memories.ts";

interface MemoryActionsProps {
  memory: MemoryView;
  reported: boolean;
  sharing: "possible" | "done" | "impossible";
  onForgotten(): void;
}

export function MemoryActions({ memory, reported, sharing, onForgotten }: MemoryActionsProps) {
  const t = useTranslations("memory");
  const common = useTranslations("common");
  const trpc = useTRPC().memory;
  const refresh = useRefreshMemories();
  const [form, setForm] = useState<"correct" | "forget" | "report" | "share">();
  const { id, own, pinned, text, version } = memory;
  const world = useAgent(memory.agentId)?.world.name ?? "";
  const close = () => setForm(undefined);
  const done = { onSuccess: () => refresh().then(close) };
  const pin = useMutation(trpc.pin.mutationOptions(done));
  const correct = useMutation(trpc.correct.mutationOptions(done));
  const report = useMutation(trpc.report.mutationOptions(done));
  const share = useMutation(trpc.share.mutationOptions(done));

  switch (form) {
    case "correct":
      return (
        <TextForm
          label={t("correctLabel")}
          initial={text ?? ""}
          maxLength={limits.factCharacters}
          action={common("save")}
          request={correct}
          onSubmit={(text) => correct.mutate({ id, text, version })}
          onCancel={close}
        />
      );
    case "report":
      return (
        <TextForm
          label={t("reportLabel")}
          hint={t("reportHint")}
          maxLength={limits.reasonCharacters}
          action={t("sendReport")}
          request={report}
          onSubmit={(reason) => report.mutate({ id, reason })}
          onCancel={close}
        />
      );
    case "forget":
      return <ForgetForm id={id} onCancel={close} onDone={() => refresh().then(onForgotten)} />;
    case "share":
      return (
        <div className="space-y-4">
          <p className="text-sm">{t("shareHint", { world })}</p>
          <ErrorNote error={share.error} />
          <div className="flex flex-wrap justify-end gap-2">
            <Button look="secondary" autoFocus onClick={close}>
              {common("cancel")}
            </Button>
            <Button
              busy={share.isPending}
              onClick={() => share.mutate({ id }, { onSuccess: () => toast(t("shared", { world })) })}
            >
              {t("share", { world })}
            </Button>
          </div>
        </div>
      );
  }

  const living = memory.standing !== "withdrawn";
  const button = { look: "secondary", small: true } as const;
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap gap-2">
        {own && living && memory.audience.type !== "world" && (
          <Button
            {...button}
            icon={pinned ? PinOff : Pin}
            onClick={() => pin.mutate({ id, pinned: !pinned })}
          >
            {t(pinned ? "unpin" : "pin")}
          </Button>
        )}
        {own && living && memory.kind !== "episodic" && memory.audience.type !== "world" && (
          <Button {...button} icon={Pencil} onClick={() => setForm("correct")}>
            {t("correct")}
          </Button>
        )}
        {sharing !== "impossible" && (
          <Button {...button} icon={Globe} disabled={sharing === "done"} onClick={() => setForm("share")}>
            {t(sharing === "done" ? "shared" : "share", { world })}
          </Button>
        )}
        {living && (
          <Button {...button} icon={Flag} disabled={reported} onClick={() => setForm("report")}>
            {t(reported ? "reported" : "report")}
          </Button>
        )}
        {own && text && (
          <Button {...button} icon={Eraser} onClick={() => setForm("forget")}>
            {t("forget")}
          </Button>
        )}
      </div>
      <ErrorNote error={pin.error} />
    </div>
  );
}
