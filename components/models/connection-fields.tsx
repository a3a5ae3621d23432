import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type Dispatch, type SetStateAction, useId } from "react";
import { providers, routeDefaults } from "#contracts/providers.ts";
import type { ModelListing, RouteSettings } from "#contracts/route.ts";
import { api } from "../api/client.ts";
import { useSession } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { CheckField, SelectField, TextField } from "../ui/field.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";

export interface RouteFieldsProps {
  settings: RouteSettings;
  onChange: Dispatch<SetStateAction<RouteSettings>>;
}

interface ConnectionFieldsProps extends RouteFieldsProps {
  apiKey: string;
  onKeyChange(apiKey: string): void;
  /** The saved route whose key applies while none is typed. */
  storedKeyRouteId?: string;
}

const verbatim = { autoComplete: "off", autoCapitalize: "none", spellCheck: false } as const;

export function ConnectionFields({
  settings,
  onChange,
  apiKey,
  onKeyChange,
  storedKeyRouteId,
}: ConnectionFieldsProps) {
  const t = useTranslations("models");
  const isAdmin = useSession().account.role === "admin";
  const { provider, baseUrl } = settings;
  const { kind } = providers[provider];

  const chooseModel = (model: string, listing?: ModelListing) =>
    onChange((current) => ({
      ...current,
      ...(listing?.contextTokens && routeDefaults(provider, baseUrl, listing.contextTokens)),
      ...(listing && { prices: listing.prices ?? {} }),
      model,
    }));
  const discover = useMutation({
    mutationFn: () =>
      api.models.discover.mutate({
        provider,
        baseUrl,
        apiKey: apiKey || undefined,
        routeId: storedKeyRouteId,
      }),
    onSuccess([only, ...others]) {
      if (only && others.length === 0 && !settings.model) chooseModel(only.id, only);
    },
  });

  return (
    <>
      {kind === "local" && (
        <TextField
          {...verbatim}
          label={t("address")}
          value={baseUrl}
          placeholder="https://example.com/v1"
          inputMode="url"
          required
          onChange={({ target: { value } }) =>
            // What suits a server nearby does not suit one that bills by the token.
            onChange({
              ...settings,
              ...(provider === "custom" && !settings.model && routeDefaults(provider, value)),
              baseUrl: value,
            })
          }
        />
      )}
      {kind !== "builtin" && (
        <>
          <TextField
            {...verbatim}
            label={t(kind === "hosted" ? "key" : "keyIfAny")}
            hint={t(storedKeyRouteId ? "keyKept" : "keyHint")}
            type="password"
            // Keeps a password manager from filling in the account's own password.
            autoComplete="new-password"
            value={apiKey}
            required={kind === "hosted" && !storedKeyRouteId}
            onChange={(event) => onKeyChange(event.target.value)}
          />
          <ModelField
            model={settings.model}
            found={discover.data}
            finding={discover.isPending}
            onFind={() => discover.mutate()}
            onChange={(model) =>
              chooseModel(
                model,
                discover.data?.find(({ id }) => id === model),
              )
            }
          />
          <ErrorNote error={discover.error} />
        </>
      )}
      {isAdmin && (
        <CheckField
          label={t("share")}
          hint={t(kind === "hosted" || apiKey ? "shareKeyHint" : "shareHint")}
          checked={settings.shared}
          onChange={(event) => onChange({ ...settings, shared: event.target.checked })}
        />
      )}
    </>
  );
}

interface ModelFieldProps {
  model: string;
  found: ModelListing[] | undefined;
  finding: boolean;
  onFind(): void;
  onChange(model: string): void;
}

const mostInMenu = 30;

/** A name to type, until the server has listed its models: then a menu, or for a long list a search. */
function ModelField({ model, found, finding, onFind, onChange }: ModelFieldProps) {
  const t = useTranslations("models");
  const listId = useId();
  const ids = found?.map(({ id }) => id) ?? [];
  const field = {
    label: t("model"),
    hint: found && t("found", { count: ids.length }),
    value: model,
    required: true,
    action: (
      <Button look="secondary" busy={finding} onClick={onFind}>
        {t("find")}
      </Button>
    ),
  };
  if (ids.length > 0 && ids.length <= mostInMenu) {
    const options = [...new Set([model, ...ids])].sort().map((id) => [id, id || t("pick")] as const);
    return <SelectField {...field} options={options} onChange={onChange} />;
  }
  return (
    <>
      <TextField {...field} {...verbatim} list={listId} onChange={(event) => onChange(event.target.value)} />
      <datalist id={listId}>
        {ids.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </>
  );
}
