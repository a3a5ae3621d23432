"use client";

import { useTranslations } from "next-intl";
import type { ComponentProps } from "react";
import { TitledPage } from "../shell/titled-page.tsx";
import { AgentMemories } from "./agent-memories.tsx";

export function MemoryScreen(props: ComponentProps<typeof AgentMemories>) {
  const t = useTranslations("memory");
  return (
    <TitledPage title={t("of", { name: props.agent.name })}>
      <AgentMemories {...props} />
    </TitledPage>
  );
}
