import { Camera } from "lucide-react";
import { useTranslations } from "next-intl";
import { useRef } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { type Failure, WayfolkError } from "#contracts/errors.ts";
import { IconButton, Spinner } from "../../ui/button.tsx";
import { useAgentChange } from "../use-agent-change.ts";

async function uploadPortrait(agentId: string, picture: File): Promise<void> {
  const response = await fetch(`/api/portraits/${agentId}`, { method: "PUT", body: picture });
  if (response.ok) return;
  const { failure }: { failure: Failure } = await response.json();
  throw new WayfolkError(failure.code, failure);
}

export function PortraitPicker({ agent }: { agent: AgentView }) {
  const t = useTranslations("editor.portrait");
  const input = useRef<HTMLInputElement>(null);
  const upload = useAgentChange((picture: File) => uploadPortrait(agent.id, picture));
  return (
    <>
      <IconButton
        icon={Camera}
        look="secondary"
        small
        label={t("change")}
        disabled={upload.isPending}
        className="absolute -end-1 -bottom-1"
        onClick={() => input.current?.click()}
      />
      {upload.isPending && (
        <span className="absolute inset-0 grid place-items-center rounded-full bg-card/70">
          <Spinner />
        </span>
      )}
      <input
        ref={input}
        type="file"
        accept="image/png,image/jpeg,image/webp,image/gif,image/avif"
        hidden
        onChange={({ target }) => {
          const picture = target.files?.[0];
          if (picture) upload.mutate(picture);
          target.value = "";
        }}
      />
    </>
  );
}
