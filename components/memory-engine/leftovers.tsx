import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { Leftover } from "#contracts/memory-engine.ts";
import { useTRPC } from "../api/client.ts";
import { Row, Rows, Section } from "../settings/section.tsx";
import { Spinner } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { useErrorToast } from "../ui/problem-note.tsx";
import { useRefreshEngine } from "./use-engine.ts";

export function Leftovers({ leftovers }: { leftovers: Leftover[] }) {
  const t = useTranslations("memoryEngine.leftovers");
  const wordError = useTranslations("errors");
  const abandon = useMutation(
    useTRPC().memoryEngine.abandon.mutationOptions({
      onSuccess: useRefreshEngine(),
      onError: useErrorToast(),
    }),
  );
  return (
    <Section title={t("title")} lead={t("lead")}>
      <Rows>
        {leftovers.map(({ id, url, bankPrefix, failure }) => (
          <Row
            key={id}
            title={url ?? t("supervised")}
            detail={failure ? t("stuck", { cause: wordError(failure.code) }) : t("deleting")}
          >
            {!failure && <Spinner />}
            {failure && url && (
              <ConfirmButton
                label={t("abandon")}
                question={t("abandonQuestion")}
                consequence={t("abandonHint", { bankPrefix })}
                onConfirm={() => abandon.mutate({ id })}
              />
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
