import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** A row of a list that opens. Its content is not rendered, and so fetches nothing, until then. */
export function FoldingRow({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="group/row flex w-full items-center gap-3 rounded-2xl px-4 py-3 text-start"
      >
        <ChevronRight className="size-4 shrink-0 text-muted transition group-aria-expanded/row:rotate-90" />
        {summary}
      </button>
      {open && <div className="space-y-4 px-4 pb-4">{children}</div>}
    </li>
  );
}
