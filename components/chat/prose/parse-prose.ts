import { Marked, type MarkedExtension, type Token } from "marked";
import cjkFriendly from "marked-cjk-friendly";
import remend from "remend";
import { commentExtension } from "./comment-extension.ts";

const off = () => undefined;

// Markdown as people write it in a chat. What is turned off here would swallow or reshape ordinary prose.
export const chatMarkdown: MarkedExtension[] = [
  cjkFriendly(),
  commentExtension,
  {
    gfm: true,
    breaks: true,
    tokenizer: {
      // An indented line, a line over dashes, and "[Note]: text".
      code: off,
      lheading: off,
      def: off,
      // "4~5" is a range. False hands two tildes to the built-in rule.
      del: (source) => (source.startsWith("~~") ? false : undefined),
    },
  },
];

const markdown = new Marked(...chatMarkdown, { tokenizer: { html: off, tag: off } });

// Matching emphasis takes time that grows with the square of a paragraph's marks.
const mostMarksInParagraph = 1000;

export function isOverloaded(text: string): boolean {
  return text
    .split(/\n\s*\n/)
    .some((paragraph) => (paragraph.match(/[*_~[>]/g)?.length ?? 0) > mostMarksInParagraph);
}

/** Splits a message into blocks. While it streams, marks that are still open count as closed. */
export function parseProse(text: string, streaming: boolean): Token[] {
  const plain: Token[] = [
    { type: "paragraph", raw: text, text, tokens: [{ type: "text", raw: text, text }] },
  ];
  if (isOverloaded(text)) return plain;
  const closed = streaming
    ? remend(text, { katex: false, htmlTags: false, links: false, images: false, setextHeadings: false })
    : text;
  try {
    return markdown.lexer(closed);
  } catch {
    // Nested too deeply for the stack.
    return plain;
  }
}
