import { useTranslations } from "next-intl";
import { Button, Spinner } from "./button.tsx";
import { LoadProblem } from "./load-problem.tsx";

interface PagedQuery {
  error: unknown;
  isPending: boolean;
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  refetch(): unknown;
  fetchNextPage(): unknown;
}

/** What follows a paged list: the wait, the error, the words for an empty list, or the way to more. */
export function ListEnd({ query, empty }: { query: PagedQuery; empty: string | false }) {
  const t = useTranslations("common");
  if (query.error) return <LoadProblem query={query} />;
  if (query.isPending) return <Spinner />;
  if (empty)
    return <p className="rounded-2xl border border-dashed p-5 text-center text-muted text-sm">{empty}</p>;
  return (
    query.hasNextPage && (
      <Button
        look="quiet"
        className="w-full"
        busy={query.isFetchingNextPage}
        onClick={() => query.fetchNextPage()}
      >
        {t("showMore")}
      </Button>
    )
  );
}
