// biome-ignore-all lint/suspicious/noArrayIndexKey: a message only grows at its end, so a token's place names it
import type { MarkedToken, Token, Tokens } from "marked";
import { Fragment, memo, type ReactNode, useMemo } from "react";
import type { CommentToken } from "./comment-extension.ts";
import { parseProse } from "./parse-prose.ts";
import { RemoteImage } from "./remote-image.tsx";

/** A message's Markdown. It becomes elements directly and never HTML, so nothing in it can be run. */
export function Prose({ text, streaming = false }: { text: string; streaming?: boolean }) {
  const blocks = useMemo(() => parseProse(text, streaming), [text, streaming]);
  return (
    <div className="prose" dir="auto" lang={/\p{Script=Han}/u.test(text) ? "zh" : "und"}>
      {blocks.map((block, index) => (
        <Block key={index} token={block} />
      ))}
    </div>
  );
}

// While a reply streams, only its last block changes.
const Block = memo(
  ({ token }: { token: Token }) => render(token as MarkedToken),
  (before, after) => before.token.raw === after.token.raw,
);

function renderAll(tokens: Token[]): ReactNode {
  return tokens.map((token, index) => <Fragment key={index}>{render(token as MarkedToken)}</Fragment>);
}

function render(token: MarkedToken | CommentToken): ReactNode {
  switch (token.type) {
    case "space":
      return null;
    case "paragraph":
      return <p>{renderAll(token.tokens)}</p>;
    case "heading":
      return <p className="font-medium font-serif text-lg">{renderAll(token.tokens)}</p>;
    case "text":
      return token.tokens ? renderAll(token.tokens) : token.raw;
    case "escape":
      return token.text;
    case "em":
      return <em>{renderAll(token.tokens)}</em>;
    case "strong":
      return <strong>{renderAll(token.tokens)}</strong>;
    case "del":
      return <del>{renderAll(token.tokens)}</del>;
    case "blockquote":
      return <blockquote>{renderAll(token.tokens)}</blockquote>;
    case "br":
      return <br />;
    case "comment":
      return <small role="note">{renderAll(token.tokens)}</small>;
    case "hr":
      return <hr />;
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return (
        <pre>
          <code>{token.text}</code>
        </pre>
      );
    case "list": {
      const items = token.items.map((item, index) => <li key={index}>{renderAll(item.tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return renderTable(token);
    case "link":
      return /^(https?|mailto):/i.test(token.href) ? (
        <a href={token.href} target="_blank" rel="noopener noreferrer nofollow">
          {renderAll(token.tokens)}
        </a>
      ) : (
        token.raw
      );
    case "image":
      return /^https?:/i.test(token.href) ? <RemoteImage src={token.href} alt={token.text} /> : token.raw;
    default:
      return token.raw;
  }
}

function renderTable({ header, rows }: Tokens.Table): ReactNode {
  const cells = (Cell: "th" | "td", row: Tokens.TableCell[]) =>
    row.map((cell, index) => <Cell key={index}>{renderAll(cell.tokens)}</Cell>);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table
    <div className="overflow-x-auto" tabIndex={0}>
      <table>
        <thead>
          <tr>{cells("th", header)}</tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>{cells("td", row)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
