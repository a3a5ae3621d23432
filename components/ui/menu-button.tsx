import { Ellipsis } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button.tsx";
import type { MenuProps } from "./menu.tsx";

interface MenuButtonProps {
  label: string;
  small?: boolean;
  children(menu: MenuProps): ReactNode;
}

/** Only a button until it is pressed, so that a list of them is light and the menu's code can load on demand. */
export function MenuButton({ label, small, children }: MenuButtonProps) {
  const [button, setButton] = useState<HTMLElement | null>(null);
  return (
    <span className="relative flex">
      <IconButton
        icon={Ellipsis}
        label={label}
        small={small}
        aria-haspopup="menu"
        aria-expanded={button !== null}
        onClick={({ currentTarget }) => setButton(button ? null : currentTarget)}
      />
      {button && children({ label, button, onClose: () => setButton(null) })}
    </span>
  );
}
