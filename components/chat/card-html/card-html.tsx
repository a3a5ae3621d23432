import { ImageIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import { useLayoutEffect, useRef, useState } from "react";
import { Button } from "../../ui/button.tsx";
import { cleanCardHtml } from "./clean-card-html.ts";
import { keepLegible } from "./keep-legible.ts";

// The page's own styles stop at the shadow root. These have no weight, so that any rule of the card wins.
const baseSheet = `@layer {
  * { box-sizing: border-box }
  p, ul, ol, blockquote, pre { margin-block: 0.75em }
  :host > p:first-of-type { margin-top: 0 }
  :host > p:last-child { margin-bottom: 0 }
  :host > p em, [role="note"] { color: var(--color-muted) }
  [role="note"] { display: block; border-inline-start: 2px dotted var(--color-edge); padding-inline-start: 0.75rem }
  a[href] { color: var(--color-accent) }
  img { max-width: 100% }
  img:not([src]) { display: none }
  pre { white-space: pre-wrap }
  summary { cursor: pointer }
}`;

/**
 * A card's Markdown and HTML. A shadow root keeps its styles from the page, and the frame around it, which they
 * cannot reach, keeps even what is fixed or huge inside the message.
 */
export function CardHtml({ text }: { text: string }) {
  const t = useTranslations("chat");
  const hostRef = useRef<HTMLDivElement>(null);
  // The text that the reader allowed pictures for, so that a click never covers an address that came after it.
  const [allowedText, setAllowedText] = useState<string>();
  const [hosts, setHosts] = useState("");
  const showPictures = allowedText === text;

  useLayoutEffect(() => {
    const host = hostRef.current;
    const { content, sheets, hosts } = cleanCardHtml(text, showPictures);
    const styles = [baseSheet, ...sheets].map((textContent) =>
      Object.assign(document.createElement("style"), { textContent }),
    );
    const root = host?.shadowRoot ?? host?.attachShadow({ mode: "open" });
    root?.replaceChildren(...styles, content);
    if (root) keepLegible(root);
    setHosts(hosts.join(", "));
  }, [text, showPictures]);

  return (
    <div className="space-y-2">
      <div className="wrap-anywhere isolate overflow-x-auto text-base leading-7 contain-paint">
        <div ref={hostRef} dir="auto" />
      </div>
      {hosts && !showPictures && (
        <Button
          look="secondary"
          small
          icon={ImageIcon}
          className="wrap-anywhere max-w-full"
          onClick={() => setAllowedText(text)}
        >
          {t("showPicture", { host: hosts })}
        </Button>
      )}
    </div>
  );
}
