// A certificate written out as an argument, from the tree that the crate `mexcert-report` gives.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

type Inline = { kind: "text" | "strong" | "code"; text: string } | { kind: "math"; text: string; tex: string };
type Line = Inline[];
type Block =
  | { kind: "heading" | "paragraph" | "display"; line: Line }
  | { kind: "numbered" | "bullets"; items: Line[] }
  | { kind: "verbatim"; text: string }
  | { kind: "pairs" | "grid"; rows: Line[][] };

export function Document({ tree }: { tree: string }) {
  const blocks = useMemo(() => (JSON.parse(tree) as { blocks: Block[] }).blocks.map(block), [tree]);
  return (
    <div class="document" tabIndex={0} role="group" aria-label="The statement and its proof">
      {blocks}
    </div>
  );
}

function block(block: Block) {
  const items = (lines: Line[]) => lines.map((line, index) => <li key={index}>{line.map(inline)}</li>);
  switch (block.kind) {
    case "heading":
      return <h3>{block.line.map(inline)}</h3>;
    case "paragraph":
      return <p>{block.line.map(inline)}</p>;
    case "display":
      return <p class="display">{block.line.map(inline)}</p>;
    case "numbered":
      return <ol>{items(block.items)}</ol>;
    case "bullets":
      return <ul>{items(block.items)}</ul>;
    case "verbatim":
      return <pre>{block.text}</pre>;
    case "pairs":
    case "grid":
      return (
        <table class={block.kind}>
          <tbody>{block.rows.map(row)}</tbody>
        </table>
      );
  }
}

function row(cells: Line[], index: number) {
  const Cell = index === 0 ? "th" : "td";
  return (
    <tr key={index}>
      {cells.map((cell, column) => (
        <Cell key={column}>{cell.map(inline)}</Cell>
      ))}
    </tr>
  );
}

function inline(inline: Inline) {
  switch (inline.kind) {
    case "text":
      return inline.text;
    case "strong":
      return <strong>{inline.text}</strong>;
    case "code":
      return <code>{inline.text}</code>;
    case "math":
      return <Formula tex={inline.tex} text={inline.text} />;
  }
}

/** It stands in Unicode until it has been typeset, and stays so if it cannot be. */
function Formula({ tex, text }: { tex: string; text: string }) {
  const span = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const element = span.current;
    if (!element) return;
    element.textContent = text;
    void import("./typeset").then(({ typeset }) => typeset(tex, element, text));
  }, [tex, text]);
  return <span class="formula" ref={span} />;
}
