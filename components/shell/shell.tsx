"use client";

import clsx from "clsx";
import dynamic from "next/dynamic";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { usePreloadedLibrary } from "../agents/use-library.ts";
import { DropTarget } from "../transfer/drop-target.tsx";
import { Spinner } from "../ui/button.tsx";
import { useSession } from "./session.ts";
import { Sidebar } from "./sidebar.tsx";
import { useUnreadTitle } from "./use-unread-title.ts";

const JumpPalette = dynamic(() => import("./jump-palette.tsx").then((module) => module.JumpPalette));

export function Shell({ children }: { children: ReactNode }) {
  const t = useTranslations("shell");
  const { connected } = useSession();
  const [jumping, setJumping] = useState(false);
  // A phone has room for one column: the list at /chat, and the page everywhere else.
  const onList = usePathname() === "/chat";
  usePreloadedLibrary();
  useUnreadTitle();

  useEffect(() => {
    const jumpOnShortcut = (event: KeyboardEvent) => {
      if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setJumping((open) => !open);
    };
    addEventListener("keydown", jumpOnShortcut);
    return () => removeEventListener("keydown", jumpOnShortcut);
  }, []);

  return (
    <div className="flex h-dvh flex-col">
      {!connected && (
        <p role="status" className="flex items-center justify-center gap-2 bg-tint px-4 py-1.5 text-sm">
          <Spinner />
          {t("reconnecting")}
        </p>
      )}
      <div className="flex min-h-0 flex-1">
        <Sidebar className={onList ? "flex" : "hidden md:flex"} onJump={() => setJumping(true)} />
        <main className="flex min-w-0 flex-1">
          {onList && <h1 className="sr-only md:hidden">{t("chats")}</h1>}
          <div className={clsx("min-w-0 flex-1", onList ? "hidden md:flex" : "flex")}>{children}</div>
        </main>
      </div>
      <DropTarget />
      {jumping && <JumpPalette onClose={() => setJumping(false)} />}
    </div>
  );
}
