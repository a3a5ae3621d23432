import type { ReactNode } from "react";

/** A line above a thread, with its buttons. */
export function NoticeBar({ children }: { children: ReactNode }) {
  return (
    <div
      role="status"
      className="flex flex-wrap items-center justify-center gap-x-3 gap-y-1.5 bg-tint px-4 py-2 text-sm"
    >
      {children}
    </div>
  );
}
