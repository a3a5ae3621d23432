import type { MarkedExtension, Token, TokenizerAndRendererExtension } from "marked";

export interface CommentToken {
  type: "comment";
  raw: string;
  tokens: Token[];
}

const opening = /^\{\{\s*comment\s*:/i;

function commentAt(level: "block" | "inline"): TokenizerAndRendererExtension {
  return {
    name: "comment",
    level,
    start: (source) => (level === "inline" && source.includes("{{") ? source.indexOf("{{") : undefined),
    tokenizer(source) {
      const head = opening.exec(source)?.[0];
      const end = head ? source.indexOf("}}") : -1;
      if (!head || end < 0) return undefined;
      const text = source.slice(head.length, end).trim();
      // Only one with a paragraph break in it needs to be a block.
      if (level === "block" && !text.includes("\n\n")) return undefined;
      return { type: "comment", raw: source.slice(0, end + 2), tokens: [{ type: "text", raw: text, text }] };
    },
    renderer({ tokens = [] }) {
      return `<small role="note">${this.parser.parseInline(tokens)}</small>`;
    },
  };
}

/** `{{comment: …}}` is a note to the reader, which the model never sees. */
export const commentExtension: MarkedExtension = { extensions: [commentAt("block"), commentAt("inline")] };
