import clsx from "clsx";
import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { IconButton } from "./button.tsx";

const placements = {
  center: "inset-x-3 top-[6dvh] mx-auto max-h-[88dvh] max-w-xl rounded-3xl border",
  side: "inset-y-0 end-0 w-[min(20rem,88vw)] border-s",
};

interface DialogProps {
  title: string;
  onClose(): void;
  placement?: keyof typeof placements;
  /** The content fills the dialog, and the title is for screen readers only. */
  bare?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, placement = "center", bare, children }: DialogProps) {
  const t = useTranslations("common");
  const contentRef = useRef<HTMLDivElement>(null);
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-20 bg-scrim" />
        <Radix.Content
          ref={contentRef}
          aria-describedby={undefined}
          // A side panel is for reading, so it opens at its top and not at its first control.
          onOpenAutoFocus={(event) => {
            if (placement !== "side") return;
            event.preventDefault();
            contentRef.current?.focus();
          }}
          // Radix returns the focus only to a trigger of its own. A screen that has taken it since keeps it.
          onCloseAutoFocus={() => {
            if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
          }}
          // A form must survive a stray click beside it, and the Escape that cancels an input method.
          onInteractOutside={(event) => bare || event.preventDefault()}
          onEscapeKeyDown={(event) => event.isComposing && event.preventDefault()}
          className={clsx(
            "fixed z-20 animate-arrive overflow-y-auto bg-paper shadow-2xl outline-none",
            placements[placement],
            !bare && "p-5 sm:p-7",
          )}
        >
          <Radix.Title className={bare ? "sr-only" : "mb-5 pe-10 font-serif text-2xl"}>{title}</Radix.Title>
          {children}
          <Radix.Close asChild>
            <IconButton icon={X} label={t("close")} look="secondary" small className="absolute end-3 top-3" />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
