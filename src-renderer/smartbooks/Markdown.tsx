import "./markdown.css";
import { Lexer, type MarkedToken, type Token } from "marked";
import { createElement, Fragment, type ReactNode, useMemo } from "react";
import { useLocale } from "react-aria-components";
import type { LiveText } from "../../src-main/shared/smartbook.ts";
import { withFigures } from "../../src-main/shared/smartbooks/live-text.ts";

/** Markdown as React elements. HTML in it stays text, an image is only its description, and nothing is ever fetched. */
export function Markdown({ text }: { text: LiveText }) {
  const { locale } = useLocale();
  const tokens = useMemo(() => Lexer.lex(text.markdown), [text.markdown]);
  const words = (plain: string) => withFigures(plain, text, locale);
  const all = (children: Token[] | undefined) =>
    children?.map((token, index) => <Fragment key={index}>{one(token as MarkedToken)}</Fragment>);

  function one(token: MarkedToken): ReactNode {
    switch (token.type) {
      case "heading":
        return createElement(`h${Math.min(token.depth + 1, 6)}`, null, all(token.tokens));
      case "paragraph":
        return <p>{all(token.tokens)}</p>;
      case "strong":
      case "em":
      case "del":
      case "blockquote":
        return createElement(token.type, null, all(token.tokens));
      case "br":
      case "hr":
        return createElement(token.type);
      case "list":
        return createElement(token.ordered ? "ol" : "ul", { start: token.start || undefined }, all(token.items));
      case "list_item":
        return <li>{all(token.tokens)}</li>;
      case "code":
        return <pre>{words(token.text)}</pre>;
      case "codespan":
        return <code>{words(token.text)}</code>;
      case "link":
        return /^(https?|mailto):/i.test(token.href) ? (
          <a href={token.href} title={token.href} target="_blank" rel="noreferrer">
            {all(token.tokens)}
          </a>
        ) : (
          all(token.tokens)
        );
      case "table": {
        const row = (tag: string, cells: typeof token.header, key = 0) => (
          <tr key={key}>
            {cells.map((cell, index) =>
              createElement(tag, { key: index, style: { textAlign: cell.align ?? "start" } }, all(cell.tokens)),
            )}
          </tr>
        );
        return (
          <table>
            <thead>{row("th", token.header)}</thead>
            <tbody>{token.rows.map((cells, index) => row("td", cells, index))}</tbody>
          </table>
        );
      }
      case "text":
        return all(token.tokens) ?? words(token.text);
      case "escape":
      case "image":
        return words(token.text);
      case "space":
      case "def":
        return null;
      default:
        return words(token.raw);
    }
  }
  return <div className="markdown">{all(tokens)}</div>;
}
