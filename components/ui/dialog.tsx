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
  const closeRef = useRef<HTMLButtonElement>(null);
  const hasEdits = useRef(false);
  const [opener] = useState(() => globalThis.document?.activeElement);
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
          onInput={({ target }) => {
            hasEdits.current ||= (target as Element).closest("form") !== null;
          }}
          // Once it holds edits, the first Escape only goes to the button that would discard them.
          onEscapeKeyDown={(event) => {
            if (event.isComposing) return event.preventDefault();
            if (!hasEdits.current || document.activeElement === closeRef.current) return;
            event.preventDefault();
            closeRef.current?.focus();
          }}
          className={clsx(
            "fixed z-20 flex animate-arrive flex-col overflow-hidden bg-paper shadow-2xl outline-none",
            placements[placement],
          )}
        >
          <Radix.Title
            className={bare ? "sr-only" : "ps-5 pe-14 pt-5 pb-3 font-serif text-2xl sm:ps-7 sm:pt-7"}
          >
            {title}
          </Radix.Title>
          <div className={clsx("overflow-y-auto", !bare && "px-5 pt-2 pb-5 sm:px-7 sm:pb-7")}>{children}</div>
          <Radix.Close asChild>
            <IconButton
              ref={closeRef}
              icon={X}
              label={t("close")}
              look="secondary"
              small
              className="absolute end-3 top-3"
            />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
