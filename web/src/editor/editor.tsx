// The editor, with the parser's errors and warnings in their places.

import { bracketMatching } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, lineNumbers } from "@codemirror/view";
import { minimalSetup } from "codemirror";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Place, Point } from "../service/protocol";
import { gameLanguage } from "./language";

export interface Remark {
  severity: Diagnostic["severity"];
  message: string;
  place: Place | null;
}

interface Props {
  /** It is set to the view, for `select` and `append`. */
  view: RefObject<EditorView | null>;
  text: string;
  /** About just this text. While they are not known, the earlier marks stay and move with the edits. */
  remarks: Remark[] | undefined;
  onChange: (text: string) => void;
}

export function Editor({ view, text, remarks, onChange }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const latest = useRef({ text, onChange });
  latest.current = { text, onChange };

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        minimalSetup,
        lintGutter(),
        lineNumbers(),
        highlightActiveLineGutter(),
        bracketMatching(),
        gameLanguage,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The game", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          const edited = docChanged ? state.doc.toString() : latest.current.text;
          if (edited !== latest.current.text) latest.current.onChange(edited);
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [view]);

  // The same game may be edited in another tab of the browser.
  useLayoutEffect(() => {
    const editor = view.current;
    if (editor && editor.state.doc.toString() !== text) {
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
    }
  }, [view, text]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !remarks) return;
    const diagnostics = remarks.map(({ severity, message, place }) => {
      return { severity, message, ...(place ? range(editor.state.doc, place) : { from: 0, to: 0 }) };
    });
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [view, remarks]);

  return <div class="editor" ref={parent} />;
}

export function select(editor: EditorView, place: Place): void {
  const { from, to } = range(editor.state.doc, place);
  editor.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  editor.focus();
}

/** Adds a paragraph at the end, as an edit that can be undone. */
export function append(editor: EditorView, paragraph: string): void {
  const { doc } = editor.state;
  const insert = `${doc.line(doc.lines).length > 0 ? "\n" : ""}\n${paragraph}\n`;
  editor.dispatch({
    changes: { from: doc.length, insert },
    selection: { anchor: doc.length + insert.length },
    scrollIntoView: true,
  });
}

function range(doc: Text, { start, end }: Place): { from: number; to: number } {
  return { from: offset(doc, start), to: offset(doc, end) };
}

/** The editor counts UTF-16 units where the parser counts code points. The text may have been shortened since. */
function offset(doc: Text, point: Point): number {
  const line = doc.line(Math.min(Number(point.line), doc.lines));
  const before = Array.from(line.text).slice(0, Number(point.column) - 1);
  return line.from + before.join("").length;
}
