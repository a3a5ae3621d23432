import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

export function Disclosure({
  summary,
  open,
  children,
}: {
  summary: string;
  open?: boolean;
  children: ReactNode;
}) {
  return (
    <details
      open={open}
      className="group/disclosure"
      // A browser cannot point at an invalid field that is folded away.
      onInvalid={(event) => {
        event.currentTarget.open = true;
      }}
    >
      <summary className="flex min-h-8 w-fit list-none items-center gap-1 rounded text-muted text-sm hover:text-ink">
        <ChevronRight className="size-4 transition group-open/disclosure:rotate-90" />
        {summary}
      </summary>
      <div className="space-y-4 pt-2">{children}</div>
    </details>
  );
}
