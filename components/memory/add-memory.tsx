import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { v7 as newId } from "uuid";
import { limits } from "#contracts/limits.ts";
import { useTRPC } from "../api/client.ts";
import { useSession } from "../shell/session.ts";
import { Dialog } from "../ui/dialog.tsx";
import { SelectField } from "../ui/field.tsx";
import { TextForm } from "./text-form.tsx";
import { useRefreshMemories } from "./use-refresh-memories.ts";

const confidences = ["0.3", "0.6", "0.9"] as const;
const confidenceNames = { "0.3": "hunch", "0.6": "likely", "0.9": "sure" } as const;

interface AddMemoryProps {
  agent: { id: string; name: string };
  conversationId?: string;
  asBelief: boolean;
  onClose(): void;
}

export function AddMemory({
  agent: { id: agentId, name },
  conversationId,
  asBelief,
  onClose,
}: AddMemoryProps) {
  const t = useTranslations("memory.add");
  const trpc = useTRPC();
  const refresh = useRefreshMemories();
  const { account } = useSession();
  const [id] = useState(() => newId());
  const [sureness, setSureness] = useState<(typeof confidences)[number]>("0.6");
  const add = useMutation(trpc.memory.add.mutationOptions({ onSuccess: () => refresh().then(onClose) }));
  const usual = useQuery(trpc.personas.list.queryOptions()).data?.find(({ isDefault }) => isDefault);
  return (
    <Dialog title={t(asBelief ? "belief" : "fact")} onClose={onClose}>
      <TextForm
        label={t(asBelief ? "beliefLabel" : "factLabel", { name })}
        hint={conversationId ? t("hintHere") : t("hint", { user: usual?.name ?? account.name })}
        maxLength={limits.factCharacters}
        action={t("save")}
        request={add}
        onSubmit={(text) =>
          add.mutate({
            id,
            agentId,
            conversationId,
            text,
            confidence: asBelief ? Number(sureness) : undefined,
          })
        }
        onCancel={onClose}
      >
        {asBelief && (
          <SelectField
            label={t("confidence", { name })}
            value={sureness}
            options={confidences.map((value) => [value, t(confidenceNames[value])] as const)}
            onChange={setSureness}
          />
        )}
      </TextForm>
    </Dialog>
  );
}
