import type { ReactNode } from "react";
import { BackToChats } from "./back-to-chats.tsx";

/** One scrolling column under a title. */
export function TitledPage({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="min-w-0 flex-1 overflow-y-auto [scrollbar-gutter:stable]">
      <div className="mx-auto max-w-2xl space-y-6 px-4 pt-4 pb-12 md:px-8 md:pt-12">
        <header className="flex items-center gap-1">
          <BackToChats />
          <h1 className="font-serif text-3xl">{title}</h1>
        </header>
        {children}
      </div>
    </div>
  );
}
