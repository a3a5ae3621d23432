import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";

export interface MenuProps {
  label: string;
  /** The button that opened it, which gets the focus back. */
  button: HTMLElement;
  onClose(): void;
}

/** Open for as long as it is rendered, inside a `MenuButton`. */
export function Menu({ label, button, onClose, children }: MenuProps & { children: ReactNode }) {
  const leftByClick = useRef(false);
  return (
    <Radix.Root open modal={false} onOpenChange={onClose}>
      <Radix.Trigger asChild>
        <span aria-hidden className="pointer-events-none absolute inset-0" />
      </Radix.Trigger>
      <Radix.Portal container={button.closest<HTMLElement>("main")}>
        <Radix.Content
          aria-label={label}
          aria-labelledby={undefined}
          align="end"
          sideOffset={4}
          collisionPadding={8}
          loop
          onInteractOutside={(event) => {
            // The button closes it by itself.
            if (button.contains(event.target as Node)) event.preventDefault();
            else leftByClick.current = true;
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            // Unless the chosen item has put the focus somewhere.
            if (!leftByClick.current && document.activeElement === document.body) button.focus();
          }}
          className="z-20 max-h-(--radix-dropdown-menu-content-available-height) min-w-56 animate-arrive overflow-y-auto rounded-2xl border bg-card p-1.5 text-sm shadow-xl outline-none"
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  onSelect(): void;
  children: string;
}

export function MenuItem({ icon: Icon, danger, children, ...rest }: MenuItemProps) {
  return (
    <Radix.Item
      {...rest}
      className={clsx(
        "flex min-h-9 pointer-coarse:min-h-11 cursor-pointer items-center gap-3 rounded-xl px-3 outline-none data-disabled:opacity-50",
        danger ? "text-danger data-highlighted:bg-danger-tint" : "data-highlighted:bg-tint",
      )}
    >
      <Icon className={clsx("size-4 shrink-0", !danger && "text-muted")} />
      {children}
    </Radix.Item>
  );
}

export function MenuRule() {
  return <Radix.Separator className="mx-3 my-1.5 border-t" />;
}
