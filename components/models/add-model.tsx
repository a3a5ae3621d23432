import { KeyRound, Server, Sprout } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useSession } from "../shell/session.ts";
import { ChoiceCards } from "../ui/choice-cards.tsx";
import { BuiltInModel } from "./built-in-model.tsx";
import { NewRouteForm } from "./new-route-form.tsx";
import type { RouteTest } from "./test-result.tsx";

const kinds = [
  { kind: "builtin", icon: Sprout },
  { kind: "local", icon: Server },
  { kind: "hosted", icon: KeyRound },
] as const;

export function AddModel({ onAdded }: { onAdded(test: RouteTest): void }) {
  const t = useTranslations("models");
  const isAdmin = useSession().account.role === "admin";
  const [chosen, setChosen] = useState<(typeof kinds)[number]["kind"]>(isAdmin ? "builtin" : "hosted");
  return (
    <div className="space-y-5">
      {/* The server's own hardware and network are the admin's alone. */}
      {isAdmin && (
        <ChoiceCards
          legend={t("kindLegend")}
          choices={kinds.map(({ kind, icon }) => ({ value: kind, icon, name: t(`kinds.${kind}.name`) }))}
          chosen={chosen}
          onChoose={setChosen}
        />
      )}
      <p className="text-muted text-sm">{t(`kinds.${chosen}.hint`)}</p>
      {chosen === "builtin" ? (
        <BuiltInModel onAdded={onAdded} />
      ) : (
        <NewRouteForm key={chosen} kind={chosen} onAdded={onAdded} />
      )}
    </div>
  );
}
