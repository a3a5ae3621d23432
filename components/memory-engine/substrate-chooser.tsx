import { Globe, House, Server } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { EngineStatus } from "#contracts/memory-engine.ts";
import { Button } from "../ui/button.tsx";
import { ChoiceCards } from "../ui/choice-cards.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { AddressForm } from "./address-form.tsx";
import { useConfigureEngine } from "./use-engine.ts";

const kinds = [
  { value: "builtIn", icon: House },
  { value: "supervised", icon: Server },
  { value: "remote", icon: Globe },
] as const;

export function SubstrateChooser({ inUse }: { inUse: EngineStatus["substrate"] }) {
  const t = useTranslations("memoryEngine");
  const [kind, setKind] = useState(inUse.kind);
  const configure = useConfigureEngine();
  const isChange = kind !== inUse.kind;
  return (
    <>
      <ChoiceCards
        legend={t("kindLegend")}
        choices={kinds.map((each) => ({ ...each, name: t(`kinds.${each.value}.name`) }))}
        chosen={kind}
        onChoose={setKind}
      />
      <p className="text-muted text-sm">{t(`kinds.${kind}.hint`)}</p>
      {isChange && inUse.kind !== "builtIn" && <p className="text-sm">{t("leavingHint")}</p>}
      {kind === "remote" && <AddressForm saved={inUse.kind === "remote" ? inUse : undefined} />}
      {kind !== "remote" && isChange && (
        <>
          <ErrorNote error={configure.error} />
          <Button busy={configure.isPending} onClick={() => configure.mutate({ substrate: { kind } })}>
            {t(`kinds.${kind}.use`)}
          </Button>
        </>
      )}
    </>
  );
}
