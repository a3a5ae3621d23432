import type { ReactNode } from "react";

export function Section({ title, lead, children }: { title: string; lead?: string; children: ReactNode }) {
  return (
    <section className="space-y-4">
      <div className="space-y-1">
        <h2 className="font-serif text-xl">{title}</h2>
        {lead && <p className="text-muted text-sm">{lead}</p>}
      </div>
      {children}
    </section>
  );
}

/** `empty` stands in for a list that is known to have no rows. */
export function Rows({ empty, children }: { empty?: string; children: ReactNode[] | undefined }) {
  if (!children?.length) {
    return (
      children &&
      empty && <p className="rounded-2xl border border-dashed p-5 text-center text-muted text-sm">{empty}</p>
    );
  }
  return <ul className="divide-y rounded-2xl border bg-card">{children}</ul>;
}

interface RowProps {
  title: string;
  detail?: string;
  /** A further line, as wide as the row. */
  below?: ReactNode;
  children: ReactNode;
}

/** `children` are the row's controls. */
export function Row({ title, detail, below, children }: RowProps) {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3">
      <div className="min-w-36 flex-1">
        <p className="wrap-anywhere font-medium">{title}</p>
        {detail && <p className="wrap-anywhere text-muted text-sm">{detail}</p>}
      </div>
      <div className="flex items-center gap-1">{children}</div>
      {below}
    </li>
  );
}
