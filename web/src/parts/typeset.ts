// KaTeX is large, so this module is loaded when the first formula is shown.

import katex from "katex";
import "katex/dist/katex.min.css";

export function typeset(tex: string, element: HTMLElement, fallback: string): void {
  try {
    katex.render(tex, element, { macros: { "\\mbox": "\\text" }, maxExpand: Infinity, strict: "ignore" });
  } catch {
    element.textContent = fallback;
  }
}
