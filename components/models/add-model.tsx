import { KeyRound, Server, Sprout } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useSession } from "../shell/session.ts";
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
        <fieldset className="grid grid-cols-3 gap-2">
          <legend className="sr-only">{t("kindLegend")}</legend>
          {kinds.map(({ kind, icon: Icon }) => (
            <label
              key={kind}
              className="relative flex flex-col items-center gap-1.5 rounded-2xl border border-edge bg-card px-1 py-3.5 text-center font-medium text-sm outline-accent outline-offset-2 has-checked:border-accent has-checked:bg-tint has-focus-visible:outline-2"
            >
              <input
                type="radio"
                name="kind"
                className="absolute inset-0 size-full cursor-pointer opacity-0"
                checked={chosen === kind}
                onChange={() => setChosen(kind)}
              />
              <Icon className="size-5 text-accent" />
              {t(`kinds.${kind}.name`)}
            </label>
          ))}
        </fieldset>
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
