"use client";

import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { Spinner } from "../ui/button.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { EmbedderSettings } from "./embedder-settings.tsx";
import { EngineHealth } from "./engine-health.tsx";
import { Leftovers } from "./leftovers.tsx";
import { SubstrateChooser } from "./substrate-chooser.tsx";

const pollMs = 2000;

export function MemoryEngineSettings() {
  const t = useTranslations("memoryEngine");
  const { data: status, error } = useQuery(
    useTRPC().memoryEngine.status.queryOptions(undefined, { refetchInterval: pollMs }),
  );
  return (
    <>
      <Section title={t("title")} lead={t("lead")}>
        <ErrorNote error={error} />
        {!status && !error && <Spinner />}
        {status && (
          <>
            <EngineHealth status={status} />
            <SubstrateChooser inUse={status.substrate} />
          </>
        )}
      </Section>
      {status && status.leftovers.length > 0 && <Leftovers leftovers={status.leftovers} />}
      {status && <EmbedderSettings chosenId={status.embedderId} status={status.embedder} />}
    </>
  );
}
