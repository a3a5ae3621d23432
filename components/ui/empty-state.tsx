import type { ReactNode } from "react";

export function EmptyState({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string;
  children?: ReactNode;
}) {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center gap-3 p-6 text-center">
      <img src="/icon.svg" alt="" className="size-11" />
      <h1 className="font-serif text-xl">{title}</h1>
      {hint && <p className="text-muted text-sm">{hint}</p>}
      {children}
    </div>
  );
}
