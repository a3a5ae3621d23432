import createPurifier from "dompurify";
import { Marked } from "marked";
import { cardTags } from "#contracts/card-tags.ts";
import { chatMarkdown, isOverloaded } from "../prose/parse-prose.ts";
import { localCss } from "./local-css.ts";

const allowed = {
  ALLOWED_TAGS: cardTags,
  ALLOWED_ATTR:
    `align alt bgcolor border class color colspan dir face height href id lang max min open role rowspan
    size src start style title value width`.split(/\s+/),
  ALLOW_ARIA_ATTR: false,
  RETURN_DOM_FRAGMENT: true as const,
};

const aStyleSheet = /<style\b[^<>]*>([\s\S]*?)(?:<\/style\s*>|$)/gi;

/** Whether a text begins with a tag that HTML does not have, such as `<sigh>`. Such a tag is prose. */
function startsWithMadeUpTag(source: string): boolean {
  const name = /^ {0,3}<\/?([a-z][a-z0-9-]*)/i.exec(source)?.[1]?.toLowerCase();
  if (!name || name === "svg") return false;
  return name.includes("-") || document.createElement(name) instanceof HTMLUnknownElement;
}

// False hands the text to the built-in rule.
const realTagsOnly = (source: string) => (startsWithMadeUpTag(source) ? undefined : false);

const markdown: Marked = new Marked(...chatMarkdown, {
  tokenizer: { html: realTagsOnly, tag: realTagsOnly },
  renderer: {
    // Cards write Markdown inside their blocks, and lay those out over lines that are not meant as breaks.
    html: ({ block, text }) => (block ? markdown.parseInline(text, { breaks: false, async: false }) : text),
  },
});

function toHtml(text: string): string {
  try {
    return isOverloaded(text) ? text : markdown.parse(text, { async: false });
  } catch {
    // Nested too deeply for the stack.
    return text;
  }
}

/** Markdown with HTML in it, as inert elements. `hosts` are those of its remote pictures, shown or not. */
export function cleanCardHtml(text: string, showPictures: boolean) {
  const hosts = new Set<string>();
  function mayLoad(address: string): boolean {
    if (/^data:image\//i.test(address)) return true;
    const host = /^https?:\/\//i.test(address) && URL.parse(address)?.host;
    if (host) hosts.add(host);
    return Boolean(host) && showPictures;
  }

  const purifier = createPurifier(window);
  // It works in a document of its own that loads nothing, so an address can still be taken out here.
  purifier.addHook("afterSanitizeAttributes", (element) => {
    const [style, src, href] = ["style", "src", "href"].map((name) => element.getAttribute(name));
    if (style) element.setAttribute("style", localCss(style, mayLoad));
    if (src && mayLoad(src)) element.setAttribute("referrerpolicy", "no-referrer");
    else element.removeAttribute("src");
    if (element.matches("img:not([alt])")) element.setAttribute("alt", "");
    if (href && /^(https?|mailto):/i.test(href)) {
      element.setAttribute("target", "_blank");
      element.setAttribute("rel", "noopener noreferrer nofollow");
    } else element.removeAttribute("href");
  });

  // Taken out first, because Markdown would read a blank line in one as its end.
  const sheets = [...text.matchAll(aStyleSheet)].map(([, css = ""]) => localCss(css, mayLoad));
  const content = purifier.sanitize(toHtml(text.replace(aStyleSheet, "")), allowed);
  return { content: content ?? "", sheets, hosts: [...hosts] };
}
