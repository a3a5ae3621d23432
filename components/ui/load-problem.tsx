import { useTranslations } from "next-intl";
import { Button } from "./button.tsx";
import { ErrorNote } from "./problem-note.tsx";

export function LoadProblem({ query }: { query: { error: unknown; refetch(): unknown } }) {
  const t = useTranslations("common");
  return (
    <ErrorNote error={query.error}>
      <Button look="secondary" small onClick={() => query.refetch()}>
        {t("tryAgain")}
      </Button>
    </ErrorNote>
  );
}
