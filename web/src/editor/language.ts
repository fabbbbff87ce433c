// Colours for a game file. They follow the words alone: only the real parser says what is an error.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const DECLARATIONS = "game param let position move octal play claim measure proof lemma".split(" ");
const VALUES = "P N grundy".split(" ");
const KEYWORDS = `where for in fails by if then else exists all count sum least mex rec misere
  iff implies or and not xor div mod induction using try`.split(/\s+/);

function styleOf(word: string): string | null {
  if (DECLARATIONS.includes(word)) return "definitionKeyword";
  if (VALUES.includes(word)) return "atom";
  return KEYWORDS.includes(word) ? "keyword" : null;
}

const language = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^\d[\d.]*/)) return "number";
    if (stream.match(/^[\p{L}_][\p{L}\d_]*/u)) return styleOf(stream.current());
    stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.definitionKeyword, color: "var(--accent)", fontWeight: "700" },
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.atom, color: "var(--refuted)", fontWeight: "700" },
  { tag: tags.number, color: "var(--proved)" },
]);

export const gameLanguage = [language, syntaxHighlighting(colours)];
