import { useTranslations } from "next-intl";
import { useState } from "react";
import { providerIds, providers } from "#contracts/providers.ts";
import { useSession } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { SelectField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { AdvancedFields } from "./advanced-fields.tsx";
import { ConnectionFields } from "./connection-fields.tsx";
import { named, newRoute } from "./new-route.ts";
import type { RouteTest } from "./test-result.tsx";
import { useAddRoute } from "./use-add-route.ts";

export function NewRouteForm({
  kind,
  onAdded,
}: {
  kind: "local" | "hosted";
  onAdded(test: RouteTest): void;
}) {
  const t = useTranslations();
  const isAdmin = useSession().account.role === "admin";
  const presets = providerIds.filter((id) => providers[id].kind === kind && id !== "custom");
  const [settings, setSettings] = useState(() => newRoute(presets[0] ?? "custom", isAdmin));
  const [apiKey, setApiKey] = useState("");
  const add = useAddRoute(onAdded);
  return (
    <Form onSubmit={() => add.start({ settings: named(settings), apiKey })}>
      <SelectField
        label={t(kind === "local" ? "models.server" : "models.provider")}
        value={settings.provider}
        options={[...presets.map((id) => [id, providers[id].label] as const), ["custom", t("models.other")]]}
        onChange={(provider) => {
          setSettings(newRoute(provider, isAdmin));
          // One provider's key must not be sent to the next.
          setApiKey("");
        }}
      />
      <ConnectionFields
        key={settings.provider}
        settings={settings}
        onChange={setSettings}
        apiKey={apiKey}
        onKeyChange={setApiKey}
      />
      <AdvancedFields settings={settings} onChange={setSettings} />
      <ErrorNote error={add.error} />
      <div className="flex gap-2">
        <Button type="submit" className="flex-1" busy={add.isPending}>
          {t(add.isPending ? "models.testing" : "models.testAndUse")}
        </Button>
        {add.isPending && (
          <Button look="secondary" onClick={add.cancel}>
            {t("common.cancel")}
          </Button>
        )}
      </div>
    </Form>
  );
}
