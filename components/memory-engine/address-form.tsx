import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useTRPC } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { StateNote } from "./state-note.tsx";
import { useConfigureEngine } from "./use-engine.ts";

export function AddressForm({ saved }: { saved: { url: string; hasKey: boolean } | undefined }) {
  const t = useTranslations("memoryEngine");
  const [url, setUrl] = useState(saved?.url ?? "");
  const [key, setKey] = useState("");
  const test = useMutation(useTRPC().memoryEngine.test.mutationOptions());
  const configure = useConfigureEngine();
  const address = { url, key: key || undefined };
  const isSaved = saved?.url === url;

  function clearOutcome() {
    test.reset();
    configure.reset();
  }

  function save() {
    clearOutcome();
    configure.mutate({ substrate: { kind: "remote", ...address } }, { onSuccess: () => setKey("") });
  }

  return (
    <Form onSubmit={save} onChange={clearOutcome}>
      <TextField
        label={t("address.url")}
        type="url"
        placeholder="http://localhost:8888"
        value={url}
        onChange={(event) => setUrl(event.target.value)}
        spellCheck={false}
        autoCapitalize="none"
        required
      />
      <TextField
        label={t("address.key")}
        hint={t(isSaved && saved.hasKey ? "address.keyKept" : "address.keyHint")}
        type="password"
        autoComplete="new-password"
        value={key}
        onChange={(event) => setKey(event.target.value)}
      />
      <ErrorNote error={test.error ?? configure.error} />
      {test.data && <StateNote tone="well" title={t("address.testPassed", test.data)} />}
      <div className="flex flex-wrap gap-2">
        <Button type="submit" busy={configure.isPending} disabled={isSaved && !key}>
          {t(isSaved ? "address.saveKey" : "kinds.remote.use")}
        </Button>
        <Button
          look="secondary"
          busy={test.isPending}
          disabled={!url}
          onClick={() => {
            clearOutcome();
            test.mutate(address);
          }}
        >
          {t("address.test")}
        </Button>
      </div>
    </Form>
  );
}
