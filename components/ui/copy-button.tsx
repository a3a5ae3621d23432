import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { IconButton } from "./button.tsx";

/** Uses a library because a page on plain HTTP, as on a LAN, has no `navigator.clipboard`. */
export function CopyButton({ text, small }: { text: string; small?: boolean }) {
  const t = useTranslations("common");
  const [copied, setCopied] = useState(false);
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={t(copied ? "copied" : "copy")}
      small={small}
      onClick={async () => setCopied(await copy(text))}
      onBlur={() => setCopied(false)}
    />
  );
}
